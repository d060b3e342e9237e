// Finds where a function changes sign.
#pragma once

#include "base/vector.h"

typedef double Signed(const void *context, double t);

// The values at `a` and `b` must differ in sign. This is false position, as Anderson and Bjorck
// sped it up; it is inline so that the function is too.
static inline double bracket_root(Signed *function, const void *context, double a, double at_a,
                                  double b, double at_b, double precision) {
    for (int i = 0; i < 64 && at_b != 0; i++) {
        const double t = b - at_b * (b - a) / (at_b - at_a);
        if (i > 0 && fabs(t - b) <= precision)
            return t;
        const double at_t = function(context, t);
        if ((at_t < 0) != (at_b < 0)) {
            a = b;
            at_a = at_b;
        } else {
            at_a *= greater(1 - at_t / at_b, 0.5);
        }
        b = t;
        at_b = at_t;
    }
    return b;
}
