// Reading df3 files.
#pragma once

#include "lang/items.h"
#include "pattern/patterns/types.h"

// Takes the file's name. The voxels last as long as the scene.
const Voxels *voxels_read(Items *items);
