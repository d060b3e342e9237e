// Cuts from one leaf's triangles what the rest of its solid takes away.
#pragma once

#include "mesh/condition.h"
#include "mesh/patchwork.h"

// The fates of parts combine by `|`.
typedef enum { FATE_NONE, FATE_DROPPED, FATE_KEPT, FATE_MIXED } Fate;

// Fills `work` with what meets the condition, in the solid's space and facing out of it. The
// condition is the whole of `terms`.
Fate carve(Patchwork *work, const Part *leaf, const SortedMesh *source, Terms *terms,
           const Detail *detail);
