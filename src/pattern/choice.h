// Shares a run of spots out among the entries of a design's map.
#pragma once

#include "pattern/design.h"

// One entry, and those of the spots at which it has a share.
typedef struct {
    const void *part;
    Spots spots;         // in the design's own space
    size_t indices[RUN]; // of each in the whole run
    double shares[RUN];
} Choice;

// The design must have a map. Go on until there are no more choices, which frees them:
//     for (Choice *choice = choice_first(design, spots); choice; choice = choice_next(choice))
Choice *choice_first(const Design *design, const Spots *spots);
Choice *choice_next(Choice *choice);
