// From a scene to pixels. This is all that the rest of rmrender sees of the renderer.
#pragma once

#include "base/stats.h"
#include "image/image.h"
#include "scene/scene.h"

typedef struct {
    int width, height;
    int depth; // bits a sample: 8 or 16
    bool antialias, alpha;
} RenderOptions;

// An OpenGL context, and the programs built in it. It belongs to the thread that opened it.
typedef struct Renderer Renderer;

// Call before any thread starts.
void renderer_prepare(void);
Renderer *renderer_open(Failure *failure);
void renderer_close(Renderer *renderer);
// The OpenGL device and version, in words.
const char *renderer_device(const Renderer *renderer);

// Makes an RGBA picture in sRGB, with straight alpha. The caller frees its samples, whatever the
// result. `stats` may be null; with it, each stage is waited for, which costs a little time.
bool renderer_draw(Renderer *renderer, const Scene *scene, const RenderOptions *options,
                   Image *image, Stats *stats, Failure *failure);
