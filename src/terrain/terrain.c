#include "terrain/terrain.h"

#include <stddef.h>

void terrain_generate(const Terrain *terrain, float *heights) {
    terrain->generator(terrain, heights);
    const size_t count = (size_t)terrain->resolution * (size_t)terrain->resolution;
    float low = heights[0], high = heights[0];
    for (size_t i = 0; i < count; i++) {
        low = heights[i] < low ? heights[i] : low;
        high = heights[i] > high ? heights[i] : high;
    }
    const float range = high > low ? high - low : 1;
    for (size_t i = 0; i < count; i++)
        heights[i] = (heights[i] - low) / range;
}
