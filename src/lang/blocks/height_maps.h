// Reading grids of heights, for height_field and for a terrain to amplify. They last as long as the
// scene. In every source, the first row is the far side.
#pragma once

#include "lang/items.h"
#include "terrain/heights.h"

// Takes a picture's file or function.
const Heights *height_map_of_picture(Items *items);
// Takes that, or `raw` with its file, or an array.
const Heights *height_map_read(Items *items);
