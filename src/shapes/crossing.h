// Finds where a function changes sign, though it may be no more than a sign.
#pragma once

#include "base/vector.h"

typedef struct {
    double at, value;
} Reading;

typedef double Gauge(const void *context, double at);

// One reading must be zero, or just one negative, and `low` must be at the lower place. False
// position, with a halving whenever two steps have not done as much.
static inline double crossing_between(Gauge *gauge, const void *context, Reading low, Reading high,
                                      double precision) {
    if ((low.value < 0) == (high.value < 0))
        return fabs(low.value) <= fabs(high.value) ? low.at : high.at;
    double earlier_width = high.at - low.at;
    for (int step = 1; step < 150 && high.at - low.at > precision; step++) {
        const double width = high.at - low.at;
        const bool is_slow = step % 3 == 0 && width > earlier_width / 4;
        const double share = is_slow ? 0.5 : low.value / (low.value - high.value);
        const double at = low.at + clamp(share * width, precision / 2, width - precision / 2);
        const Reading reading = {at, gauge(context, at)};
        *((reading.value < 0) == (low.value < 0) ? &low : &high) = reading;
        earlier_width = step % 3 == 0 ? high.at - low.at : earlier_width;
    }
    return lerp(low.at, high.at, clamp(low.value / (low.value - high.value), 0, 1));
}
