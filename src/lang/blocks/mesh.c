// mesh, which lists triangles, and mesh2, which lists vertices and indices.
#include <limits.h>
#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/report.h"

static void finish_mesh(const Items *items, Node *node, const Mesh *mesh, TextureList textures) {
    if (mesh->triangle_count == 0)
        report_error(items->in, items->block->where, "this mesh has no triangles");
    const GivenMesh given = {mesh, mesh_bounds(mesh)};
    node->shape =
        (Shape){.type = &SHAPE_MESH, .parameters = ARENA_COPY(items->in->scene->arena, given)};
    node->shape.digest = mesh_digest(mesh);
    items->in->stats->counts[COUNTER_shapes_read]++;
    if (!mesh->textures)
        return;
    node->shape.textures = ARENA_COPY(items->in->scene->arena, textures);
    node->needs_texture = false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const uint32_t texture = mesh->textures[i];
        if (!texture)
            node->needs_texture = true;
        else if (i == 0 || texture != mesh->textures[i - 1])
            node->unbuilt_look =
                unbuilt_first(node->unbuilt_look, texture_unbuilt(textures.items[texture - 1]));
    }
}

// What a triangle inside a mesh may have for each corner. It rides along as the shape's textures.
typedef struct {
    TextureList list; // empty, or of `textures`
    const Texture *textures[3];
    float uvs[3][2];
    bool has_uvs;
} Corners;

static const Corners *corners_of(const Node *triangle) {
    static const Corners NONE;
    return triangle->shape.textures ? (const Corners *)triangle->shape.textures : &NONE;
}

static Corners *new_corners(const Items *items, Node *triangle) {
    Corners *corners = ARENA_COPY(items->in->scene->arena, *corners_of(triangle));
    corners->list.items = corners->textures;
    triangle->shape.textures = &corners->list;
    return corners;
}

bool mesh_triangle_modifier(Items *items, Node *node) {
    if (!shape_is_triangle(&node->shape))
        return false;
    const bool in_mesh =
        items->in->open_block && items->in->stack.items[items->in->open_block].keyword == KW_mesh;
    Items list;
    if (items_accept(items, KW_uv_vectors)) {
        Corners unused, *corners = in_mesh ? new_corners(items, node) : &unused;
        corners->has_uvs = true;
        for (int i = 0; i < 3; i++) {
            const Vec3 uv = items_vector(items);
            corners->uvs[i][0] = (float)uv.x;
            corners->uvs[i][1] = (float)uv.y;
        }
        return true;
    }
    if (!in_mesh || !items_block(items, KW_texture_list, &list))
        return false;
    Corners *corners = new_corners(items, node);
    for (corners->list.count = 0; corners->list.count < 3; corners->list.count++)
        corners->textures[corners->list.count] = texture_take(&list);
    items_finish(&list);
    return true;
}

static bool is_triangle(const Value *item) {
    const Node *node = item->part;
    return value_is(item, KW_object) && shape_is_triangle(&node->shape);
}

// Geometry that mesh_memo.c has put in place of its items.
static bool take_kept(Items *items, Node *node) {
    const Node *kept = items_declared(items, KW_mesh);
    if (kept)
        *node = *kept;
    return kept;
}

void mesh_read(Items *items, Node *node) {
    if (take_kept(items, node))
        return;
    size_t count = 0;
    bool smooth = false, textured = false, mapped = false;
    for (const Value *item = items->next; item < items->end && is_triangle(item); item++, count++) {
        const Node *triangle = item->part;
        if (triangle->transform)
            report_error(items->in, item->where, "a triangle in a mesh cannot be transformed");
        smooth |= triangle->shape.type == &SHAPE_SMOOTH_TRIANGLE;
        textured |= triangle->texture || corners_of(triangle)->list.count;
        mapped |= corners_of(triangle)->has_uvs;
    }
    Arena *arena = items->in->scene->arena;
    Mesh *mesh = mesh_new(arena, vec3_all(0), 3 * count, count, smooth);
    mesh->textures = textured ? ARENA_NEW(arena, uint32_t, 3 * count) : NULL;
    if (mapped)
        mesh_reserve_uvs(mesh, arena, 3 * count);
    const Texture **textures = ARENA_NEW(arena, const Texture *, textured ? 3 * count : 0);
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Node *triangle = object_take(items);
        const SmoothTriangle shape = triangle_corners(&triangle->shape);
        const Corners *corners = corners_of(triangle);
        if (i == 0)
            mesh->origin = shape.corners[0].position;
        if (mapped)
            memcpy(mesh->uvs + mesh->vertex_count, corners->uvs, sizeof corners->uvs);
        for (int k = 0; k < 3; k++) {
            const uint32_t vertex =
                mesh_add_vertex(mesh, shape.corners[k].position, shape.corners[k].normal);
            const Texture *texture = corners->list.count ? corners->textures[k] : triangle->texture;
            if (!textured || !texture)
                continue;
            if (listed == 0 || textures[listed - 1] != texture)
                textures[listed++] = texture;
            mesh->textures[vertex] = listed;
        }
        mesh_add_triangle(mesh, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    finish_mesh(items, node, mesh, (TextureList){listed, textures});
}

// One of mesh2's lists, after its count.
typedef struct {
    Items items;
    uint32_t count;
} List;

typedef struct {
    List vertices, normals, uvs, texture_list, faces, normal_indices, uv_indices;
    const Texture **textures;
} Mesh2;

static bool read_list(Items *items, Keyword keyword, List *list) {
    if (!items_block(items, keyword, &list->items))
        return false;
    list->count = (uint32_t)items_integer(&list->items, 0, INT_MAX);
    const size_t found = (size_t)(list->items.end - list->items.next);
    const bool one_slot_each = keyword != KW_face_indices && keyword != KW_texture_list;
    if (found < list->count || (one_slot_each && found > list->count))
        report_error(items->in, list->items.block->where, "'%s' promises %u entries, but has %zu",
                     keyword_name(keyword), list->count, found);
    return true;
}

static Vec3 vector_at(const List *list, uint32_t index) {
    Items items = list->items;
    items.next += index;
    return items_vector(&items);
}

static uint32_t checked_index(Interpreter *in, double index, const List *list, Position where) {
    if (!(index > -1 && index < list->count))
        report_error(in, where, "the index %.10g is outside a list of %u", index, list->count);
    return (uint32_t)(int64_t)index;
}

static void read_indices(Items *items, const List *list, uint32_t indices[3]) {
    const Position where = items_where(items);
    const Vec3 given = items_vector(items);
    indices[0] = checked_index(items->in, given.x, list, where);
    indices[1] = checked_index(items->in, given.y, list, where);
    indices[2] = checked_index(items->in, given.z, list, where);
}

// A face has no texture index, one, or one for each corner.
static void read_face_textures(Mesh2 *lists, uint32_t textures[3]) {
    Items *items = &lists->faces.items;
    int count = 0;
    for (; count < 3 && items_at(items, VALUE_FLOAT); count++) {
        const Position where = items_where(items);
        textures[count] =
            1 + checked_index(items->in, items_float(items), &lists->texture_list, where);
    }
    if (count == 2)
        report_error(items->in, items->next[-1].where, "a face takes one texture index, or three");
    if (count == 1)
        textures[1] = textures[2] = textures[0];
}

// Takes the next face's texture coordinates. Without indices, there is one pair, or one a vertex.
static void read_face_uvs(Mesh2 *lists, const uint32_t vertices[3], Vec3 uvs[3]) {
    uint32_t indices[3] = {0};
    if (lists->uv_indices.count)
        read_indices(&lists->uv_indices.items, &lists->uvs, indices);
    else if (lists->uvs.count > 1)
        memcpy(indices, vertices, sizeof indices);
    for (int k = 0; k < 3; k++)
        uvs[k] = vector_at(&lists->uvs, indices[k]);
}

// A vertex keeps the coordinates that it is first given, and is doubled for a face that has others.
static void map_shared_vertices(Arena *arena, Mesh2 *lists, Mesh *mesh) {
    bool *is_mapped = ARENA_NEW(arena, bool, mesh->vertex_count);
    for (uint32_t face = 0; face < mesh->triangle_count; face++) {
        Vec3 uvs[3];
        read_face_uvs(lists, mesh->triangles[face], uvs);
        for (int k = 0; k < 3; k++) {
            const uint32_t vertex = mesh->triangles[face][k];
            const float *has = mesh->uvs[vertex];
            if (is_mapped[vertex] && (has[0] != (float)uvs[k].x || has[1] != (float)uvs[k].y))
                mesh->triangles[face][k] = mesh_add_vertex(
                    mesh, vector_at(&lists->vertices, vertex),
                    mesh->normals ? vec3_from_floats(mesh->normals[vertex]) : vec3_all(0));
            mesh_set_uv(mesh, mesh->triangles[face][k], uvs[k].x, uvs[k].y);
            is_mapped[vertex] = true;
        }
    }
}

// When positions and normals have the same indices, and there are no textures.
static const Mesh *with_shared_vertices(Arena *arena, Mesh2 *lists) {
    const size_t room = lists->vertices.count + 3 * (size_t)lists->uv_indices.count;
    Mesh *mesh = mesh_new(arena, vector_at(&lists->vertices, 0), room, lists->faces.count,
                          lists->normals.count > 0);
    for (uint32_t i = 0; i < lists->vertices.count; i++)
        mesh_add_vertex(mesh, vector_at(&lists->vertices, i),
                        mesh->normals ? vec3_unit(vector_at(&lists->normals, i)) : vec3_all(0));
    while (mesh->triangle_count < lists->faces.count)
        read_indices(&lists->faces.items, &lists->vertices,
                     mesh->triangles[mesh->triangle_count++]);
    if (lists->uvs.count) {
        mesh_reserve_uvs(mesh, arena, room);
        map_shared_vertices(arena, lists, mesh);
    }
    return mesh;
}

static const Mesh *with_separate_vertices(Arena *arena, Mesh2 *lists) {
    const size_t corners = 3 * (size_t)lists->faces.count;
    Mesh *mesh = mesh_new(arena, vector_at(&lists->vertices, 0), corners, lists->faces.count,
                          lists->normals.count > 0);
    mesh->textures = lists->texture_list.count ? ARENA_NEW(arena, uint32_t, corners) : NULL;
    if (lists->uvs.count)
        mesh_reserve_uvs(mesh, arena, corners);
    for (uint32_t face = 0; face < lists->faces.count; face++) {
        uint32_t vertices[3], normals[3];
        read_indices(&lists->faces.items, &lists->vertices, vertices);
        if (mesh->textures)
            read_face_textures(lists, mesh->textures + mesh->vertex_count);
        // Faces beyond the last normal index are flat.
        const bool smooth = lists->normal_indices.count ? face < lists->normal_indices.count
                                                        : mesh->normals != NULL;
        if (smooth && lists->normal_indices.count)
            read_indices(&lists->normal_indices.items, &lists->normals, normals);
        else
            memcpy(normals, vertices, sizeof normals);
        for (int k = 0; k < 3; k++)
            mesh_add_vertex(mesh, vector_at(&lists->vertices, vertices[k]),
                            smooth ? vec3_unit(vector_at(&lists->normals, normals[k]))
                                   : vec3_all(0));
        if (mesh->uvs) {
            Vec3 uvs[3];
            read_face_uvs(lists, vertices, uvs);
            for (uint32_t k = 0; k < 3; k++)
                mesh_set_uv(mesh, 3 * face + k, uvs[k].x, uvs[k].y);
        }
        mesh_add_triangle(mesh, 3 * face, 3 * face + 1, 3 * face + 2);
    }
    return mesh;
}

static bool same_indices(const List *a, const List *b) {
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (!vec3_is_zero(vec3_sub(vector_at(a, i), vector_at(b, i))))
            return false;
    return true;
}

static void check_uvs(Interpreter *in, const Mesh2 *lists) {
    if (lists->uv_indices.count && lists->uv_indices.count != lists->faces.count)
        report_error(in, lists->uv_indices.items.block->where,
                     "there must be as many uv_indices as faces");
    if (!lists->uv_indices.count && lists->uvs.count > 1 &&
        lists->uvs.count != lists->vertices.count)
        report_error(in, lists->uvs.items.block->where,
                     "without uv_indices, there must be one uv vector for each vertex");
}

void mesh2_read(Items *items, Node *node) {
    if (take_kept(items, node))
        return;
    Interpreter *in = items->in;
    Mesh2 lists = {0};
    while (read_list(items, KW_vertex_vectors, &lists.vertices) ||
           read_list(items, KW_normal_vectors, &lists.normals) ||
           read_list(items, KW_texture_list, &lists.texture_list) ||
           read_list(items, KW_face_indices, &lists.faces) ||
           read_list(items, KW_normal_indices, &lists.normal_indices) ||
           read_list(items, KW_uv_vectors, &lists.uvs) ||
           read_list(items, KW_uv_indices, &lists.uv_indices))
        continue;
    if (lists.vertices.count == 0 || lists.faces.count == 0)
        report_error(in, items->block->where,
                     "a mesh2 begins with its vertex_vectors and face_indices");
    const bool parallel_normals =
        lists.normals.count == 0 || lists.normals.count == lists.vertices.count;
    if (!parallel_normals && lists.normal_indices.count == 0)
        report_error(in, lists.normals.items.block->where,
                     "without normal_indices, there must be one normal for each vertex");
    check_uvs(in, &lists);

    lists.textures = ARENA_NEW(in->scene->arena, const Texture *, lists.texture_list.count);
    for (uint32_t i = 0; i < lists.texture_list.count; i++)
        lists.textures[i] = texture_take(&lists.texture_list.items);
    items_finish(&lists.texture_list.items);

    const bool shared =
        lists.texture_list.count == 0 && parallel_normals &&
        (lists.normal_indices.count == 0 || same_indices(&lists.faces, &lists.normal_indices));
    finish_mesh(items, node,
                (shared ? with_shared_vertices : with_separate_vertices)(in->scene->arena, &lists),
                (TextureList){lists.texture_list.count, lists.textures});
    items_finish(&lists.faces.items);
}
