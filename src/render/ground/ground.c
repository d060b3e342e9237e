#include "render/ground/ground.h"

#include "render/ground/swath.h"
#include "shapes/relief.h"

const Finish GROUND_MIRRORED_SKY = {.emission = {1, 1, 1}, .brilliance = 1};

// An atmosphere's shader mirrors both the sky and the sun.
const Finish *ground_water_finish(const Scene *scene) {
    static const Finish DULL = {{0.1, 0.1, 0.1}, .diffuse = 0.6, .brilliance = 1},
                        GLINTING = {{0.1, 0.1, 0.1},
                                    .diffuse = 0.6,
                                    .brilliance = 1,
                                    .specular = 12,
                                    .roughness = 0.002};
    return scene->atmosphere ? &DULL : &GLINTING;
}

// Hits of one material.
typedef struct {
    const Easel *easel;
    uint32_t material;
    Hit *hits[GROUND_RUN];
    Dressing *dressings[GROUND_RUN];
    float x[GROUND_RUN], y[GROUND_RUN], depth[GROUND_RUN]; // in the tile's pixels
    int16_t faces[3][GROUND_RUN]; // the triangles' normals; zero will do if their tops are seen
    Swath swath;
} Gathering;

INLINED Float3 carried(const Affine *map, Float3 v) {
    return float3_add(
        float3_add(float3_scale(float3_from(map->x), v.x), float3_scale(float3_from(map->y), v.y)),
        float3_scale(float3_from(map->z), v.z));
}

VECTORIZED static void locate(Gathering *gathering, const Affine *to_relief) {
    const Easel *easel = gathering->easel;
    const Affine turn = {to_relief->x, to_relief->y, to_relief->z, {0, 0, 0}};
    const Affine starts = affine_then(&easel->rays.origins, &turn),
                 rays = affine_then(&easel->rays.directions, &turn), seen = easel->rays.directions;
    const Affine from_relief = affine_inverse(to_relief);
    const float shrink = (float)(1 / vec3_length(from_relief.x)), near = (float)easel->near;
    const float pixel = shrink * (float)easel->pixel.constant,
                growth = shrink * (float)easel->pixel.per_distance;
    const Vec3 origin = vec3_add(to_relief->origin, starts.z);
    Swath *swath = &gathering->swath;
#pragma omp simd
    for (size_t i = 0; i < swath->places.count; i++) {
        const float depth = gathering->depth[i], steps = near > 0 ? near / depth : 1 - depth;
        const Float3 ray = carried(&rays, (Float3){gathering->x[i], gathering->y[i], 1});
        const Float3 offset =
            float3_add(carried(&starts, (Float3){gathering->x[i], gathering->y[i], 0}),
                       float3_scale(ray, steps));
        swath->places.x[i] = origin.x + offset.x;
        swath->places.z[i] = origin.z + offset.z;
        swath->level[i] = (float)origin.y + offset.y;
        swath->places.footprint[i] =
            pixel +
            growth * steps *
                float3_length(carried(&seen, (Float3){gathering->x[i], gathering->y[i], 1}));
        float3s_set(&swath->rays, i, float3_scale(ray, 1 / float3_length(ray)));
        float3s_set(&swath->color, i, (Float3){0, 0, 0});
        swath->wetness[i] = swath->mirror[i] = 0;
        swath->bare[i] = 1;
    }
}

// The places, moved by so much of a pixel over the ground's own slopes.
VECTORIZED static void step_aside(const Gathering *gathering, const Affine *to_relief, Vec3 pixels,
                                  Places *moved) {
    const Easel *easel = gathering->easel;
    const Swath *swath = &gathering->swath;
    const Affine *map = easel->near ? &easel->rays.directions : &easel->rays.origins;
    const Float3 shift = float3_from(affine_direction(to_relief, affine_direction(map, pixels)));
    const float near = (float)easel->near;
    moved->count = swath->places.count;
#pragma omp simd
    for (size_t i = 0; i < swath->places.count; i++) {
        const Float3 normal = {-swath->grounds.slope_x[i], 1, -swath->grounds.slope_z[i]},
                     ray = float3s_get(&swath->rays, i);
        const Float3 across = float3_scale(shift, near > 0 ? near / gathering->depth[i] : 1);
        const float footprint = moved->footprint[i] = swath->places.footprint[i];
        const float slide = -float3_dot(across, normal) / float3_dot(ray, normal);
        moved->x[i] = swath->places.x[i] +
                      float_clamp(across.x + slide * ray.x, -2 * footprint, 2 * footprint);
        moved->z[i] = swath->places.z[i] +
                      float_clamp(across.z + slide * ray.z, -2 * footprint, 2 * footprint);
    }
}

// A terrain leaves out what is finer than a pixel, but a grid's slopes must be averaged over it.
static void average_slopes(Gathering *gathering, const Surface *surface) {
    static const Vec3 OFFSETS[] = {{0.1, 0.38, 0}, {0.28, -0.28, 0}, {-0.38, -0.1, 0}};
    Grounds *grounds = &gathering->swath.grounds, others[COUNT_OF(OFFSETS)];
    for (size_t k = 0; k < COUNT_OF(OFFSETS); k++) {
        Places moved;
        step_aside(gathering, surface->to_relief, OFFSETS[k], &moved);
        surface->relief->type->relief->grounds(surface->relief, &moved, &others[k]);
    }
#pragma omp simd
    for (size_t i = 0; i < gathering->swath.places.count; i++) {
        grounds->slope_x[i] = (grounds->slope_x[i] + others[0].slope_x[i] + others[1].slope_x[i] +
                               others[2].slope_x[i]) /
                              4;
        grounds->slope_z[i] = (grounds->slope_z[i] + others[0].slope_z[i] + others[1].slope_z[i] +
                               others[2].slope_z[i]) /
                              4;
    }
}

typedef struct {
    Float3s normals;
    PaintTexel coats[GROUND_RUN];
} Coating;

// `dry` is the finish of the cover, or 0 if that does not show.
VECTORIZED static void coat(const Gathering *gathering, const Affine *to_relief, uint32_t dry,
                            uint32_t wet, Coating *coating) {
    const Affine from_relief = affine_inverse(to_relief),
                 outward = affine_for_normals(&from_relief);
    const Swath *swath = &gathering->swath;
#pragma omp simd
    for (size_t i = 0; i < swath->places.count; i++) {
        // The mesh hides no fold that is smaller than its triangles. Such a one is seen edge-on.
        const Float3 ray = float3s_get(&swath->rays, i);
        Float3 normal = {-swath->grounds.slope_x[i], 1, -swath->grounds.slope_z[i]};
        const Float3 face = {gathering->faces[0][i], gathering->faces[1][i],
                             gathering->faces[2][i]},
                     seen_along = carried(&from_relief, ray);
        const float side =
            float3_dot(face, seen_along) > 0.05F * INT16_MAX * float3_length(seen_along) ? -1 : 1;
        const float excess = float_greater(side * float3_dot(normal, ray) + 0.01F, 0);
        normal = float3_add(normal, float3_scale(ray, -side * excess));
        normal = carried(&outward, normal);
        normal = float3_scale(normal, 1 / float3_length(normal));
        float3s_set(&coating->normals, i, normal);
        const uint32_t finish = swath->wetness[i] > 0 ? wet : dry;
        const PaintTexel texel = paint_texel(float3s_get(&swath->color, i), normal,
                                             swath->mirror[i], swath->grounds.openness[i], finish);
        coating->coats[i].x = texel.x;
        coating->coats[i].y = texel.y;
        coating->coats[i].z = texel.z;
        coating->coats[i].w = finish ? texel.w : 0;
    }
}

// How many times steeper the relief is in the scene than in its own space.
static double exaggeration_of(const Affine *to_relief) {
    const Affine placed = affine_inverse(to_relief);
    return vec3_length(placed.y) / sqrt(vec3_length(placed.x) * vec3_length(placed.z));
}

static void dress(Gathering *gathering) {
    const Easel *easel = gathering->easel;
    const Surface *surface = &easel->geometry->materials.items[gathering->material];
    const Shape *shape = surface->relief;
    Swath *swath = &gathering->swath;
    const Grounds *grounds = &swath->grounds;
    locate(gathering, surface->to_relief);
    shape->type->relief->grounds(shape, &swath->places, &swath->grounds);
    if (easel->refines && surface->hides_facets && shape->type != &SHAPE_TERRAIN)
        average_slopes(gathering, surface);
    const bool has_cover =
                   shape->type == &SHAPE_TERRAIN && easel->needs[gathering->material] & NEEDS_COVER,
               is_covered = has_cover && texture_is_uniform(surface->texture),
               has_water = terrain_water(shape);
    if (has_cover)
        swath_cover(swath, shape->parameters, (float)exaggeration_of(surface->to_relief));
    if (!is_covered) { // the texture has it instead
        for (size_t i = 0; i < swath->places.count; i++)
            gathering->dressings[i]->cover = float3s_get(&swath->color, i);
        swath->color = (Float3s){0};
    }
    if (has_water)
        swath_flood(swath, shape->parameters);
    Coating coating;
    coat(gathering, surface->to_relief,
         is_covered ? paint_finish(easel->finishes, surface->texture->finish) : 0,
         has_water ? paint_finish(easel->finishes, ground_water_finish(easel->scene)) : 0,
         &coating);

    const float per_top = land_in(shape) ? (float)(1 / land_in(shape)->size.y) : 1;
    const bool mirrors = !easel->scene->atmosphere;
    // A coat that is all there is to paint needs nothing beside it.
    const bool is_complete = is_covered && !(has_water && mirrors);
    for (size_t i = 0; i < swath->places.count && is_complete; i++) {
        Dressing *dressing = gathering->dressings[i];
        dressing->coat = coating.coats[i];
        dressing->bare = dressing->mirror = 0;
    }
    for (size_t i = 0; i < swath->places.count && !is_complete; i++) {
        *gathering->dressings[i] =
            (Dressing){coating.coats[i],
                       is_covered ? 0 : swath->bare[i],
                       mirrors ? swath->mirror[i] : 0,
                       grounds->openness[i],
                       (swath->wetness[i] > 0 ? grounds->height[i] : swath->level[i]) * per_top,
                       grounds->flow[i],
                       grounds->sediment[i],
                       gathering->dressings[i]->cover};
        hit_set_normal(gathering->hits[i], float3s_get(&coating.normals, i));
    }
    swath->places.count = 0;
}

static inline void gather(Gathering *gathering, Hit *hit, Dressing *dressing, float x, float y) {
    if (!(gathering->easel->needs[hit->material] & NEEDS_GROUND))
        return;
    size_t *count = &gathering->swath.places.count;
    if (*count == GROUND_RUN || (*count && hit->material != gathering->material))
        dress(gathering);
    gathering->material = hit->material;
    gathering->hits[*count] = hit;
    gathering->dressings[*count] = dressing;
    for (int i = 0; i < 3; i++)
        gathering->faces[i][*count] = hit->normal[i];
    gathering->x[*count] = x;
    gathering->y[*count] = y;
    gathering->depth[(*count)++] = hit->depth;
}

void ground_dress_row(const Easel *easel, const Band *band, int row, size_t first_sample,
                      Dressings dressings) {
    Gathering gathering;
    gathering.easel = easel;
    gathering.swath.places.count = 0;
    const bool is_own = row >= band->first && row < band->end;
    const float y = (float)(band->top + row);
    size_t index = (size_t)row * (size_t)easel->width, sample = first_sample;
    for (int x = 0; x < easel->width; x++, index++) {
        Hit *hit = &band->pixels.items[index];
        if (!hit->is_split)
            gather(&gathering, hit, &dressings.pixels[index], (float)x + 0.5F, y + 0.5F);
        for (int i = 0; hit->is_split && is_own && i < MAX_SAMPLES; i++, sample++)
            gather(&gathering, &band->samples.items[sample], &dressings.samples[sample],
                   (float)x + easel->sample_positions[i][0], y + easel->sample_positions[i][1]);
    }
    if (gathering.swath.places.count)
        dress(&gathering);
}

static void add_mirrored_sky(const Dressing *const *dressings, const Sample *samples, size_t count,
                             const Easel *easel) {
    size_t indices[RUN], mirrors = 0;
    Site in_sky[RUN];
    Sites sites;
    Vec3s rays;
    for (size_t i = 0; i < count; i++) {
        if (!dressings[i] || dressings[i]->mirror <= 0)
            continue;
        const Site *site = &samples[i].site;
        Vec3 ray = vec3_add_scaled(site->ray, site->normal, -2 * vec3_dot(site->ray, site->normal));
        ray.y = fabs(ray.y);
        in_sky[mirrors] = (Site){ray, vec3_scale(ray, -1), .ray = ray};
        sites_set(&sites, mirrors, &in_sky[mirrors]);
        vec3s_set(&rays, mirrors, ray);
        indices[mirrors++] = i;
    }
    if (mirrors == 0)
        return;
    Color colors[RUN];
    coats_of_sky(easel->scene, &(Spots){mirrors, &rays, .sites = &sites}, easel->background,
                 colors);
    for (size_t i = 0; i < mirrors; i++) {
        const Sample *sample = &samples[indices[i]];
        sample->coats->items[sample->coats->count++] =
            (Coat){vec3_scale(colors[i].rgb, sample->share * dressings[indices[i]]->mirror),
                   .normal = sample->site.normal, &GROUND_MIRRORED_SKY};
    }
}

void ground_dress_samples(const Dressing *const *dressings, Sample *samples, size_t count,
                          TerrainSetting *settings, const Easel *easel) {
    add_mirrored_sky(dressings, samples, count, easel);
    for (size_t i = 0; i < count; i++) {
        const Dressing *dressing = dressings[i];
        if (!dressing)
            continue;
        settings[i] = (TerrainSetting){clamp(dressing->altitude, 0, 1),
                                       dressing->flow,
                                       dressing->sediment,
                                       {dressing->cover.x, dressing->cover.y, dressing->cover.z}};
        samples[i].site.setting = &settings[i];
        samples[i].share *= dressing->bare > 1e-3 ? dressing->bare : 0;
    }
}
