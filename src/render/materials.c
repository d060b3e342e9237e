// Lays the materials and their patterns out as tables, for shaders/material.glsl to read.
#include "render/frame.h"

typedef struct {
    float x, y, z, w;
} Texel;

typedef LIST(Texel) Texels;

typedef struct {
    bool *features;
    Texels materials, patterns;
    Table maps; // where in `patterns` each colour map begins
} Layout;

static Texel texel_of(Vec3 xyz, double w) {
    return (Texel){(float)xyz.x, (float)xyz.y, (float)xyz.z, (float)w};
}

static Texel texel(double x, double y, double z, double w) {
    return texel_of((Vec3){x, y, z}, w);
}

static size_t add_map(Layout *layout, const ColorMap *map) {
    size_t *start = table_record(&layout->maps, map, sizeof *map, sizeof *start);
    if (*start == 0) {
        *start = layout->patterns.count;
        for (const ColorStop *stop = map->stops; stop < map->stops + map->count; stop++) {
            LIST_PUSH(layout->patterns, texel_of(stop->color.rgb, stop->position));
            LIST_PUSH(layout->patterns, texel(stop->color.filter, stop->color.transmit, 0, 0));
        }
    }
    return *start;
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

static size_t add_pattern(Layout *layout, const Pigment *pigment, const Affine *to_pattern) {
    static const Feature NEEDS[] = {[PATTERN_CHECKER] = HAS_CHECKER,
                                    [PATTERN_GRADIENT] = HAS_GRADIENT,
                                    [PATTERN_SLOPE] = HAS_SLOPE};
    const Pattern *pattern = pigment->pattern;
    layout->features[NEEDS[pattern_kind(pattern)]] = true;
    layout->features[HAS_WAVES] |= pattern->wave != WAVE_RAMP;
    const size_t map = add_map(layout, &pigment->colors), start = layout->patterns.count;
    Form forms[3] = {0};
    pattern_forms(pattern, to_pattern, forms);
    for (int i = 0; i < 3; i++)
        LIST_PUSH(layout->patterns, texel_of(forms[i].gradient, forms[i].constant));
    LIST_PUSH(layout->patterns,
              texel(pattern_kind(pattern), (double)map, (double)pigment->colors.count, 0));
    LIST_PUSH(layout->patterns,
              texel(pattern->frequency, pattern->phase, (double)pattern->wave, pattern->exponent));
    return start;
}

static void add_material(Layout *layout, const Surface *surface, const Scene *scene) {
    Texel *texels = LIST_EXTEND(layout->materials, 4);
    if (!surface->texture) {
        layout->features[HAS_BLENDS] |= surface->corners[0] != 0;
        texels[0] = texel(surface->corners[0], surface->corners[1], surface->corners[2],
                          surface->corners[0] ? -1 : 0);
        texels[1] = texels[2] = texels[3] = (Texel){0};
        return;
    }
    const Pigment *pigment = surface->texture->pigment;
    const Finish *finish = surface->texture->finish;
    texels[0] = texel_of(
        pigment->color.rgb,
        surface->to_pattern ? (double)add_pattern(layout, pigment, surface->to_pattern) : 0);
    const Vec3 glow = vec3_add(vec3_mul(finish->ambient, scene->ambient_light), finish->emission);
    texels[1] = texel_of(scene->preview.unlit ? vec3_all(1) : glow, finish->diffuse);
    texels[2] = texel(greater(finish->phong, 0), finish->phong_size, greater(finish->specular, 0),
                      finish_specular_exponent(finish));
    texels[3] =
        texel(finish->brilliance, finish->metallic, finish->backlight, surface->double_illuminate);
    layout->features[HAS_PHONG] |= finish->phong > 0;
    layout->features[HAS_SPECULAR] |= finish->specular > 0;
    layout->features[HAS_RARE_FINISH] |= finish->brilliance != 1 || finish->metallic != 0 ||
                                         finish->backlight != 0 || surface->double_illuminate;
}

// Indices into the tables are stored as floats, which count exactly up to here.
enum { MAX_PATTERN_TEXELS = 1 << 24 };

bool materials_upload(Frame *frame, Failure *failure) {
    Layout layout = {.features = frame->features, .maps.arena = &frame->arena};
    // Index 0 means no pattern. A shader may read a pattern there all the same, and discard it.
    for (int i = 0; i < 5; i++)
        LIST_PUSH(layout.patterns, (Texel){0});
    for (size_t i = 0; i < frame->geometry.materials.count; i++)
        add_material(&layout, &frame->geometry.materials.items[i], frame->scene);
    glBindTextureUnit(UNIT_MATERIALS, gl_table(&frame->pool, GL_RGBA32F, layout.materials.items,
                                               layout.materials.count * sizeof(Texel)));
    glBindTextureUnit(UNIT_PATTERNS, gl_table(&frame->pool, GL_RGBA32F, layout.patterns.items,
                                              layout.patterns.count * sizeof(Texel)));
    free(layout.materials.items);
    free(layout.patterns.items);
    table_free(&layout.maps);
    return layout.patterns.count <= MAX_PATTERN_TEXELS ||
           fail(failure, STATUS_SCENE, "the scene has more than about three million patterns");
}
