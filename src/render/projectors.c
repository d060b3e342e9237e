// Lights that are projected_through an object. The object has a geometry of its own, and such a
// light has two shadow maps: it shines where the object's map is dark and the scene's is not.
#include "render/frame.h"

bool projectors_build(Frame *frame, Failure *failure) {
    const Geometry *geometry = &frame->geometry;
    frame->projectors = ARENA_NEW(&frame->arena, Projector, geometry->lights.count);
    for (size_t i = 0; i < geometry->lights.count; i++) {
        const Node *object = geometry->lights.items[i].projector;
        if (!object)
            continue;
        Scene alone = {.camera = frame->scene->camera,
                       .nodes = {&object, 1, 1},
                       .patterns = frame->scene->patterns};
        Projector *projector = &frame->projectors[i];
        if (!geometry_build(&projector->geometry, &alone, frame->pixel, &frame->kept->meshes,
                            frame->stats, failure))
            return false;
        projector->buffers = draw_upload(frame, &projector->geometry);
        frame->features[HAS_SHADOWS] = frame->features[HAS_CUBE_MAPS] = true;
    }
    return true;
}

void projectors_free(Frame *frame) {
    for (size_t i = 0; frame->projectors && i < frame->geometry.lights.count; i++)
        geometry_free(&frame->projectors[i].geometry);
}

const Projector *projectors_find(const Frame *frame, const Emitter *emitter) {
    return emitter->light->projector
               ? &frame->projectors[emitter->light - frame->geometry.lights.items]
               : NULL;
}

size_t projectors_plan(const Frame *frame, const Emitter *emitter, ShadowPlan *plan) {
    Light casting = *emitter->light;
    casting.shadowless = false;
    Emitter through = *emitter;
    through.light = &casting;
    for (Receivers receivers = frame->receivers;; shadow_plan_free(plan)) {
        *plan = (ShadowPlan){0};
        shadow_plan_add(plan, emitter, &frame->geometry, &receivers);
        const size_t scene_pages = plan->pages.count;
        if (shadow_plan_add(plan, &through, &projectors_find(frame, emitter)->geometry, &receivers))
            return scene_pages;
        // The two did not fit in the atlas together.
        receivers.pixel =
            (PixelSize){1.5 * receivers.pixel.constant, 1.5 * receivers.pixel.per_distance};
    }
}
