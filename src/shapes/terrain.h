// The parameters of a terrain: its land, and what lies on that.
#pragma once

#include "shapes/shape.h"
#include "terrain/land.h"

// What a terrain with no texture is made of. Lines are heights.
typedef struct {
    Vec3 rock, grass, sand, snow;
    double grass_line, snow_line;
} Cover;

typedef struct {
    double level;   // -INFINITY if there is none
    Vec3 color;     // where it is deep
    double clarity; // the depth through which about a third of the bed shows
    double wavelength, steepness, phase;
} Water;

typedef struct {
    const Land *land;
    Cover cover;
    Water water;
    double tolerance; // as a Relief has it
} Terrain;

// Null unless the shape is a terrain.
static inline const Land *land_in(const Shape *shape) {
    return shape->type == &SHAPE_TERRAIN ? ((const Terrain *)shape->parameters)->land : NULL;
}

// Null unless the shape is a terrain that has some.
static inline const Water *terrain_water(const Shape *shape) {
    const Terrain *terrain = shape->parameters;
    return shape->type == &SHAPE_TERRAIN && !isinf(terrain->water.level) ? &terrain->water : NULL;
}

// Whether the shape is a terrain, and the texture, which may be null, leaves it bare.
static inline bool terrain_shows_cover(const Shape *shape, const Texture *texture) {
    return shape->type == &SHAPE_TERRAIN && texture && !texture->design &&
           pigment_is_plain(texture->pigment) && texture->pigment->is_unset;
}
