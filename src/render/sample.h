// Hits that have been fetched from OpenGL, and what textures make of them.
#pragma once

#include "base/table.h"
#include "mesh/geometry.h"
#include "render/coats.h"

enum { MAX_SAMPLES = 4 };

// A pixel or a sample, laid out as shaders/survey.frag writes it.
typedef struct {
    float depth;
    int16_t normal[3];
    uint16_t is_split; // it is a pixel's first sample, and the others are on other surfaces
    uint32_t material; // 0 if it needs no paint
} Hit;

static inline void hit_set_normal(Hit *hit, Float3 unit) {
    hit->normal[0] = (int16_t)(unit.x * INT16_MAX);
    hit->normal[1] = (int16_t)(unit.y * INT16_MAX);
    hit->normal[2] = (int16_t)(unit.z * INT16_MAX);
}

typedef struct {
    float uv[2], weights[2];
} HitExtras;

// What a mesh without texture coordinates, or any other shape, gives for them.
#define NO_UV 1e30F

// The extras are null if the scene needs none.
typedef struct {
    Hit *items;
    HitExtras *extras;
} Hits;

typedef struct {
    int top, rows;  // in the tile, with a row of the neighbouring band on either side,
    int first, end; // and the rows among those that are its own
    Hits pixels;    // rows x width
    Hits samples;   // MAX_SAMPLES for each pixel of its own that is split, in order
} Band;

// Within a band.
typedef struct {
    int x, row;
} Pixel;

// The camera's rays, from (x, y, 1) in a tile's pixels.
typedef struct {
    Affine origins, directions;
} Rays;

// All that painting a tile depends on, but for its hits.
typedef struct {
    const Scene *scene;
    const Geometry *geometry;
    const Table *finishes; // as paint_add takes them
    const uint8_t *needs;  // of each material, as Traits has them
    Color background;      // as coats_of_sky takes it
    bool is_rich;
    double contrast;
    PixelSize pixel;

    Rays rays;
    double near;  // as shaders/hits.glsl has it; 0 for parallel rays
    bool refines; // patterns are anti-aliased
    const vec2 *sample_positions;
    int width;
} Easel;

typedef struct {
    Vec3 position; // in the geometry's space
    Site site;
    double steps; // along its ray
    double doubt;
    uint32_t material;
    bool is_sky, is_inside;
    const HitExtras *extras; // may be null
    Patch patch;             // not set unless its material needs it, or it is asked for

    // For the caller to set.
    double share;
    Coats *coats;
} Sample;

// From one of the band's hits, whose place within its pixel is `offset`.
void sample_find(Sample *sample, const Easel *easel, const Band *band, Pixel pixel, Hits hits,
                 size_t index, const float offset[2]);
void sample_find_patch(Sample *sample, const Easel *easel, const Band *band, Pixel pixel);
// Moves it by so many of its patch's sides, and halves those.
void sample_narrow(Sample *sample, double right, double down);

// Adds a share of each sample's texture to its coats. There are RUN of them at most, and the more
// of those have one material, the less each costs.
void samples_add_coats(const Sample *samples, size_t count, const Easel *easel);
