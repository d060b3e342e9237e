// Normals, in the language's sense: ways of bending a surface's normal without moving the surface.
#pragma once

#include "pattern/design.h"

typedef struct {
    const Design *design; // may be null
    ColorMap slopes;      // may have no stops; the red of each is a height, and the green a slope
    double amount;
    double accuracy;      // how far apart a pattern is sampled, to find its slope
    int64_t scales_bumps; // a smaller pattern has lower bumps, and so the same slopes
} Normal;

// Takes null, for none.
static inline bool normal_bends(const Normal *normal) {
    return normal && design_varies(normal->design) && (normal->amount != 0 || normal->design->map);
}

// Bends the normals of the spots' sites, and gives unit vectors in the scene's coordinates.
void normal_bend(const Normal *normal, const Spots *spots, Vec3s *bent);

Digest normal_digest(Digest digest, const Normal *normal);
