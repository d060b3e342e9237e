#include "pattern/spline.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/vector.h"

// The index of the first knot at or after `time`.
static size_t search(const Spline *spline, double time) {
    size_t low = 0, high = spline->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (spline->knots[middle].time < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void spline_insert(Spline *spline, const Knot *knot) {
    const size_t index = search(spline, knot->time);
    Knot *place = &spline->knots[index];
    if (index == spline->count || place->time != knot->time)
        memmove(place + 1, place, (spline->count++ - index) * sizeof *place);
    *place = *knot;
}

static double span(const Knot *from) {
    return from[1].time - from->time;
}

static double chord_slope(const Knot *from, int term) {
    return (from[1].terms[term] - from->terms[term]) / span(from);
}

// Solves the natural spline's tridiagonal system by Thomas's algorithm.
void spline_finish(Spline *spline) {
    Knot *knots = spline->knots;
    const size_t last = spline->count - 1;
    double *ratios = memory_new(spline->count, sizeof *ratios);
    for (int term = 0; term < MAX_TERMS; term++) {
        knots[0].bends[term] = knots[last].bends[term] = 0;
        for (size_t i = 1; i < last; i++) {
            const double before = span(&knots[i - 1]), after = span(&knots[i]);
            const double pivot = 2 * (before + after) - before * ratios[i - 1];
            const double turn = chord_slope(&knots[i], term) - chord_slope(&knots[i - 1], term);
            ratios[i] = after / pivot;
            knots[i].bends[term] = (6 * turn - before * knots[i - 1].bends[term]) / pivot;
        }
        for (size_t i = last; i-- > 1;)
            knots[i].bends[term] -= ratios[i] * knots[i + 1].bends[term];
    }
    free(ratios);
}

// The parabola through three knots, in Newton's form.
static double quadratic(const Knot *from, int term, double time) {
    const double slope = chord_slope(from, term);
    const double curve = (chord_slope(from + 1, term) - slope) / (from[2].time - from->time);
    return from->terms[term] + (time - from->time) * (slope + curve * (time - from[1].time));
}

// How far a cubic piece lies from its chord, at the fraction `t` of it.
static double bulge(SplineKind kind, const Knot *from, int term, double t) {
    const double width = span(from), s = 1 - t;
    if (kind == SPLINE_NATURAL)
        return -width * width * s * t *
               ((1 + s) * from->bends[term] + (1 + t) * from[1].bends[term]) / 6;
    // Hermite, with the mean of the two chords' slopes at each knot.
    const double slope = chord_slope(from, term);
    return width * s * t *
           (s * (chord_slope(from - 1, term) - slope) - t * (chord_slope(from + 1, term) - slope)) /
           2;
}

void spline_evaluate(const Spline *spline, SplineKind kind, double time, double terms[MAX_TERMS]) {
    if (spline->count < 3)
        kind = SPLINE_LINEAR;
    const size_t handles = kind == SPLINE_CUBIC; // a cubic's outer knots only steer it
    const Knot *first = spline->knots + handles,
               *last = spline->knots + spline->count - 1 - handles;
    if (!(time > first->time) || time >= last->time) {
        memcpy(terms, (time >= last->time ? last : first)->terms, sizeof first->terms);
        return;
    }
    const Knot *from = &spline->knots[search(spline, time) - 1];
    const double t = (time - from->time) / span(from);
    for (int term = 0; term < MAX_TERMS; term++) {
        if (kind == SPLINE_QUADRATIC)
            terms[term] = quadratic(from == first ? from : from - 1, term, time);
        else
            terms[term] = lerp(from->terms[term], from[1].terms[term], t) +
                          (kind == SPLINE_LINEAR ? 0 : bulge(kind, from, term, t));
    }
}
