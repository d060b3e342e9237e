// Reading turbulence and warps.
#pragma once

#include "lang/items.h"

// Takes a warp block, or turbulence or one of its settings, if that is next.
bool warp_read_modifier(Items *items, Pattern *pattern);
