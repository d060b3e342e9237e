// What is settled about a solid from its looks and from the camera, before any of it is cut.
#pragma once

#include "mesh/materials.h"

enum { NODE_ABSENCES = NODE_NO_IMAGE | NODE_NO_SHADOW };

// As in POV-Ray, those flags mean nothing on the children of an intersection or a clipped union.
static inline bool node_heeds_absence(const Node *parent, bool is_inverted) {
    const Combination combination = node_combination(parent, is_inverted);
    return combination == COMBINE_MERGE || (combination == COMBINE_UNION && !parent->clip);
}

// In these two, `space` maps the node's parent's space to the geometry's.

// Whether it would show if the node's leaves were all drawn whole, but for those that nodes below
// it cut. `look` is the node's own.
bool appraisal_needs_cut(Builder *builder, const Node *node, const Affine *space, const Look *look);
bool appraisal_holds_eye(const Builder *builder, const Node *node, const Affine *space);

// What the cutting needs to know of a leaf's looks. Depths count from 1 at the cut node.
typedef struct {
    uint32_t needs_uv, is_inverted;
    uint32_t absences;                     // the flags that keep it from the picture or the shadows
    uint32_t texture_depth, cutaway_depth; // of the nearest node that has one, or 0
    uint32_t texture_first;                // the first leaf below the node that has its texture
    uint32_t cutaway_first, cutaway_end;   // the leaves below that node
} Note;

typedef LIST(Note) Notes;

// One for each leaf, in the order of a walk that leaves out lights. The caller frees them.
Notes appraisal_notes(Builder *builder, const Node *node, const Look *look);
