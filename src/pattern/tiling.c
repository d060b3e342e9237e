#include "pattern/tiling.h"

#include "base/vector.h"

// Only the squares of tiling 1 are built so far.
double tiling_value(int number, double x, double z) {
    (void)number;
    return 2 * greater(fabs(x - floor(x) - 0.5), fabs(z - floor(z) - 0.5));
}
