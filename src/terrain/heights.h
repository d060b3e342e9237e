// Grids of heights.
#pragma once

#include "base/digest.h"
#include "pattern/pattern.h"

typedef struct {
    int columns, rows;   // at least two of each
    const float *values; // from 0 to 1, in rows of rising z
    Range span;
    Digest digest;
} Heights;
