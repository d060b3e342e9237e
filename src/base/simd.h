// Loops that the compiler is to turn into vector instructions are plain C over arrays, under
// `#pragma omp simd`. Nothing is fused or reordered, so every width gives the same bits.
#pragma once

#include "base/vector.h"

// For a function with such loops: it is compiled for each width, and the processor's own is chosen
// when the program starts. What it calls must be INLINED to share in that.
#ifdef __x86_64__
#define VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define VECTORIZED
#endif

#define INLINED __attribute__((always_inline)) static inline

INLINED float float_lesser(float a, float b) {
    return a < b ? a : b;
}

INLINED float float_greater(float a, float b) {
    return a > b ? a : b;
}

// NaN becomes `low`.
INLINED float float_clamp(float value, float low, float high) {
    return float_lesser(float_greater(value, low), high);
}

INLINED float saturate(float value) {
    return float_clamp(value, 0, 1);
}

INLINED float float_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

// Goes smoothly from 0 to 1 as the value goes from one edge to the other, in either direction.
INLINED float float_ease(float from, float to, float value) {
    const float t = saturate((value - from) * (1 / (to - from)));
    return t * t * (3 - 2 * t);
}

typedef struct {
    float x, y, z;
} Float3;

INLINED Float3 float3_from(Vec3 v) {
    return (Float3){(float)v.x, (float)v.y, (float)v.z};
}

INLINED Float3 float3_add(Float3 a, Float3 b) {
    return (Float3){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINED Float3 float3_mul(Float3 a, Float3 b) {
    return (Float3){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINED Float3 float3_scale(Float3 v, float factor) {
    return (Float3){v.x * factor, v.y * factor, v.z * factor};
}

INLINED Float3 float3_lerp(Float3 a, Float3 b, float t) {
    return (Float3){float_lerp(a.x, b.x, t), float_lerp(a.y, b.y, t), float_lerp(a.z, b.z, t)};
}

INLINED float float3_dot(Float3 a, Float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINED float float3_length(Float3 v) {
    return sqrtf(float3_dot(v, v));
}
