#include "render/sample.h"

// Carries a step of the ray on to the plane that the ray met: Igehy, "Tracing ray differentials".
static Vec3 onto_plane(Vec3 offset, const Site *site) {
    return vec3_add_scaled(offset, site->ray,
                           vec3_dot(offset, site->normal) /
                               greater(-vec3_dot(site->ray, site->normal), 1e-4));
}

// The smaller of the steps in texture coordinates to the pixels on either side, since the other may
// cross a seam.
static Vec3 uv_step(const Easel *easel, const Band *band, const Sample *sample, Pixel pixel,
                    Pixel way) {
    Vec3 best = {0};
    double least = NO_UV;
    for (int side = -1; side <= 1; side += 2) {
        const int x = pixel.x + side * way.x, row = pixel.row + side * way.row;
        if (x < 0 || x >= easel->width || row < 0 || row >= band->rows)
            continue;
        const size_t other = (size_t)row * (size_t)easel->width + (size_t)x;
        const float *uv = band->pixels.extras[other].uv;
        const Vec3 step =
            vec3_scale(vec3_sub((Vec3){uv[0], uv[1], 0}, sample->patch.uv.center), side);
        if (band->pixels.items[other].material == sample->material &&
            vec3_dot(step, step) < least) {
            least = vec3_dot(step, step);
            best = step;
        }
    }
    return best;
}

void sample_find(Sample *sample, const Easel *easel, const Band *band, Pixel pixel, Hits hits,
                 size_t index, const float offset[2]) {
    const Hit *hit = &hits.items[index];
    const Vec3 place = {(double)pixel.x + offset[0], (double)(band->top + pixel.row) + offset[1],
                        1};
    const Vec3 direction = affine_direction(&easel->rays.directions, place);
    const double length = vec3_length(direction);
    Site *site = &sample->site;
    sample->material = hit->material;
    sample->is_sky = hit->depth == 0;
    sample->extras = hits.extras && !sample->is_sky ? &hits.extras[index] : NULL;
    site->setting = NULL;
    site->ray = vec3_scale(direction, 1 / length);
    if (sample->is_sky) {
        site->position = sample->position = site->ray;
        site->normal = vec3_scale(site->ray, -1);
        sample->steps = 1 / length;
        sample->doubt = 0;
        sample->is_inside = false;
    } else {
        sample->steps = easel->near ? easel->near / hit->depth : 1 - (double)hit->depth;
        sample->position = vec3_add_scaled(affine_direction(&easel->rays.origins, place), direction,
                                           sample->steps);
        site->position = vec3_add(sample->position, easel->geometry->origin);
        const Vec3 normal = {hit->normal[0], hit->normal[1], hit->normal[2]};
        sample->is_inside = vec3_dot(normal, direction) > 0;
        site->normal = vec3_scale(normal, sample->is_inside ? -1.0 / INT16_MAX : 1.0 / INT16_MAX);
        const double range = sample->steps * length;
        sample->doubt =
            2e-6 * range + 0.02 * pixel_size_at(easel->pixel, range); // as in shade.frag
    }
    if (easel->needs[hit->material] & NEEDS_PATCH)
        sample_find_patch(sample, easel, band, pixel);
}

void sample_find_patch(Sample *sample, const Easel *easel, const Band *band, Pixel pixel) {
    const Rays *rays = &easel->rays;
    const Vec3 none = {0}, flat = {1, 1, 0};
    Patch *patch = &sample->patch;
    patch->across = onto_plane(
        vec3_add_scaled(sample->is_sky ? none : rays->origins.x, rays->directions.x, sample->steps),
        &sample->site);
    patch->down = onto_plane(
        vec3_add_scaled(sample->is_sky ? none : rays->origins.y, rays->directions.y, sample->steps),
        &sample->site);
    // POV-Ray takes x and y for the texture coordinates of what has none.
    patch->uv = (Footprint){vec3_mul(sample->site.position, flat), vec3_mul(patch->across, flat),
                            vec3_mul(patch->down, flat)};
    if (sample->extras && sample->extras->uv[0] < NO_UV / 2) {
        patch->uv.center = (Vec3){sample->extras->uv[0], sample->extras->uv[1], 0};
        patch->uv.across = uv_step(easel, band, sample, pixel, (Pixel){1, 0});
        patch->uv.down = uv_step(easel, band, sample, pixel, (Pixel){0, 1});
    }
}

void sample_narrow(Sample *sample, double right, double down) {
    Patch *patch = &sample->patch;
    const Vec3 step = vec3_add_scaled(vec3_scale(patch->across, right), patch->down, down);
    sample->position = vec3_add(sample->position, step);
    sample->site.position = vec3_add(sample->site.position, step);
    patch->uv.center = vec3_add_scaled(vec3_add_scaled(patch->uv.center, patch->uv.across, right),
                                       patch->uv.down, down);
    Vec3 *const sides[] = {&patch->across, &patch->down, &patch->uv.across, &patch->uv.down};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        *sides[i] = vec3_scale(*sides[i], 0.5);
}

// Samples on one side of one material.
typedef struct {
    size_t count;
    const Sample *samples[RUN];
    double shares[RUN];
    Sites sites;
    const Patch *patches[RUN];
    Vec3s positions, doubts;
} Group;

// The sky is one coat, whose gloss is its transparency.
static void add_sky(const Easel *easel, const Spots *spots, const Finish *finish,
                    const Stroke *strokes) {
    Color colors[RUN];
    coats_of_sky(easel->scene, spots, easel->background, colors);
    for (size_t i = 0; i < spots->count; i++) {
        Coats *coats = strokes[i].coats;
        Coat *coat = coats->items;
        if (coats->count == 0)
            coats->items[coats->count++] = (Coat){.normal.z = 1, .finish = finish};
        coat->color = vec3_add(coat->color, vec3_mul(colors[i].rgb, strokes[i].share));
        coat->gloss.x += strokes[i].share.x * colors[i].transmit;
    }
}

static void add_surface(const Group *group, const Easel *easel, const Surface *surface,
                        const double *shares) {
    const Sample *first = group->samples[0];
    const Affine *map = surface->to_texture ? surface->to_texture : &AFFINE_IDENTITY;
    SpotStore store;
    vec3s_map_points(map, &group->positions, group->count, &store.points);
    vec3s_map_directions(map, &group->doubts, group->count, &store.doubts);
    Spots spots = {group->count,
                   &store.points,
                   &store.doubts,
                   &group->sites,
                   easel->needs[first->material] & NEEDS_PATCH ? group->patches : NULL,
                   .map = map};
    if (surface->in_uv)
        spots = spots_in_uv(&spots, &store);
    Stroke strokes[RUN];
    for (size_t i = 0; i < spots.count; i++)
        strokes[i] = (Stroke){group->samples[i]->coats, vec3_all(shares[i])};
    if (first->is_sky)
        add_sky(easel, &spots, surface->texture->finish, strokes);
    else
        coats_add(surface->texture, &spots, strokes, easel->scene);
}

static void add_material(const Group *group, const Easel *easel, uint32_t material,
                         const double *shares) {
    const Surface *surface = &easel->geometry->materials.items[material];
    if (group->samples[0]->is_inside && surface->inner)
        surface = &easel->geometry->materials.items[surface->inner];
    if (surface->texture) {
        add_surface(group, easel, surface, shares);
        return;
    }
    for (int corner = 0; corner < 3; corner++) {
        double own[RUN] = {0};
        for (size_t i = 0; i < group->count; i++) {
            const float *weights = group->samples[i]->extras->weights;
            own[i] = shares[i] * (corner < 2 ? weights[corner] : 1 - weights[0] - weights[1]);
        }
        add_material(group, easel, surface->corners[corner], own);
    }
}

static void group_join(Group *group, const Sample *sample) {
    const size_t index = group->count++;
    group->samples[index] = sample;
    group->shares[index] = sample->share;
    group->patches[index] = &sample->patch;
    sites_set(&group->sites, index, &sample->site);
    vec3s_set(&group->positions, index, sample->position);
    vec3s_set(&group->doubts, index, vec3_scale(sample->site.normal, sample->doubt));
}

void samples_add_coats(const Sample *samples, size_t count, const Easel *easel) {
    bool is_done[RUN] = {false};
    for (size_t start = 0; start < count; start++) {
        if (is_done[start])
            continue;
        const Sample *first = &samples[start];
        Group group;
        group.count = 0;
        group_join(&group, first);
        for (size_t i = start + 1; i < count; i++)
            if (samples[i].material == first->material &&
                samples[i].is_inside == first->is_inside) {
                is_done[i] = true;
                group_join(&group, &samples[i]);
            }
        add_material(&group, easel, first->material, group.shares);
    }
}
