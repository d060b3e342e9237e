// From a scene to pixels. This is all that the rest of rmrender sees of the renderer.
#pragma once

#include "base/stats.h"
#include "image/image.h"
#include "scene/scene.h"

// Pixels from `left` and `top` up to, but not including, `right` and `bottom`.
typedef struct {
    int left, top, right, bottom;
} Region;

typedef struct {
    int width, height;
    Region region; // all that is drawn; the rest is black
    int depth;     // bits a sample: 8 or 16
    double gamma;  // of the samples: an exponent, or GAMMA_SRGB
    bool antialias, alpha;
    double contrast;  // between pixels, summed over the primaries, above which a pattern is
                      // anti-aliased
    bool timed;       // wait for each stage, so that the stats are true to it; that costs a little
    bool more_frames; // it is worth keeping shadows for the next
    // Optional. Gives the scene that is sure to be drawn next with these options, or null if there
    // is none yet. Its geometry is then made while OpenGL finishes this one.
    const Scene *(*next_scene)(void *context);
    void *context;
} RenderOptions;

// An OpenGL context, and what is kept in it between frames. It belongs to the thread that opened
// it.
typedef struct Renderer Renderer;

// Call before any thread starts.
void renderer_prepare(void);
Renderer *renderer_open(Failure *failure);
void renderer_close(Renderer *renderer);
// The OpenGL device and version, in words.
const char *renderer_device(const Renderer *renderer);

// Optional. Does the part of renderer_draw that needs no scene, while there is none yet.
void renderer_expect(Renderer *renderer, const RenderOptions *options);

// Makes an RGBA picture with straight alpha, which does not depend on what was drawn before it. The
// caller frees its samples, whatever the result.
bool renderer_draw(Renderer *renderer, const Scene *scene, const RenderOptions *options,
                   Image *image, Stats *stats, Failure *failure);
