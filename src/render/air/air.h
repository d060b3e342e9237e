// The light of a clear sky over a round Earth, from scattering by molecules and dust and absorption
// by ozone: Hillaire, "A scalable and production ready sky and atmosphere rendering technique",
// 2020. Lengths are in metres, and the sun's irradiance above the air is 1.
#pragma once

#include "base/vector.h"

// What a metre of air at sea level scatters, and the height over which it thins by a factor of e.
static const Vec3 AIR_SCATTERING = {5.8e-6, 13.5e-6, 33.1e-6};
static const double AIR_HEIGHT = 8000;

// Tables that hold for any sun. Release with free().
typedef struct Air Air;
Air *air_new(void);

// The share of the sun's light that reaches that height, when `sine` is that of its elevation.
Vec3 air_sunlight(const Air *air, double height, double sine);

enum { SKY_COLUMNS = 24, SKY_ROWS = 32 };

// The radiance of the upper half of the sky, which is the same to either side of the sun.
typedef struct {
    Vec3 light[SKY_ROWS][SKY_COLUMNS];
} SkyLight;

// The sine of a row's elevation. Rows crowd towards the horizon.
static inline double sky_row_sine(double row) {
    return row * row / ((SKY_ROWS - 1) * (SKY_ROWS - 1));
}

// The cosine of a column's azimuth from the sun. Columns crowd towards it.
static inline double sky_column_cosine(double column) {
    return 1 - 2 * column * column / ((SKY_COLUMNS - 1) * (SKY_COLUMNS - 1));
}

void air_light_sky(const Air *air, double sun_sine, SkyLight *sky);
