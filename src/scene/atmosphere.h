// Daylight: a sun, the sky and the haze that it lights, and a layer of clouds. Up is +y.
#pragma once

#include <stdint.h>

#include "scene/light.h"

typedef struct {
    double elevation, azimuth; // in degrees; an azimuth of 0 is +z, and 90 is +x
    Vec3 color;                // above the air
    double size;               // of its disc, in degrees
} Sun;

// It is even below `level`, and thins by a factor of e with each `altitude` above that.
typedef struct {
    double distance; // at which a third of green light gets through, where it is even
    Vec3 color;
    double altitude, level;
} Haze;

typedef struct {
    double coverage;
    double altitude, thickness; // of their bases, and from there to the highest tops
    double size;                // about how wide one is
    Vec3 offset, color;
    int32_t seed;
} Clouds;

typedef struct {
    Sun sun;
    Haze haze;
    Clouds clouds;
    double exposure, stars, moon;
} Atmosphere;

// The moon is full, and so stands opposite the sun. It becomes the light that casts shadows when
// the sun is at this elevation, where neither gives any.
static const double MOONRISE = -1.5;

// A unit vector towards it.
Vec3 sun_direction(const Sun *sun);
// In degrees from -90 to 90, however many turns its elevation has made.
double sun_height(const Sun *sun);
// Towards whichever of the two is up.
Vec3 sun_or_moon(const Sun *sun);
// The parallel light of the sun or the moon. It is white: the air gives it its colour.
Light sun_light(const Sun *sun);
