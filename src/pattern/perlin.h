// The gradient noise behind noise_generator 3.
#pragma once

#include "base/vector.h"

// About 0 on average, and within 0.87 of it.
double perlin_noise(Vec3 point);
