// Whether a cell of the polygoniser's octree must be split.
#pragma once

#include "shapes/octree.h"
#include "shapes/quadratic_fit.h"

// A cell's rank is the logarithm to base 2 of its size in tolerances, rounded down. Sizes count as
// a little less than they are, since containers and tolerances are often both powers of two.
enum {
    RANKS = 64,
    LAST_AREA_RANK = 3,  // its children are about a pixel, and noise must end there
    LAST_CREASE_RANK = 2 // lines cost less, and a ragged one shows
};

// A child of a branch, which may become one itself.
typedef struct {
    Cell cell;
    uint32_t parent;
    uint8_t child, rank;
    bool is_suspect;
} Bud;

// What the samples of a branch say of its children.
typedef struct {
    const Octree *octree;
    const Branch *branch;
    QuadraticFit fit;
    Vec3 sides;    // a child's in the fit's units: 1, or 2 where the branch is too flat to halve
    Vec3 per_unit; // from the fit's gradients to those in space
} Evidence;

typedef enum {
    VERDICT_DONE,
    VERDICT_ROUGH, // it is small enough, but a thin part may have slipped through it
    VERDICT_SPLIT,
} Verdict;

// `is_suspect` is the parent's. Sets the rank and the suspicion of a bud that is to be split.
Verdict verdict_on_child(const Evidence *evidence, bool is_suspect, Bud *bud);
