// Finds the true ground under the hits on reliefs, whose meshes are coarse, and paints what a
// terrain has of its own: its cover and its water.
#pragma once

#include "render/paint.h"
#include "render/sample.h"

// Beside the needs that Traits has.
enum { NEEDS_SHADER_PATTERN = 1 << 5, NEEDS_GROUND = 1 << 6, NEEDS_PAINT = 1 << 7 };

// What is known of a hit whose material NEEDS_GROUND.
typedef struct {
    PaintTexel coat; // of the cover and the water; its w is 0 if there is neither
    float bare;      // the share of its texture that is still to be painted
    float mirror;    // and that of the sky, if no shader will add that
    float openness, altitude, flow, sediment;
    Float3 cover;
} Dressing;

typedef struct {
    Dressing *pixels, *samples; // laid out as a band's hits are
} Dressings;

// The finishes that water's coats have.
const Finish *ground_water_finish(const Scene *scene);
extern const Finish GROUND_MIRRORED_SKY;

// For one row, whose first split pixel has the samples from `first_sample` on. It also gives their
// hits the ground's normal.
void ground_dress_row(const Easel *easel, const Band *band, int row, size_t first_sample,
                      Dressings dressings);

// Readies a run of samples for samples_add_coats, but for those whose dressing is null. Each gets a
// setting, which is kept in `settings`, and keeps only the share of its texture that shows; and the
// sky that it mirrors is added to its coats.
void ground_dress_samples(const Dressing *const *dressings, Sample *samples, size_t count,
                          TerrainSetting *settings, const Easel *easel);
