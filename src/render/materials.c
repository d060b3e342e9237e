// Lays the materials and their patterns out as tables, for shaders/material.glsl to read.
#include "render/frame.h"
#include "shapes/terrain.h"

typedef struct {
    float x, y, z, w;
} Quad;

typedef LIST(Quad) Quads;

typedef struct {
    const Scene *scene;
    bool *features;
    Quads materials, patterns;
    Table maps;      // where in `patterns` each colour map begins
    Table visited;   // the maps of textures whose finishes have been noted
    Table *finishes; // these two are as an Easel has them
    uint8_t *needs;
    LIST(const Finish *) painted_finishes;
    size_t surface_count;
    uint32_t water_finish;
} Layout;

static Quad texel_of(Vec3 xyz, double w) {
    return (Quad){(float)xyz.x, (float)xyz.y, (float)xyz.z, (float)w};
}

static Quad texel(double x, double y, double z, double w) {
    return texel_of((Vec3){x, y, z}, w);
}

static size_t add_map(Layout *layout, ColorMap map) {
    size_t *start = table_record(&layout->maps, &map, sizeof map, sizeof *start);
    if (*start == 0) {
        *start = layout->patterns.count;
        double position = -INFINITY; // the shader bisects, and a stop out of order is hidden anyway
        for (const ColorStop *stop = map.stops; stop < map.stops + map.count; stop++) {
            position = greater(position, stop->position);
            LIST_PUSH(layout->patterns, texel_of(stop->color.rgb, position));
        }
    }
    return *start;
}

// The stops of a pigment that shaders/material.glsl can work out; else none. `pair` is space for
// two.
static ColorMap shader_colors(const Pigment *pigment, ColorStop pair[2]) {
    const Design *design = pigment->design;
    if (design->kind != DESIGN_PATTERN || pattern_kind(&design->pattern) == PATTERN_OTHER)
        return (ColorMap){0};
    if (!design->map)
        return pigment_colors(pigment);
    for (size_t i = 0; i < 2; i++) {
        const MapEntry *entry = &design->map->entries[i];
        if (design->map->count != 2 || !pigment_is_plain(entry->part))
            return (ColorMap){0};
        pair[i] = (ColorStop){entry->position, ((const Pigment *)entry->part)->color};
    }
    return (ColorMap){2, pair};
}

static bool is_painted(const Surface *surface, const Surface *all) {
    const Texture *texture = surface->texture;
    if (!texture)
        return surface->corners[0] && (is_painted(&all[surface->corners[0]], all) ||
                                       is_painted(&all[surface->corners[1]], all) ||
                                       is_painted(&all[surface->corners[2]], all));
    ColorStop pair[2];
    return surface->relief || surface->inner || surface->in_uv || texture->design ||
           texture->below || normal_bends(texture->normal) || texture->finish->grain > 0 ||
           texture->finish->film.amount != 0 ||
           pigment_traits(texture->pigment).transparency.feature ||
           (!pigment_is_plain(texture->pigment) &&
            shader_colors(texture->pigment, pair).count == 0);
}

// Rescales a form so that it runs from 0 to 1 over the range.
static Form over_range(Form form, Range range) {
    const double span = range.high != range.low ? range.high - range.low : 1;
    return form_mix(form, 1 / span, (Form){.constant = range.low}, -1 / span);
}

// Three forms, whose meaning depends on the kind of pattern.
static void pattern_forms(const Pattern *pattern, const Affine *to_pattern, Form forms[3]) {
    if (pattern_kind(pattern) == PATTERN_CHECKER) {
        const Vec3 axes[] = {AFFINE_IDENTITY.x, AFFINE_IDENTITY.y, AFFINE_IDENTITY.z};
        for (int i = 0; i < 3; i++) {
            forms[i] = form_through(to_pattern, axes[i]);
            forms[i].constant = remainder(forms[i].constant, 2); // while it still has its digits
        }
    } else if (pattern_kind(pattern) == PATTERN_GRADIENT) {
        forms[0] = form_through(to_pattern, vec3_unit(pattern->direction));
    } else {
        const double steepness = vec3_length(pattern->direction),
                     altitude = vec3_length(pattern->altitude);
        forms[0] =
            over_range(form_through(to_pattern, vec3_unit(pattern->altitude)), pattern->altitudes);
        forms[1] = (Form){vec3_unit(pattern->direction),
                          altitude > 0 ? altitude / (steepness + altitude) : 0};
        forms[2] = over_range((Form){.gradient.x = 1}, pattern->slopes);
    }
}

static size_t add_pattern(Layout *layout, const Pigment *pigment, const Affine *to_texture) {
    static const Feature NEEDS[] = {[PATTERN_CHECKER] = HAS_CHECKER,
                                    [PATTERN_GRADIENT] = HAS_GRADIENT,
                                    [PATTERN_SLOPE] = HAS_SLOPE};
    const Pattern *pattern = &pigment->design->pattern;
    const Affine to_pattern = affine_then(to_texture, &pattern->to_pattern);
    ColorStop pair[2];
    ColorMap colors = shader_colors(pigment, pair);
    if (colors.stops == pair)
        colors.stops = table_intern(&layout->visited, pair, sizeof pair);
    layout->features[NEEDS[pattern_kind(pattern)]] = true;
    layout->features[HAS_WAVES] |= pattern->wave != WAVE_RAMP;
    const size_t map = add_map(layout, colors), start = layout->patterns.count;
    Form forms[3] = {0};
    pattern_forms(pattern, &to_pattern, forms);
    for (int i = 0; i < 3; i++)
        LIST_PUSH(layout->patterns, texel_of(forms[i].gradient, forms[i].constant));
    LIST_PUSH(layout->patterns, texel(pattern_kind(pattern), (double)map, (double)colors.count, 0));
    LIST_PUSH(layout->patterns,
              texel(pattern->frequency, pattern->phase, (double)pattern->wave, pattern->exponent));
    return start;
}

// Each finish that paint may name becomes a material of its own, after the surfaces'.
static uint32_t note_finish(Layout *layout, const Finish *finish) {
    uint32_t *number =
        table_record(layout->finishes, &finish, sizeof(const Finish *), sizeof(uint64_t));
    if (*number == 0) {
        *number = (uint32_t)(layout->surface_count + layout->painted_finishes.count);
        LIST_PUSH(layout->painted_finishes, finish);
    }
    return *number;
}

static void note_water(Layout *layout) {
    layout->features[HAS_WATER] = true;
    layout->water_finish = note_finish(layout, ground_water_finish(layout->scene));
    note_finish(layout, &GROUND_MIRRORED_SKY);
}

static void note_finishes(Layout *layout, const Texture *texture) {
    for (; texture; texture = texture->below) {
        const Map *map = texture->design ? texture->design->map : NULL;
        if (map && table_is_new(&layout->visited, &map, sizeof(const Map *)))
            for (size_t i = 0; i < map->count; i++)
                note_finishes(layout, map->entries[i].part);
        const Finish *finish = texture->finish;
        note_finish(layout, finish);
        layout->features[HAS_RICH_PAINT] |=
            texture->below || finish->grain > 0 || finish->film.amount != 0;
    }
}

static void add_material(Layout *layout, Quad first, const Finish *finish, const Surface *surface) {
    const Scene *scene = layout->scene;
    const LightGroup *group = surface->group;
    const Vec3 glow = vec3_add(vec3_mul(finish->ambient, scene->ambient_light), finish->emission);
    const Quad texels[MATERIAL_TEXELS] = {
        first, texel_of(scene->preview.unlit ? vec3_all(1) : glow, finish->diffuse),
        texel(greater(finish->phong, 0), finish->phong_size, greater(finish->specular, 0),
              finish_specular_exponent(finish)),
        texel(finish->brilliance, finish->metallic, finish->backlight, finish->film.amount),
        texel(group ? group->number : 0, group ? group->outermost : 0,
              !group || group->has_global_lights, surface->double_illuminate)};
    memcpy(LIST_EXTEND(layout->materials, MATERIAL_TEXELS), texels, sizeof texels);
    bool *features = layout->features;
    features[HAS_PHONG] |= finish->phong > 0;
    features[HAS_SPECULAR] |= finish->specular > 0;
    features[HAS_RARE_FINISH] |= finish->brilliance != 1 || finish->metallic != 0 ||
                                 finish->backlight != 0 || finish->film.amount != 0 ||
                                 surface->double_illuminate;
    features[HAS_FILMS] |= finish->film.amount != 0;
    features[HAS_LIGHT_GROUPS] |= group != NULL;
}

static void add_surface(Layout *layout, const Surface *surface, const Surface *all) {
    static const Finish NONE = {.brilliance = 1};
    const Texture *texture = surface->texture;
    const uint32_t *corners = surface->corners;
    Quad first = {0};
    if (is_painted(surface, all)) {
        first.w = surface->hides_facets ? MATERIAL_RELIEF : MATERIAL_PAINTED;
        if (surface->relief && terrain_water(surface->relief))
            note_water(layout);
        note_finishes(layout, texture);
        uint32_t needs = surface->in_uv ? NEEDS_UV | NEEDS_PATCH : 0;
        needs |= texture ? texture_traits(texture).needs : 0;
        const uint32_t others[] = {surface->inner, corners[0], corners[1], corners[2]};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            note_finishes(layout, all[others[i]].texture);
            needs |= layout->needs[others[i]]; // they were numbered before it
        }
        layout->needs[surface - all] =
            (uint8_t)(needs | NEEDS_PAINT | (surface->relief ? NEEDS_GROUND : 0));
        layout->features[HAS_PAINT] = true;
        layout->features[HAS_UV] |= (needs & NEEDS_UV) != 0;
    } else if (texture) {
        const Pigment *pigment = texture->pigment;
        // It is painted all the same as another's inner side, or as a corner of a blend.
        layout->needs[surface - all] =
            (uint8_t)(pigment_traits(pigment).needs |
                      (pigment_is_plain(pigment) ? 0 : NEEDS_SHADER_PATTERN));
        first = texel_of(pigment->color.rgb,
                         pigment_is_plain(pigment)
                             ? 0
                             : (double)add_pattern(layout, pigment, surface->to_texture));
    } else if (corners[0]) {
        first = texel(corners[0], corners[1], corners[2], MATERIAL_BLEND);
    }
    layout->features[HAS_BLENDS] |= corners[0] != 0;
    add_material(layout, first, texture ? texture->finish : &NONE, surface);
}

// Indices into the tables are stored as floats, which count exactly up to here.
enum { MAX_PATTERN_TEXELS = 1 << 24 };

bool materials_upload(Frame *frame, Failure *failure) {
    const Surface *surfaces = frame->geometry.materials.items;
    Layout layout = {frame->scene, frame->features, .finishes = &frame->finishes,
                     .surface_count = frame->geometry.materials.count};
    frame->needs = layout.needs = ARENA_NEW(&frame->arena, uint8_t, layout.surface_count);
    const Sky *sky = &frame->scene->sky;
    layout.maps.arena = layout.visited.arena = frame->finishes.arena = &frame->arena;
    // Index 0 means no pattern. A shader may read a pattern there all the same, and discard it.
    for (int i = 0; i < 5; i++)
        LIST_PUSH(layout.patterns, (Quad){0});
    for (size_t i = 0; i < layout.surface_count; i++)
        add_surface(&layout, &surfaces[i], surfaces);
    frame->water_finish = layout.water_finish;
    for (size_t i = 0; i < sky->count; i++) // its material has only the top layer
        layout.needs[SKY_MATERIAL] |= (uint8_t)pigment_traits(sky->layers[i]).needs;
    for (size_t i = 0; i < layout.painted_finishes.count; i++)
        add_material(&layout, (Quad){0}, layout.painted_finishes.items[i], &(Surface){0});
    glBindTextureUnit(UNIT_MATERIALS, gl_table(&frame->pool, GL_RGBA32F, layout.materials.items,
                                               layout.materials.count * sizeof(Quad)));
    glBindTextureUnit(UNIT_PATTERNS, gl_table(&frame->pool, GL_RGBA32F, layout.patterns.items,
                                              layout.patterns.count * sizeof(Quad)));
    free(layout.materials.items);
    free(layout.patterns.items);
    free(layout.painted_finishes.items);
    table_free(&layout.maps);
    table_free(&layout.visited);
    return (layout.patterns.count <= MAX_PATTERN_TEXELS &&
            layout.materials.count / MATERIAL_TEXELS <= 1U << MATERIAL_BITS) ||
           fail(failure, STATUS_SCENE, "the scene has more than about three million patterns");
}
