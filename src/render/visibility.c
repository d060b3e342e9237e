// Rasterises the scene into hits: a depth, a material and normals for each sample. Nothing is
// shaded here, so a hidden surface costs very little.
#include "render/frame.h"

// These map (x / w, y / w, 1), not pixels. Along a parallel ray, one step of `directions` takes the
// depth from 1 to 0.
static Rays rays_of(const Projection *view) {
    if (!view->parallel)
        return (Rays){{.z = view->eye}, projection_rays(view)};
    const Affine transposed = {.x = view->x.gradient, .y = view->y.gradient, .z = view->z.gradient};
    const Affine inverse = affine_for_normals(&transposed);
    const Vec3 middle = affine_direction(
        &inverse, (Vec3){-view->x.constant, -view->y.constant, 1 - view->z.constant});
    return (Rays){{.x = inverse.x, .y = inverse.y, .z = middle}, {.z = vec3_scale(inverse.z, -1)}};
}

// A plane's depth is an affine function of the place on the screen, even beyond the horizon, where
// it is negative. So a plane is one rectangle over the whole tile.
static void draw_plane(Frame *frame, const InfinitePlane *plane) {
    const Rays rays = rays_of(&frame->view);
    const Vec3 approach = form_through(&rays.directions, plane->normal).gradient;
    Vec3 depth =
        vec3_scale(approach, frame->view.z.constant /
                                 (plane->offset - vec3_dot(plane->normal, frame->view.eye)));
    if (frame->view.parallel) {
        depth = vec3_scale(form_through(&rays.origins, plane->normal).gradient, 1 / approach.z);
        depth.z += 1 - plane->offset / approach.z;
    }
    if (!(vec3_length(depth) < 1e6)) // seen edge-on
        return;
    const GLuint program =
        programs_use(frame->programs, "cover.vert", "plane.frag", frame->defines);
    uniform_vec4(program, "depth", depth, 0);
    uniform_vec4(program, "normal", plane->normal, 0);
    uniform_uint(program, "material", plane->material);
    frame_cover(frame);
}

void visibility_draw(Frame *frame) {
    gl_target_use(&frame->kept->hits);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (GLuint i = 0; i < (GLuint)frame->samples && frame->samples > 1; i++)
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, frame->sample_positions[i]);
    draw_batches(frame, &(Drawing){NULL, DRAW_HITS, frame->view, frame->view,
                                   frame->kept->hits.width, .height = frame->kept->hits.height});

    // Clamping, unlike clipping, makes no new vertices, whose rounding would tilt the plane.
    glEnable(GL_DEPTH_TEST);
    if (!frame->view.parallel)
        glEnable(GL_DEPTH_CLAMP);
    for (size_t i = 0; i < frame->geometry.planes.count; i++)
        if (frame->geometry.planes.items[i].roles & ROLE_SEEN)
            draw_plane(frame, &frame->geometry.planes.items[i]);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_DEPTH_TEST);

    glBindTextureUnit(UNIT_HITS, frame->kept->hits.colors[0]);
    glBindTextureUnit(UNIT_WEIGHTS, frame->kept->hits.colors[1]);
    glBindTextureUnit(UNIT_UVS, frame->kept->hits.colors[2]);
    glBindTextureUnit(UNIT_DEPTHS, frame->kept->hits.depth);
}

void visibility_fetch(const Frame *frame) {
    const PlainHits *into = &frame->kept->fetched;
    const GLsizei count = into->width * into->height;
    glGetTextureImage(frame->kept->hits.depth, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                      count * (GLsizei)sizeof *into->depths, into->depths);
    glGetTextureImage(frame->kept->hits.colors[0], 0, GL_RG_INTEGER, GL_UNSIGNED_INT,
                      count * (GLsizei)sizeof *into->hits, into->hits);
}

static Affine per_pixel(const Frame *frame, const Affine *map) {
    return (Affine){.x = vec3_scale(map->x, 2.0 / frame->kept->hits.width),
                    .y = vec3_scale(map->y, 2.0 / frame->kept->hits.height),
                    .z = affine_direction(map, (Vec3){-1, -1, 1})};
}

Rays visibility_rays(const Frame *frame) {
    const Rays rays = rays_of(&frame->view);
    return (Rays){per_pixel(frame, &rays.origins), per_pixel(frame, &rays.directions)};
}

void visibility_bind(const Frame *frame, GLuint program) {
    const Rays rays = visibility_rays(frame);
    uniform_mat3(program, "ray_origins", rays.origins.x, rays.origins.y, rays.origins.z);
    uniform_mat3(program, "ray_directions", rays.directions.x, rays.directions.y,
                 rays.directions.z);
    uniform_float(program, "near", frame->view.z.constant);
    uniform_vec4(program, "pixel_size", (Vec3){frame->pixel.constant, frame->pixel.per_distance, 0},
                 0);
    glUniform2fv(glGetUniformLocation(program, "sample_positions"), frame->samples,
                 frame->sample_positions[0]);
}
