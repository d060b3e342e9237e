// What rays meet between and beyond the objects: fog, sky_sphere and background.
#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/report.h"

const FogSetup *fog_read(Items *items) {
    static const Property PROPERTIES[] = {
        {KW_distance, PROPERTY_FLOAT, offsetof(Fog, distance)},
        {KW_fog_offset, PROPERTY_FLOAT, offsetof(Fog, offset)},
        {KW_fog_alt, PROPERTY_FLOAT, offsetof(Fog, altitude)},
        {KW_up, PROPERTY_VECTOR, offsetof(Fog, up)},
        // These shape turbulence.
        {KW_lambda, PROPERTY_INERT, 0},
        {KW_octaves, PROPERTY_INERT, 0},
        {KW_omega, PROPERTY_INERT, 0},
        {KW_turb_depth, PROPERTY_INERT, 0},
        {0},
    };
    const FogSetup *declared = items_declared(items, KW_fog);
    FogSetup setup = declared ? *declared : (FogSetup){.fog.up = {0, 1, 0}};
    Fog *fog = &setup.fog;
    while (!items_done(items)) {
        Affine transform;
        const Position where = items_where(items);
        if (items_at(items, VALUE_FLOAT)) // as version 1 gave it
            fog->distance = items_float(items);
        else if (items_at_number(items))
            fog->color = items_color(items);
        else if (items_accept(items, KW_fog_type))
            fog->ground = items_integer(items, 1, 2) == 2;
        else if (items_accept(items, KW_turbulence))
            setup.unbuilt =
                (Unbuilt){vec3_is_zero(items_vector(items)) ? NULL : "turbulence in fog", where};
        else if (items_transform(items, &transform))
            fog->up = affine_direction(&transform, fog->up);
        else if (!items_property(items, PROPERTIES, fog))
            items_reject(items);
    }
    fog->up = vec3_unit(fog->up);
    return ARENA_COPY(items->in->scene->arena, setup);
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
        if (!pigment_is_plain(layers[i]) && layers[i]->pattern->type->needs_site)
            report_error(in, items->block->where,
                         "a sky_sphere cannot use slope, which needs a surface");
        layers[i] = pigment_transform(in, layers[i], &whole);
    }
    return ARENA_COPY(in->scene->arena, sky);
}

void background_read(Items *items) {
    items->in->scene->background = items_color(items);
    items_finish(items);
}
