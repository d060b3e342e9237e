#include "shapes/fabric.h"

#include "shapes/crossing.h"

typedef struct {
    Trimmer *trimmer;
    const void *context;
    Vec3 from, to;
} Edge;

static double value_along(const void *context, double t) {
    const Edge *edge = context;
    return edge->trimmer(edge->context, vec3_lerp(edge->from, edge->to, t));
}

int fabric_cut(Fabric *fabric, Facet facet, Trimmer *trimmer, const void *context, Facet left[2]) {
    double values[3];
    for (int i = 0; i < 3; i++)
        values[i] = trimmer(context, fabric->vertices.items[facet.corners[i]].position);
    uint32_t polygon[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        if (!(values[i] < 0))
            polygon[count++] = facet.corners[i];
        if ((values[i] < 0) == (values[next] < 0))
            continue;
        // Always from the end that stays, so that both facets along an edge find the same place.
        const int kept = values[i] < 0 ? next : i, lost = i + next - kept;
        const Stitch a = fabric->vertices.items[facet.corners[kept]],
                     b = fabric->vertices.items[facet.corners[lost]];
        const Edge edge = {trimmer, context, a.position, b.position};
        const double t = crossing_between(value_along, &edge, (Reading){0, values[kept]},
                                          (Reading){1, values[lost]}, 1e-6);
        polygon[count++] =
            fabric_add_vertex(fabric, (Stitch){vec3_lerp(a.position, b.position, t),
                                               vec3_unit(vec3_lerp(a.normal, b.normal, t)),
                                               lerp(a.u, b.u, t), lerp(a.v, b.v, t)});
    }
    for (int i = 2; i < count; i++)
        left[i - 2] = (Facet){{polygon[0], polygon[i - 1], polygon[i]}};
    return count ? count - 2 : 0;
}

void fabric_trim(Fabric *fabric, Trimmer *trimmer, const void *context) {
    for (size_t i = fabric->facets.count; i-- > 0;) {
        Facet left[2];
        const int count = fabric_cut(fabric, fabric->facets.items[i], trimmer, context, left);
        fabric->facets.items[i] = count ? left[0] : fabric->facets.items[--fabric->facets.count];
        if (count == 2)
            LIST_PUSH(fabric->facets, left[1]);
    }
}

Mesh *fabric_finish(Fabric *fabric, Arena *arena, bool uv) {
    const size_t room = fabric->vertices.count, count = fabric->facets.count;
    const Vec3 origin =
        count ? fabric->vertices.items[fabric->facets.items->corners[0]].position : vec3_all(0);
    Mesh *mesh = mesh_new(arena, origin, room, count, true);
    if (uv)
        mesh_reserve_uvs(mesh, arena, room);
    uint32_t *numbers = memory_new(room + 1, sizeof *numbers); // in the mesh, from one
    for (; mesh->triangle_count < count; mesh->triangle_count++)
        for (int i = 0; i < 3; i++) {
            const uint32_t corner = fabric->facets.items[mesh->triangle_count].corners[i];
            if (!numbers[corner]) {
                const Stitch *vertex = &fabric->vertices.items[corner];
                numbers[corner] = 1 + mesh_add_vertex(mesh, vertex->position, vertex->normal);
                if (uv)
                    mesh_set_uv(mesh, numbers[corner] - 1, vertex->u, vertex->v);
            }
            mesh->triangles[mesh->triangle_count][i] = numbers[corner] - 1;
        }
    free(numbers);
    free(fabric->vertices.items);
    free(fabric->facets.items);
    return mesh;
}
