// A binary tree of boxes, in doubles, for finding the few items of many that a query concerns.
#pragma once

#include <stdint.h>

#include "base/memory.h"
#include "base/vector.h"

typedef struct {
    uint32_t count;
    uint32_t *items; // in the order of the leaves
    Bounds *boxes;   // of the nodes, each before its two subtrees
} BoxTree;

typedef Bounds BoxOfItem(const void *context, uint32_t item);

// Takes the memory for a tree, and touches none of it.
BoxTree box_tree_reserve(Arena *arena, size_t count);
void box_tree_fill(const BoxTree *tree, BoxOfItem *box_of, const void *context);

// Embed this at the start of a struct that holds the rest of a query.
typedef struct BoxSearch {
    // Null to enter the boxes that touch `box`.
    bool (*enters)(const struct BoxSearch *search, const Bounds *box);
    bool (*visit)(struct BoxSearch *search, uint32_t item); // true ends the search
    Bounds box;
} BoxSearch;

// Whether a visit ended the search.
bool box_tree_search(const BoxTree *tree, BoxSearch *search);
