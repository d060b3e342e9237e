#include "scene/atmosphere.h"

// Nothing behind a parallel light casts a shadow, so it stands beyond any land.
static const double LIGHT_DISTANCE = 1e9;
// The sine of the light's least elevation. It never shines up through the land or the sea.
static const double LOWEST_LIGHT = 0.012;

Vec3 sun_direction(const Sun *sun) {
    const double up = radians(fmod(sun->elevation, 360)), around = radians(fmod(sun->azimuth, 360));
    return (Vec3){cos(up) * sin(around), sin(up), cos(up) * cos(around)};
}

double sun_height(const Sun *sun) {
    return asin(sun_direction(sun).y) / radians(1);
}

Vec3 sun_or_moon(const Sun *sun) {
    return vec3_scale(sun_direction(sun), sun_height(sun) < MOONRISE ? -1 : 1);
}

Light sun_light(const Sun *sun) {
    Vec3 towards = sun_or_moon(sun);
    towards.y = hypot(greater(towards.y, 0), LOWEST_LIGHT);
    return (Light){.location = vec3_scale(towards, LIGHT_DISTANCE),
                   .color = vec3_all(1),
                   .parallel = true,
                   .angular_size = radians(sun->size),
                   .area.counts = {1, 1}};
}
