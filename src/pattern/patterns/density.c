// density_file: voxels that fill the unit cube.
#include "pattern/patterns/formulas.h"

enum { MAX_TAPS = 4 };

// The voxels along one axis that a value is mixed from.
typedef struct {
    int count;
    size_t indices[MAX_TAPS];
    double weights[MAX_TAPS];
} Taps;

// A voxel's value lies at its lowest corner, and the last is followed by the first.
static Taps taps_at(double place, int size, int interpolation) {
    const int own = (int)(place * size);
    const double t = place * size - own, u = 1 - t;
    Taps taps = {1, {0}, {1}};
    if (interpolation == 1)
        taps = (Taps){2, {0}, {u, t}};
    else if (interpolation == 2) // a Catmull-Rom spline
        taps = (Taps){4,
                      {0},
                      {-0.5 * t * u * u, 1 + t * t * (1.5 * t - 2.5), 1 + u * u * (1.5 * u - 2.5),
                       -0.5 * u * t * t}};
    // In POV-Ray too, the voxel before the first is found by an index that has wrapped round.
    for (int i = 0; i < taps.count; i++)
        taps.indices[i] = (size_t)((uint64_t)(own + i - (interpolation == 2)) % (uint64_t)size);
    return taps;
}

PATTERN_VALUE(density_value) {
    const Voxels *voxels = pattern->details->source;
    const double places[] = {point.x, point.y, point.z};
    Taps taps[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!(places[axis] >= 0 && places[axis] < 1))
            return 0;
        taps[axis] = taps_at(places[axis], voxels->sizes[axis], pattern->details->interpolation);
    }
    double sum = 0;
    for (int k = 0; k < taps[2].count; k++)
        for (int j = 0; j < taps[1].count; j++) {
            const size_t row = taps[2].indices[k] * (size_t)voxels->sizes[1] + taps[1].indices[j];
            const float *values = voxels->values + row * (size_t)voxels->sizes[0];
            for (int i = 0; i < taps[0].count; i++)
                sum += taps[2].weights[k] * taps[1].weights[j] * taps[0].weights[i] *
                       values[taps[0].indices[i]];
        }
    return greater(sum, 0);
}

const PatternType TYPE_DENSITY_FILE = {"density_file", .value = density_value};
