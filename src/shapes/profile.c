#include "shapes/profile.h"

// The profile and the circles each get this much of the tolerance.
static const double SHARE = 0.6;

void profile_add(Profile *profile, Sampler *sampler, const void *context, double first_v,
                 double last_v, bool reversed) {
    // Once there are very many rings, the rest are coarser.
    const double crowding = (double)profile->points.count / (MESH_VERTEX_BUDGET / 64.0);
    const double tolerance = SHARE * profile->detail->tolerance * exp2(floor(crowding) * 8);
    Samples samples = {0};
    samples_add(&samples, sampler, context, (Fineness){tolerance, profile->detail->uv, true});
    for (size_t i = 0; i < samples.count; i++) {
        const Sample *sample = &samples.items[reversed ? samples.count - 1 - i : i];
        const Vec3 point = sample->point.center,
                   heading = vec3_scale(sample->heading.center, reversed ? -1 : 1);
        LIST_PUSH(profile->points, (OutlinePoint){point.x, point.y, heading.y, -heading.x});
        LIST_PUSH(profile->notes, (OutlineNote){lerp(first_v, last_v, sample->t), i == 0});
    }
    free(samples.items);
}

Mesh *profile_revolve(Profile *profile, Arena *arena) {
    Mesh *mesh = mesh_revolve_noted(arena, &UPRIGHT_FRAME, profile->points.items,
                                    profile->notes.items, (int)profile->points.count,
                                    SHARE * profile->detail->tolerance, profile->detail->uv);
    free(profile->points.items);
    free(profile->notes.items);
    return mesh;
}
