// What rays meet between and beyond the objects: fog, sky_sphere and background.
#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/report.h"

const Fog *fog_read(Items *items) {
    static const Property PROPERTIES[] = {
        {KW_distance, PROPERTY_FLOAT, offsetof(Fog, distance)},
        {KW_fog_offset, PROPERTY_FLOAT, offsetof(Fog, offset)},
        {KW_fog_alt, PROPERTY_FLOAT, offsetof(Fog, altitude)},
        {KW_up, PROPERTY_VECTOR, offsetof(Fog, up)},
        {KW_turbulence, PROPERTY_VECTOR, offsetof(Fog, turbulence)},
        {KW_lambda, PROPERTY_FLOAT, offsetof(Fog, octaves.lambda)},
        {KW_omega, PROPERTY_FLOAT, offsetof(Fog, octaves.omega)},
        {KW_turb_depth, PROPERTY_FLOAT, offsetof(Fog, turbulence_depth)},
        {0},
    };
    static const Fog INITIAL = {.up = {0, 1, 0}, .turbulence_depth = 0.5, .octaves = {2, 0.5, 6}};
    const Fog *declared = items_declared(items, KW_fog);
    Fog *fog = ARENA_COPY(items->in->scene->arena, *(declared ? declared : &INITIAL));
    while (!items_done(items)) {
        Affine transform;
        if (items_at(items, VALUE_FLOAT)) // as version 1 gave it
            fog->distance = items_float(items);
        else if (items_at_number(items))
            fog->color = items_color(items);
        else if (items_accept(items, KW_fog_type))
            fog->ground = items_integer(items, 1, 2) == 2;
        else if (items_accept(items, KW_octaves))
            fog->octaves.count = (int)clamp(items_float(items), 1, 10);
        else if (items_transform(items, &transform))
            fog->up = affine_direction(&transform, fog->up);
        else if (!items_property(items, PROPERTIES, fog))
            items_reject(items);
    }
    fog->up = vec3_unit(fog->up);
    return fog;
}

const Sky *sky_read(Items *items) {
    Interpreter *in = items->in;
    const Sky *declared = items_declared(items, KW_sky_sphere);
    Sky sky = declared ? *declared : (Sky){.emission = {1, 1, 1}};
    const Pigment **layers =
        ARENA_NEW(in->scene->arena, const Pigment *, sky.count + items->block->block.count);
    for (size_t i = 0; i < sky.count; i++)
        layers[i] = sky.layers[i];
    sky.layers = layers;

    // A transform turns the whole sky, wherever in the block it stands.
    Affine whole = AFFINE_IDENTITY;
    while (!items_done(items)) {
        Affine transform;
        Items inner;
        if (items_block(items, KW_pigment, &inner))
            layers[sky.count++] = pigment_read(&inner, in->settings.default_texture->pigment);
        else if (items_accept(items, KW_emission))
            sky.emission = items_color(items).rgb;
        else if (items_transform(items, &transform))
            whole = affine_then(&whole, &transform);
        else
            items_reject(items);
    }
    for (size_t i = 0; i < sky.count; i++) {
        const PatternType *type = layers[i]->design ? layers[i]->design->pattern.type : NULL;
        if (type && type->needs_site)
            report_error(in, items->block->where,
                         "a sky_sphere cannot use %s, which needs a surface", type->name);
        layers[i] = pigment_transform(in, layers[i], &whole);
    }
    return ARENA_COPY(in->scene->arena, sky);
}

void background_read(Items *items) {
    items->in->scene->background = items_color(items);
    items_finish(items);
}
