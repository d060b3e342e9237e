// Places on a relief, evenly but not regularly spread. Each is fixed in the world by the seed
// alone: the density and the limits only choose among them.
#pragma once

#include "shapes/footing.h"

enum { SOWING_MOST_PLOTS = 1000 * 1000, SOWING_MOST_TRIALS = 32 * 1000 * 1000 };

// All is in the space that the relief lies in. It must be upright there.
typedef struct {
    Footing footing;
    const Pattern *pattern; // the share of places that are kept; may be null
    Range x, z;             // finite
    Range altitude, slope;  // the second in degrees
    double density, count;  // one of them is 0
    uint64_t seed;
} SowingRules;

typedef struct {
    double x, z;
    float y;
    float rank;      // from 0 to 1; those below any value are evenly spread too
    uint32_t luck;   // random bits
    int16_t tilt[2]; // the x and z of the ground's unit normal, in INT16_MAXths
} Plot;

// The plots in one square.
typedef struct {
    Bounds bounds;
    const Plot *plots;
    size_t count;
} Bed;

typedef struct {
    Bounds bounds;
    const Bed *beds;
    size_t bed_count, plot_count;
    double density; // where nothing thins them
} Sowing;

typedef enum {
    SOWN, // if the land has no room for the count, with fewer
    SOWN_TOO_MANY,
    SOWN_TOO_DENSE, // there would be more than SOWING_MOST_TRIALS places to try
} SowingResult;

// On failure, the sowing has only a plot count, which is an estimate.
SowingResult sowing_make(Sowing *sowing, const SowingRules *rules, Arena *arena);
Digest sowing_digest(const SowingRules *rules);

static inline Vec3 plot_position(const Plot *plot) {
    return (Vec3){plot->x, plot->y, plot->z};
}
