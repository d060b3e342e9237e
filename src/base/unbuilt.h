// A scene may declare things that rmrender cannot draw, as the stock includes do, so long as it
// does not use them. This mark travels with such a thing, and becomes an error where it is used.
#pragma once

#include <stddef.h>

typedef struct {
    const char *feature; // null when all is well
    size_t where;        // the place in the scene's text that asked for it
} Unbuilt;

static inline Unbuilt unbuilt_first(Unbuilt a, Unbuilt b) {
    return a.feature ? a : b;
}
