// Objects as solids: what they hold, and where they lie. Several threads may ask at once.
//
// `inverted` says whether the nodes above have turned a node inside out. That is not a plain
// negation: as in POV-Ray, a clip is never inverted, and what has no inside gains none.
#pragma once

#include "shapes/bounds.h"
#include "shapes/box_tree.h"

// The point is in the parent's space.
bool node_inside(const Node *node, Vec3 point);
bool node_holds(const Node *node, bool inverted, Vec3 point);

// Of its shapes and their places, and not of their looks.
Digest node_digest(const Node *node);
// The same, without the node's own transform.
Digest node_contents_digest(const Node *node);
Digest shape_digest(const Shape *shape);

// Whether the node's own contents are inside out, given what is above it.
static inline bool node_is_inverted(const Node *node, bool inverted) {
    return inverted != ((node->flags & NODE_INVERSE) != 0);
}

// How a node's children combine when its contents are, or are not, inside out.
Combination node_combination(const Node *node, bool is_inverted);

// A box that holds all of a surface, and whether the space beyond it is inside.
typedef struct {
    Bounds box;
    bool beyond;
} Reach;

// `space` maps the parent's space to that of the result.
Reach node_reach(const Node *node, bool inverted, const Affine *space);
// From the node's own space, and given whether its contents are inside out.
Reach node_contents_reach(const Node *node, bool is_inverted, const Affine *space);

// The part of an endless box that the node's bounded_by leaves. A finite box needs no such help.
Bounds node_limit_to_bound(const Node *node, Bounds box, const Affine *space);

// Visits the children that may have a surface in a box that the search enters, or a say in what is
// inside there. The boxes are in the node's own space.
bool node_search(const Node *node, bool is_inverted, BoxSearch *search);

// Room for what the queries work out about a node's children, or null if they are too few to need
// it. It is filled by the first query, so a union that is only drawn pays nothing.
struct NodeIndex *node_index_reserve(Arena *arena, const Node *node);
