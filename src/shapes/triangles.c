#include "shapes/triangles.h"

Mesh *mesh_new(Arena *arena, Vec3 origin, size_t vertices, size_t triangles, bool normals) {
    Mesh *mesh = ARENA_NEW(arena, Mesh, 1);
    mesh->origin = origin;
    mesh->positions = arena_new(arena, vertices, sizeof *mesh->positions);
    mesh->normals = normals ? arena_new(arena, vertices, sizeof *mesh->normals) : NULL;
    mesh->triangles = arena_new(arena, triangles, sizeof *mesh->triangles);
    return mesh;
}

void mesh_reserve_uvs(Mesh *mesh, Arena *arena, size_t vertices) {
    mesh->uvs = arena_new(arena, vertices, sizeof *mesh->uvs);
}

static uint32_t add_crossing(Mesh *mesh, uint32_t above, uint32_t below, double level) {
    const Vec3 from = mesh_position(mesh, above), to = mesh_position(mesh, below);
    const double t = (level - from.y) / (to.y - from.y);
    Vec3 normal = {0};
    if (mesh->normals)
        normal = vec3_lerp(vec3_from_floats(mesh->normals[above]),
                           vec3_from_floats(mesh->normals[below]), t);
    return mesh_add_vertex(mesh, vec3_lerp(from, to, t), normal);
}

void mesh_add_part_above(Mesh *mesh, const uint32_t corners[3], double level) {
    uint32_t kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const uint32_t here = corners[i], next = corners[(i + 1) % 3];
        const bool is_above = mesh_position(mesh, here).y >= level;
        if (is_above)
            kept[count++] = here;
        if (is_above != (mesh_position(mesh, next).y >= level))
            kept[count++] =
                add_crossing(mesh, is_above ? here : next, is_above ? next : here, level);
    }
    for (int i = 2; i < count; i++)
        mesh_add_triangle(mesh, kept[0], kept[i - 1], kept[i]);
}

Bounds mesh_bounds(const Mesh *mesh) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        bounds = bounds_with(bounds, mesh_position(mesh, i));
    return bounds;
}

Digest mesh_digest(const Mesh *mesh) {
    const size_t size = mesh->vertex_count * sizeof *mesh->positions;
    const Digest vertices =
        digest_add(digest_add(0, mesh->positions, size), mesh->normals, mesh->normals ? size : 0);
    const size_t pairs = mesh->vertex_count * sizeof *mesh->uvs;
    const Digest looks = digest_add(
        digest_add(digest_add(vertices, mesh->uvs, mesh->uvs ? pairs : 0), mesh->weights,
                   mesh->weights ? pairs : 0),
        mesh->textures, mesh->textures ? mesh->vertex_count * sizeof *mesh->textures : 0);
    return digest_add(looks, mesh->triangles, mesh->triangle_count * sizeof *mesh->triangles);
}

int circle_segments(double radius, double tolerance) {
    // A chord of angle a lies at most r a^2 / 8 from its arc.
    const double segments = M_PI * sqrt(fabs(radius) / (2 * tolerance));
    return 4 * (int)ceil(clamp(segments, 8, MAX_CIRCLE_SEGMENTS) / 4);
}

// Joins two rings of vertices. A ring of no radius would give triangles of no area.
static void add_band(Mesh *mesh, const OutlinePoint *outline, uint32_t ring, uint32_t count,
                     uint32_t segments) {
    const OutlinePoint *low = &outline[ring], *high = low + 1;
    if (low->radius == high->radius && low->height == high->height)
        return;
    for (uint32_t i = 0; i < segments; i++) {
        const uint32_t here = i * count + ring, next = (here + count) % mesh->vertex_count;
        if (low->radius != 0)
            mesh_add_triangle(mesh, here, next, here + 1);
        if (high->radius != 0)
            mesh_add_triangle(mesh, next, next + 1, here + 1);
    }
}

static int segments_for(const OutlinePoint *outline, int count, double tolerance) {
    double widest = 0;
    for (int i = 0; i < count; i++)
        widest = greater(widest, fabs(outline[i].radius));
    int segments = circle_segments(widest, tolerance);
    while (segments > 8 && (size_t)segments * (size_t)count > MESH_VERTEX_BUDGET)
        segments -= 4;
    return segments;
}

Mesh *mesh_revolve_noted(Arena *arena, const Affine *frame, const OutlinePoint *outline,
                         const OutlineNote *notes, int count, double tolerance, bool uv) {
    const int segments = segments_for(outline, count, tolerance), columns = segments + uv;
    const size_t vertices = (size_t)columns * (size_t)count;
    Mesh *mesh = mesh_new(arena, frame->origin, vertices, 2 * vertices, true);
    if (uv)
        mesh_reserve_uvs(mesh, arena, vertices);

    for (int i = 0; i < columns; i++) {
        const double angle = 2 * M_PI * (i % segments) / segments;
        const double cosine = cos(angle), sine = sin(angle);
        for (const OutlinePoint *point = outline; point < outline + count; point++) {
            const Vec3 position = {point->radius * cosine, point->radius * sine, point->height};
            const Vec3 normal = {point->outward * cosine, point->outward * sine, point->upward};
            const uint32_t vertex = mesh_add_vertex(mesh, affine_point(frame, position),
                                                    affine_direction(frame, normal));
            if (uv)
                mesh_set_uv(mesh, vertex, 1 - (double)i / segments,
                            notes ? notes[point - outline].v : 0);
        }
    }
    for (int ring = 0; ring + 1 < count; ring++)
        if (!notes || !notes[ring + 1].begins)
            add_band(mesh, outline, (uint32_t)ring, (uint32_t)count, (uint32_t)segments);
    return mesh;
}

Mesh *mesh_revolve(Arena *arena, const Affine *frame, const OutlinePoint *outline, int count,
                   double tolerance) {
    return mesh_revolve_noted(arena, frame, outline, NULL, count, tolerance, false);
}
