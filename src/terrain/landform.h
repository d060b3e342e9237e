// A recipe's layers, shaped and blended: the land before it is eroded, down to its grid's spacing.
#pragma once

#include "terrain/grid.h"
#include "terrain/recipe.h"

typedef struct Landform Landform;

// The grid of a layer that subdivides, with heights from about 0 to 1.
const Grid *landform_subdivide(const Generator *generator, Tile tile, Arena *arena);

// `grids` has one for each layer that subdivides. They, the maps and the patterns must outlast it.
const Landform *landform_new(const LandRecipe *recipe, Tile tile, const Grid *const *grids,
                             Arena *arena);

// Unless the recipe is direct, only the heights are of use.
void landform_sample(const Landform *landform, const Places *places, Elevations *elevations);
// Of a direct recipe.
Range landform_span(const Landform *landform);

const Grid *landform_to_grid(const Landform *landform, Arena *arena);
