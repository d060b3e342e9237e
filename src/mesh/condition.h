// What must hold of the other leaves of a solid for a point of one leaf's surface to be kept.
//
// Each solid is asked about two places, just behind the point and just before it. The answers
// differ only where faces coincide, and then they settle which face stays, if any.
#pragma once

#include "mesh/parts.h"

// Which of the two places are inside.
typedef uint8_t Sides;
enum { SIDES_NEITHER, SIDES_BEHIND, SIDES_BEFORE, SIDES_BOTH, SIDES_UNKNOWN };

typedef enum {
    TERM_KNOWN,
    TERM_FIELD, // a leaf, or one half-space of it
    TERM_ALL,
    TERM_ANY,
    TERM_TEST, // of one operand: both sides if it passes, and neither if not
} TermKind;

// An expression is a term, followed by its operands.
typedef struct {
    uint8_t kind;
    Sides sides;      // what is known; for a test, bit s is set if sides s pass
    uint32_t size;    // in terms, with the operands
    const Part *part; // whose reach holds the expression's surface, or null
    const HalfSpace *half;
} Term;

typedef LIST(Term) Terms;

// Narrows a leaf's surface to what lies within up to two other leaves, and outside some more.
typedef struct {
    const Part *within[2];
    const Part *const *outside;
    size_t outside_count;
} Hosts;

// Appends the condition for those points of a leaf that lie in the box.
void condition_gather(Terms *terms, const Part *leaf, Hosts hosts, Bounds box);

// What a field says throughout some place, or SIDES_UNKNOWN.
typedef Sides Judge(void *context, const Term *field);

// Appends a copy of the expression at `first`, for a place within the box, with all that the judge
// knows worked out. Returns its value, or SIDES_UNKNOWN; only then is anything appended.
Sides condition_narrow(Terms *terms, size_t first, const Bounds *box, Judge *judge, void *context);

// A Judge of a Bounds. It knows only the fields that are distances, and far from zero.
Sides condition_glance_at_box(void *box, const Term *field);

// Negative inside, and in the solid's own units.
static inline double term_field(const Term *field, Vec3 point) {
    const Part *leaf = field->part;
    const Shape *shape = part_shape(leaf);
    const double value =
        field->half
            ? half_space_field(field->half, point)
            : leaf->shrink * shape->type->field(shape, affine_point(&leaf->to_shape, point));
    return leaf->is_inverted ? -value : value;
}
