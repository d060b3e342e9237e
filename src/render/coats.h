// What a texture comes to at one spot. Maps and layers can mix several finishes and normals there,
// so the answer is a few coats, each of which is lit by itself, and whose light is summed.
#pragma once

#include "scene/scene.h"

// Each colour has been multiplied by the coat's share, and by what the layers above let through.
typedef struct {
    Vec3 color;       // that it scatters
    Vec3 gloss, tint; // of its highlights: as they are, and as they are on a metal
    Vec3 normal;
    const Finish *finish;
    double film, grain; // the thickness of its film there, and how much crand darkens it
} Coat;

enum { MAX_COATS = 24 };

// Start from a zero count.
typedef struct {
    size_t count;
    Coat items[MAX_COATS];
} Coats;

// Where the coats of one spot go, and how much of each primary reaches its texture.
typedef struct {
    Coats *coats;
    Vec3 share;
} Stroke;

// Adds to each stroke's coats, and leaves as its share what gets through. The spots must have
// sites.
void coats_add(const Texture *texture, const Spots *spots, Stroke *strokes, const Scene *scene);

// What lies beyond all objects: its light, and in `transmit`, its transparency.
void coats_of_sky(const Scene *scene, const Spots *spots, Color background, Color *colors);
