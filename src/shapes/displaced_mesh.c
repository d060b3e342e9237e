// Each round halves the edges that are too long or that miss the surface. An edge that is once
// left whole always is, so the triangles on either side of it agree.
#include "base/parallel.h"
#include "base/table.h"
#include "shapes/bounds.h"
#include "shapes/displaced.h"

enum { MAX_TRIANGLES = 6 * 1000 * 1000, EDGES_A_TASK = 4096 };

// In tolerances. An edge that looks longer than the first could hide a whole bump, and one that is
// shorter than the second is about a pixel.
static const double LONGEST = 32, SHORTEST = 8;

typedef struct {
    float position[3], normal[3], uv[2], weights[2];
    double height;
} Vertex;

typedef struct {
    uint32_t corners[3], face; // `face` is the base's triangle that it lies in
} Triangle;

typedef struct {
    uint32_t ends[2];
    float area; // twice that of the larger triangle beside it
    bool is_halved;
    Vertex middle;
} Edge;

typedef LIST(Triangle) Triangles;

typedef struct {
    const Displaced *displaced;
    const Mesh *base;
    Detail detail;
    LIST(Vertex) vertices;
    Triangles open, settled;
    LIST(Edge) edges; // of the open triangles
} Relief;

static Vec3 position_of(const Relief *relief, const Vertex *vertex) {
    return vec3_add(relief->base->origin, vec3_from_floats(vertex->position));
}

static void find_height(const Relief *relief, Vertex *vertex) {
    const Vec3 position = position_of(relief, vertex);
    const Vec3 uv = relief->base->uvs ? (Vec3){vertex->uv[0], vertex->uv[1], 0}
                                      : (Vec3){position.x, position.y, 0};
    vertex->height = displaced_height(relief->displaced, position, uv);
}

static Vec3 face_normal(Vec3 a, Vec3 b, Vec3 c) {
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

// Before displacement. Its length is twice the area.
static Vec3 base_normal(const Relief *relief, const uint32_t corners[3]) {
    const Vertex *vertices = relief->vertices.items;
    return face_normal(vec3_from_floats(vertices[corners[0]].position),
                       vec3_from_floats(vertices[corners[1]].position),
                       vec3_from_floats(vertices[corners[2]].position));
}

static Vertex base_vertex(const Mesh *base, uint32_t face, int corner) {
    const uint32_t *corners = base->triangles[face], index = corners[corner];
    Vertex vertex = {.weights = {base->textures && corner == 0, base->textures && corner == 1}};
    Vec3 normal = base->normals ? vec3_from_floats(base->normals[index]) : vec3_all(0);
    if (vec3_is_zero(normal))
        normal = face_normal(mesh_position(base, corners[0]), mesh_position(base, corners[1]),
                             mesh_position(base, corners[2]));
    vec3_to_floats(vec3_unit(normal), vertex.normal);
    memcpy(vertex.position, base->positions[index], sizeof vertex.position);
    if (base->uvs)
        memcpy(vertex.uv, base->uvs[index], sizeof vertex.uv);
    if (base->weights)
        memcpy(vertex.weights, base->weights[index], sizeof vertex.weights);
    return vertex;
}

static void begin(Relief *relief) {
    Arena arena = {0};
    Table known = {.arena = &arena};
    relief->vertices.count = relief->open.count = relief->settled.count = 0;
    for (uint32_t face = 0; face < relief->base->triangle_count; face++) {
        Triangle triangle = {.face = face};
        for (int i = 0; i < 3; i++) {
            Vertex vertex = base_vertex(relief->base, face, i);
            size_t *number = table_record(&known, &vertex, sizeof vertex, sizeof *number);
            if (*number == 0) {
                find_height(relief, &vertex);
                LIST_PUSH(relief->vertices, vertex);
                *number = relief->vertices.count;
            }
            triangle.corners[i] = (uint32_t)*number - 1;
        }
        LIST_PUSH(relief->open, triangle);
    }
    table_free(&known);
    arena_free(&arena);
}

static void mean_of(float *mean, const float *a, const float *b, int count) {
    for (int i = 0; i < count; i++)
        mean[i] = (a[i] + b[i]) / 2;
}

static void judge_edge(const Relief *relief, Edge *edge) {
    const Detail *detail = &relief->detail;
    const Vertex *a = &relief->vertices.items[edge->ends[0]],
                 *b = &relief->vertices.items[edge->ends[1]];
    const Vec3 from = position_of(relief, a), to = position_of(relief, b),
               span = vec3_sub(to, from);
    const Bounds box = bounds_with((Bounds){from, from}, to);
    const double tolerance = detail_tolerance_in(detail, box), length = vec3_length(span);
    if (length < SHORTEST * tolerance)
        return;
    Vertex *middle = &edge->middle;
    mean_of(middle->position, a->position, b->position, 3);
    mean_of(middle->normal, a->normal, b->normal, 3);
    mean_of(middle->uv, a->uv, b->uv, 2);
    mean_of(middle->weights, a->weights, b->weights, 2);
    find_height(relief, middle);

    const Vec3 sight = vec3_unit(vec3_sub(bounds_center(box), detail->eye));
    const double seen = detail->growth > 0 && length < bounds_distance(box, detail->eye)
                            ? vec3_length(vec3_cross(span, sight))
                            : length;
    const double miss = fabs(middle->height - (a->height + b->height) / 2) /
                        affine_stretch(&relief->displaced->to_given);
    // Between slivers, halving would go on for ever and gain nothing.
    const double allowed = (seen < SHORTEST * tolerance ? SHORTEST : 1) * tolerance;
    edge->is_halved =
        seen > LONGEST * tolerance || (miss > allowed && edge->area > 2 * tolerance * length);
}

static void judge_edges(void *context, size_t task) {
    Relief *relief = context;
    for (size_t i = task * EDGES_A_TASK; i < (task + 1) * EDGES_A_TASK && i < relief->edges.count;
         i++)
        judge_edge(relief, &relief->edges.items[i]);
}

// The index in relief->edges of each side of each open triangle. The caller frees them.
static uint32_t *list_edges(Relief *relief) {
    uint32_t *sides = memory_new(3 * relief->open.count, sizeof *sides);
    uint32_t *latest =
        memory_new(relief->vertices.count, sizeof *latest); // chains, by the lower end
    uint32_t *earlier = memory_new(3 * relief->open.count + 1, sizeof *earlier);
    relief->edges.count = 0;
    LIST_RESERVE(relief->edges, relief->open.count + 1);
    for (size_t side = 0; side < 3 * relief->open.count; side++) {
        const uint32_t *corners = relief->open.items[side / 3].corners;
        const uint32_t a = corners[side % 3], b = corners[(side + 1) % 3], low = a < b ? a : b,
                       high = a ^ b ^ low;
        uint32_t number = latest[low];
        while (number && relief->edges.items[number - 1].ends[1] != high)
            number = earlier[number];
        if (!number) {
            LIST_PUSH(relief->edges, (Edge){.ends = {low, high}});
            number = (uint32_t)relief->edges.count;
            earlier[number] = latest[low];
            latest[low] = number;
        }
        sides[side] = number - 1;
        Edge *edge = &relief->edges.items[number - 1];
        edge->area = (float)greater(edge->area, vec3_length(base_normal(relief, corners)));
    }
    free(latest);
    free(earlier);
    return sides;
}

// `middles` has the new vertex on the side after each corner, or 0. The longest goes first.
static void divide(const Relief *relief, Triangle triangle, const uint32_t middles[3],
                   Triangles *out) {
    const uint32_t *corners = triangle.corners;
    int side = -1;
    double longest = -1;
    for (int i = 0; i < 3; i++) {
        const Vec3 span =
            vec3_sub(vec3_from_floats(relief->vertices.items[corners[i]].position),
                     vec3_from_floats(relief->vertices.items[corners[(i + 1) % 3]].position));
        if (middles[i] && vec3_dot(span, span) > longest) {
            longest = vec3_dot(span, span);
            side = i;
        }
    }
    if (side < 0) {
        LIST_PUSH(*out, triangle);
        return;
    }
    const int next = (side + 1) % 3, far = (side + 2) % 3;
    divide(relief, (Triangle){{corners[side], middles[side], corners[far]}, triangle.face},
           (const uint32_t[]){0, 0, middles[far]}, out);
    divide(relief, (Triangle){{middles[side], corners[next], corners[far]}, triangle.face},
           (const uint32_t[]){0, middles[next], 0}, out);
}

static void run_round(Relief *relief) {
    uint32_t *sides = list_edges(relief);
    parallel_for((relief->edges.count + EDGES_A_TASK - 1) / EDGES_A_TASK, judge_edges, relief);
    uint32_t *numbers = memory_new(relief->edges.count, sizeof *numbers);
    for (size_t i = 0; i < relief->edges.count; i++)
        if (relief->edges.items[i].is_halved) {
            numbers[i] = (uint32_t)relief->vertices.count;
            LIST_PUSH(relief->vertices, relief->edges.items[i].middle);
        }
    Triangles open = {0};
    for (size_t i = 0; i < relief->open.count; i++) {
        const uint32_t middles[] = {numbers[sides[3 * i]], numbers[sides[3 * i + 1]],
                                    numbers[sides[3 * i + 2]]};
        divide(relief, relief->open.items[i], middles,
               middles[0] || middles[1] || middles[2] ? &open : &relief->settled);
    }
    free(relief->open.items);
    relief->open = open;
    free(numbers);
    free(sides);
}

// False if that takes too many triangles.
static bool refine(Relief *relief) {
    const size_t most = MAX_TRIANGLES + 2 * (size_t)relief->base->triangle_count;
    begin(relief);
    while (relief->open.count && relief->open.count + relief->settled.count < most)
        run_round(relief);
    return relief->open.count == 0;
}

// A sum over the vertices that have one place. At a crease or a seam there are several.
typedef struct {
    Vec3 outward;
    double height, count;
} Weld;

// Vertices at one place all move together, to where their faces meet, so that no crease opens.
static Vec3 *move_vertices(const Relief *relief) {
    const Affine *to_given = &relief->displaced->to_given, normals = affine_for_normals(to_given),
                 back = affine_inverse(to_given);
    Arena arena = {0};
    Table places = {.arena = &arena};
    const Weld **welds = ARENA_NEW(&arena, const Weld *, relief->vertices.count);
    for (size_t i = 0; i < relief->vertices.count; i++) {
        const Vertex *vertex = &relief->vertices.items[i];
        const Vec3 outward =
            vec3_unit(affine_direction(&normals, vec3_from_floats(vertex->normal)));
        const float place[] = {vertex->position[0] + 0, vertex->position[1] + 0,
                               vertex->position[2] + 0}; // no -0
        Weld *weld = table_record(&places, place, sizeof place, sizeof *weld);
        *weld = (Weld){vec3_add(weld->outward, outward), weld->height + vertex->height,
                       weld->count + 1};
        welds[i] = weld;
    }
    Vec3 *moved = memory_new(relief->vertices.count, sizeof *moved);
    for (size_t i = 0; i < relief->vertices.count; i++) {
        const Weld *weld = welds[i];
        const double square =
            greater(vec3_dot(weld->outward, weld->outward), weld->count * weld->count / 3);
        moved[i] = vec3_add_scaled(position_of(relief, &relief->vertices.items[i]),
                                   affine_direction(&back, weld->outward), weld->height / square);
    }
    table_free(&places);
    arena_free(&arena);
    return moved;
}

// The base's smooth normal, turned as much as the triangles around it have turned.
static Vec3 *find_normals(const Relief *relief, const Vec3 *moved) {
    const Vertex *vertices = relief->vertices.items;
    Vec3(*sums)[2] = memory_new(relief->vertices.count, sizeof *sums);
    for (size_t i = 0; i < relief->settled.count; i++) {
        const uint32_t *c = relief->settled.items[i].corners;
        const Vec3 before = base_normal(relief, c);
        const Vec3 after = face_normal(moved[c[0]], moved[c[1]], moved[c[2]]);
        for (int k = 0; k < 3; k++) {
            const double side =
                vec3_dot(before, vec3_from_floats(vertices[c[k]].normal)) < 0 ? -1 : 1;
            sums[c[k]][0] = vec3_add_scaled(sums[c[k]][0], before, side);
            sums[c[k]][1] = vec3_add_scaled(sums[c[k]][1], after, side);
        }
    }
    Vec3 *normals = memory_new(relief->vertices.count, sizeof *normals);
    for (size_t i = 0; i < relief->vertices.count; i++)
        normals[i] = vec3_unit(vec3_add(vec3_unit(vec3_from_floats(vertices[i].normal)),
                                        vec3_sub(vec3_unit(sums[i][1]), vec3_unit(sums[i][0]))));
    free(sums);
    return normals;
}

static const Mesh *finish(const Relief *relief, Arena *arena) {
    const Mesh *base = relief->base;
    const Triangle *triangles = relief->settled.items;
    Vec3 *moved = move_vertices(relief), *normals = find_normals(relief, moved);
    // A mesh with textures shares no vertices.
    const size_t count = base->textures ? 3 * relief->settled.count : relief->vertices.count;
    Mesh *mesh = mesh_new(arena, base->origin, count, relief->settled.count, true);
    mesh->closed = base->closed;
    mesh->uvs = base->uvs ? arena_new(arena, count, sizeof *mesh->uvs) : NULL;
    mesh->textures = base->textures ? ARENA_NEW(arena, uint32_t, count) : NULL;
    mesh->weights = base->textures ? arena_new(arena, count, sizeof *mesh->weights) : NULL;
    for (size_t i = 0; i < count; i++) {
        const size_t index = base->textures ? triangles[i / 3].corners[i % 3] : i;
        mesh_add_vertex(mesh, moved[index], normals[index]);
        if (mesh->uvs)
            memcpy(mesh->uvs[i], relief->vertices.items[index].uv, sizeof *mesh->uvs);
        if (mesh->textures) {
            mesh->textures[i] = base->textures[3 * triangles[i / 3].face + i % 3];
            memcpy(mesh->weights[i], relief->vertices.items[index].weights, sizeof *mesh->weights);
        }
    }
    for (uint32_t i = 0; i < relief->settled.count; i++) {
        const uint32_t *corners =
            base->textures ? (const uint32_t[]){3 * i, 3 * i + 1, 3 * i + 2} : triangles[i].corners;
        mesh_add_triangle(mesh, corners[0], corners[1], corners[2]);
    }
    free(moved);
    free(normals);
    return mesh;
}

const Mesh *displaced_mesh(const Displaced *displaced, const Mesh *base, const Detail *detail,
                           Arena *arena) {
    Relief relief = {displaced, base, .detail = *detail};
    // Floats cannot hold an edge that is much shorter than this.
    relief.detail.tolerance = greater(
        detail->tolerance, detail->growth > 0 ? 0 : 1e-7 * bounds_diagonal(mesh_bounds(base)));
    while (!refine(&relief)) {
        relief.detail.tolerance *= 2;
        relief.detail.growth *= 2;
    }
    free(relief.edges.items);
    free(relief.open.items);
    const Mesh *mesh = finish(&relief, arena);
    free(relief.vertices.items);
    free(relief.settled.items);
    return mesh;
}
