// Reading what is particular to each type of pattern.
#pragma once

#include "lang/items.h"

// Takes a modifier that only the pattern's type has, such as a brick's mortar, if that is next.
bool pattern_read_detail(Items *items, Pattern *pattern);
