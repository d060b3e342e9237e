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

// Adds a share of the texture. The spot must have a site.
void coats_add(Coats *coats, const Texture *texture, const Spot *spot, double share,
               const Scene *scene);

// What lies beyond all objects: its light, and in `transmit`, its transparency.
Color coats_of_sky(const Scene *scene, const Spot *spot, Color background);
