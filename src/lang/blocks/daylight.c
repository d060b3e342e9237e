#include "lang/blocks/daylight.h"

#include "lang/report.h"

// Shaders work in floats, which these keep finite.
static const double LEAST_LENGTH = 1e-3, MOST_LENGTH = 1e9, MOST_LIGHT = 1000;

static const Atmosphere INITIAL = {
    .sun = {.elevation = 28, .azimuth = 105, .color = {1, 1, 1}, .size = 1},
    .haze = {.distance = 36000, .color = {1, 1, 1}, .altitude = 1000},
    .clouds = {.coverage = 0.3, .altitude = 1800, .size = 1500, .color = {1, 1, 1}},
    .exposure = 1,
    .stars = 1,
    .moon = 1,
};

// A keyword that sets a number within limits. A table of these ends with a zeroed one.
typedef struct {
    Keyword keyword;
    double *number;
    double least, most;
} Setting;

static void check_terms(const Items *items, Position where, Vec3 v, double least, double most) {
    items_check(items, where, v.x, least, most);
    items_check(items, where, v.y, least, most);
    items_check(items, where, v.z, least, most);
}

static bool read_setting(Items *items, const Setting *setting) {
    while (setting->number && !items_accept(items, setting->keyword))
        setting++;
    if (!setting->number)
        return false;
    *setting->number = items_within(items, setting->least, setting->most);
    return true;
}

// Takes the next item, which must be one of the settings or a colour.
static void read_item(Items *items, const Setting *settings, Vec3 *color) {
    const Position where = items_where(items);
    if (items_at(items, VALUE_COLOR)) {
        *color = items_color(items).rgb;
        check_terms(items, where, *color, 0, MOST_LIGHT);
    } else if (!read_setting(items, settings)) {
        items_reject(items);
    }
}

static void read_direction(Items *items, Sun *sun) {
    const Position where = items_where(items);
    const Vec3 towards = items_vector(items);
    if (vec3_is_zero(towards))
        report_error(items->in, where, "the direction of the sun cannot be zero");
    sun->elevation = atan2(towards.y, hypot(towards.x, towards.z)) / radians(1);
    sun->azimuth = atan2(towards.x, towards.z) / radians(1);
}

static void read_sun(Items *items, Sun *sun) {
    const Setting settings[] = {{KW_elevation, &sun->elevation, -INFINITY, INFINITY},
                                {KW_azimuth, &sun->azimuth, -INFINITY, INFINITY},
                                {KW_size, &sun->size, 0, 45},
                                {0}};
    while (!items_done(items)) {
        if (items_at(items, VALUE_VECTOR))
            read_direction(items, sun);
        else
            read_item(items, settings, &sun->color);
    }
}

static void read_haze(Items *items, Haze *haze) {
    const Setting settings[] = {{KW_distance, &haze->distance, LEAST_LENGTH, MOST_LENGTH},
                                {KW_altitude, &haze->altitude, LEAST_LENGTH, MOST_LENGTH},
                                {KW_level, &haze->level, -MOST_LENGTH, MOST_LENGTH},
                                {0}};
    while (!items_done(items))
        read_item(items, settings, &haze->color);
}

static void read_drift(Items *items, Vec3 *offset) {
    const Position where = items_where(items);
    *offset = vec3_add(*offset, items_vector(items));
    check_terms(items, where, *offset, -MOST_LENGTH, MOST_LENGTH);
}

static void read_clouds(Items *items, Clouds *clouds) {
    const Setting settings[] = {{KW_coverage, &clouds->coverage, 0, 1},
                                {KW_altitude, &clouds->altitude, -MOST_LENGTH, MOST_LENGTH},
                                {KW_size, &clouds->size, LEAST_LENGTH, MOST_LENGTH},
                                {KW_thickness, &clouds->thickness, LEAST_LENGTH, MOST_LENGTH},
                                {0}};
    while (!items_done(items)) {
        if (items_accept(items, KW_translate))
            read_drift(items, &clouds->offset);
        else if (items_accept(items, KW_seed))
            clouds->seed = items_integer(items, INT32_MIN, INT32_MAX);
        else
            read_item(items, settings, &clouds->color);
    }
}

const Atmosphere *daylight_read(Items *items) {
    const Atmosphere *declared = items_declared(items, KW_atmosphere);
    Atmosphere *atmosphere = ARENA_COPY(items->in->scene->arena, *(declared ? declared : &INITIAL));
    const Setting settings[] = {{KW_haze, &atmosphere->haze.distance, LEAST_LENGTH, MOST_LENGTH},
                                {KW_clouds, &atmosphere->clouds.coverage, 0, 1},
                                {KW_exposure, &atmosphere->exposure, 0, MOST_LIGHT},
                                {KW_stars, &atmosphere->stars, 0, MOST_LIGHT},
                                {KW_moon, &atmosphere->moon, 0, MOST_LIGHT},
                                {0}};
    while (!items_done(items)) {
        Items inner;
        if (items_block(items, KW_sun, &inner))
            read_sun(&inner, &atmosphere->sun);
        else if (items_block(items, KW_haze, &inner))
            read_haze(&inner, &atmosphere->haze);
        else if (items_block(items, KW_clouds, &inner))
            read_clouds(&inner, &atmosphere->clouds);
        else if (items_accept(items, KW_sun))
            read_direction(items, &atmosphere->sun);
        else if (!read_setting(items, settings))
            items_reject(items);
    }
    return atmosphere;
}

void daylight_place(Interpreter *in, const Atmosphere *atmosphere, Position where) {
    Scene *scene = in->scene;
    if (in->settings.has_gamma && scene->gamma != 1)
        report_error(in, where, "an atmosphere needs linear light, which is assumed_gamma 1");
    in->settings.has_gamma = true;
    scene->gamma = 1;
    scene->ambient_light = vec3_all(0); // the sky's light takes its place

    if (!scene->atmosphere) {
        LIST_PUSH(scene->nodes, NULL);
        memmove(scene->nodes.items + 1, scene->nodes.items,
                (scene->nodes.count - 1) * sizeof(const Node *));
    }
    scene->atmosphere = atmosphere;
    const Light light = sun_light(&atmosphere->sun);
    const Node sun = {.light = ARENA_COPY(scene->arena, light), .leaves = 1};
    scene->nodes.items[0] = ARENA_COPY(scene->arena, sun);
}
