#include "lang/blocks/cover.h"

#include "lang/report.h"

// NaN stands for what has not been given.
Terrain cover_initial(void) {
    return (Terrain){.cover = {.rock = {0.27, 0.235, 0.2},
                               .grass = {0.12, 0.19, 0.045},
                               .sand = {0.72, 0.6, 0.4},
                               .snow = {1.25, 1.27, 1.32},
                               .grass_line = NAN,
                               .snow_line = NAN},
                     .water = {-INFINITY, {0.004, 0.035, 0.075}, NAN, NAN, 0.12, 0}};
}

static void read_cover(Items *items, Cover *cover) {
    static const Property PROPERTIES[] = {
        {KW_rock, PROPERTY_RGB, offsetof(Cover, rock)},
        {KW_grass, PROPERTY_RGB, offsetof(Cover, grass)},
        {KW_sand, PROPERTY_RGB, offsetof(Cover, sand)},
        {KW_snow, PROPERTY_RGB, offsetof(Cover, snow)},
        {KW_grass_line, PROPERTY_FLOAT, offsetof(Cover, grass_line)},
        {KW_snow_line, PROPERTY_FLOAT, offsetof(Cover, snow_line)},
        {0},
    };
    while (items_property(items, PROPERTIES, cover))
        continue;
    items_finish(items);
}

static void read_water(Items *items, Water *water) {
    while (!items_done(items)) {
        if (items_at(items, VALUE_COLOR))
            water->color = items_color(items).rgb;
        else if (items_accept(items, KW_clarity))
            water->clarity = items_within(items, 1e-9, 1e9);
        else if (items_accept(items, KW_wavelength))
            water->wavelength = items_within(items, 1e-9, 1e9);
        else if (items_accept(items, KW_level))
            water->level = items_within(items, -1e9, 1e9);
        else if (items_accept(items, KW_waves))
            water->steepness = items_within(items, 0, 10);
        else if (items_accept(items, KW_phase))
            water->phase = items_within(items, -1e6, 1e6);
        else
            items_reject(items);
    }
    if (isinf(water->level))
        report_error(items->in, items->block->where, "water needs a level");
}

bool cover_modifier(Items *items, Terrain *terrain) {
    Items inner;
    if (items_block(items, KW_cover, &inner))
        read_cover(&inner, &terrain->cover);
    else if (items_block(items, KW_water, &inner))
        read_water(&inner, &terrain->water);
    else if (items_accept(items, KW_tolerance))
        terrain->tolerance = items_within(items, 0.05, 100);
    else
        return false;
    return true;
}

static void settle(double *value, double otherwise) {
    *value = isnan(*value) ? otherwise : *value;
}

void cover_attach(Interpreter *in, Node *node, Terrain terrain) {
    const double top = terrain.land->size.y, shore = greater(terrain.water.level, 0);
    settle(&terrain.cover.snow_line, lerp(shore, top, 0.66));
    settle(&terrain.cover.grass_line, lerp(shore, terrain.cover.snow_line, 0.72));
    settle(&terrain.water.clarity, top / 100);
    settle(&terrain.water.wavelength, top / 200);
    node->shape = (Shape){.type = &SHAPE_TERRAIN,
                          .parameters = ARENA_COPY(in->scene->arena, terrain),
                          .digest = digest_number(terrain.land->digest, terrain.tolerance)};
}
