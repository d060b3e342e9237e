#include "shapes/extrusion.h"

void extrusion_count(const Extrusion *extrusion, const Section *section, MeshSize *size) {
    size->vertices += 2 * section->points.count + (extrusion->bands + 1) * section->rim.count;
    size->triangles += 2 * section->triangles.count / 3 + extrusion->bands * section->edges.count;
}

static void add_vertex(const Extrusion *extrusion, const Affine *frame, Vec3 point, double z,
                       Vec3 normal, Mesh *mesh) {
    const double scale = extrusion->conic ? z : 1;
    mesh_add_vertex(mesh, affine_point(frame, (Vec3){point.x * scale, point.y * scale, z}),
                    affine_direction(frame, normal));
}

void extrusion_add_cap(const Extrusion *extrusion, const Section *section, const Affine *frame,
                       double z, bool faces_up, Mesh *mesh) {
    if (extrusion->open || (extrusion->conic && z == 0))
        return;
    const uint32_t base = mesh->vertex_count;
    for (size_t i = 0; i < section->points.count; i++)
        add_vertex(extrusion, frame, section->points.items[i], z, (Vec3){0, 0, faces_up ? 1 : -1},
                   mesh);
    for (size_t i = 0; i < section->triangles.count; i += 3) {
        const uint32_t *corners = section->triangles.items + i;
        mesh_add_triangle(mesh, base + corners[0], base + corners[faces_up ? 1 : 2],
                          base + corners[faces_up ? 2 : 1]);
    }
}

// A cone's wall holds the line from the apex, and beyond the apex the section is turned about.
static Vec3 wall_normal(const Extrusion *extrusion, const RimPoint *point) {
    if (!extrusion->conic)
        return point->normal;
    const Vec3 leaning = {point->normal.x, point->normal.y,
                          -vec3_dot(point->normal, point->position)};
    return vec3_scale(vec3_unit(leaning), extrusion->high > 0 ? 1 : -1);
}

static double band_height(const Extrusion *extrusion, int band) {
    return band == extrusion->bands
               ? extrusion->high
               : lerp(extrusion->low, extrusion->high, (double)band / extrusion->bands);
}

static void add_walls(const Extrusion *extrusion, const Section *section, const Affine *frame,
                      Mesh *mesh) {
    const uint32_t base = mesh->vertex_count, rings = (uint32_t)extrusion->bands + 1;
    for (size_t i = 0; i < section->rim.count; i++)
        for (int band = 0; band <= extrusion->bands; band++)
            add_vertex(extrusion, frame, section->rim.items[i].position,
                       band_height(extrusion, band), wall_normal(extrusion, section->rim.items + i),
                       mesh);
    for (size_t i = 0; i < section->edges.count; i += 2)
        for (int band = 0; band < extrusion->bands; band++) {
            const uint32_t here = base + section->edges.items[i] * rings + band,
                           next = base + section->edges.items[i + 1] * rings + band;
            if (!extrusion->conic || band_height(extrusion, band) != 0)
                mesh_add_triangle(mesh, here, next, here + 1);
            if (!extrusion->conic || band_height(extrusion, band + 1) != 0)
                mesh_add_triangle(mesh, next, next + 1, here + 1);
        }
}

void extrusion_add(const Extrusion *extrusion, const Section *section, const Affine *frame,
                   Mesh *mesh) {
    extrusion_add_cap(extrusion, section, frame, extrusion->low, false, mesh);
    extrusion_add_cap(extrusion, section, frame, extrusion->high, true, mesh);
    if (extrusion->low < extrusion->high)
        add_walls(extrusion, section, frame, mesh);
}
