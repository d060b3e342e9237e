#include "shapes/samples.h"

enum { MAX_HALVINGS = 14, MAX_SAMPLES = 1 << 19 };

// In radians: how far an interpolated normal may be from the true one.
static const double NORMAL_ERROR = 0.02;

typedef struct {
    Samples *samples;
    Sampler *sampler;
    const void *context;
    Fineness fineness;
} Sampling;

static bool strays(const Sample *from, const Sample *to, const Sample *probe, Fineness fineness) {
    const Ball chord = ball_sub(to->point, from->point),
               offset = ball_sub(probe->point, from->point);
    const double length = ball_length(chord);
    const double along = fineness.is_mapped
                             ? (probe->t - from->t) / (to->t - from->t)
                             : clamp(ball_dot(offset, chord) / (length * length), 0, 1);
    if (ball_length(ball_add_scaled(offset, chord, -along)) > 0.95 * fineness.tolerance)
        return true;
    const Ball heading = ball_unit(ball_lerp(from->heading, to->heading, along));
    return length > VISIBLE_LENGTH * fineness.tolerance &&
           ball_length(ball_sub(heading, probe->heading)) > NORMAL_ERROR;
}

// The two triangles of a trapezium interpolate unevenly, the more so the more its sides differ.
static bool tapers(const Sample *from, const Sample *to, Fineness fineness) {
    const double a = fabs(from->point.center.x), b = fabs(to->point.center.x), wide = greater(a, b);
    if (fineness.is_mapped && (a - b) * (a - b) > 8 * fineness.tolerance * wide)
        return true;
    const double outward = greater(fabs(from->heading.center.y), fabs(to->heading.center.y));
    const double segment_angle = sqrt(8 * fineness.tolerance / wide);
    return fabs(a - b) > VISIBLE_LENGTH * fineness.tolerance &&
           outward * segment_angle * fabs(a - b) / (4 * wide) > NORMAL_ERROR / 4;
}

// Appends what comes after `from`.
static void refine(const Sampling *sampling, const Sample *from, const Sample *middle,
                   const Sample *to, int halvings) {
    const Fineness fineness = sampling->fineness;
    const Sample early = sampling->sampler(sampling->context, (from->t + middle->t) / 2),
                 late = sampling->sampler(sampling->context, (middle->t + to->t) / 2);
    if (halvings > 0 && sampling->samples->count < MAX_SAMPLES &&
        (strays(from, to, middle, fineness) || strays(from, to, &early, fineness) ||
         strays(from, to, &late, fineness) ||
         (fineness.is_revolved && tapers(from, to, fineness)))) {
        refine(sampling, from, &early, middle, halvings - 1);
        refine(sampling, middle, &late, to, halvings - 1);
    } else {
        LIST_PUSH(*sampling->samples, *to);
    }
}

void samples_add(Samples *samples, Sampler *sampler, const void *context, Fineness fineness) {
    const Sample first = sampler(context, 0), middle = sampler(context, 0.5),
                 last = sampler(context, 1);
    LIST_PUSH(*samples, first);
    refine(&(Sampling){samples, sampler, context, fineness}, &first, &middle, &last, MAX_HALVINGS);
}

Sample curve_sample(const void *curve, double t) {
    return (Sample){t, curve_at(curve, t), ball_unit(curve_heading(curve, t))};
}
