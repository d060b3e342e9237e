// Loops that the compiler is to turn into vector instructions are plain C over arrays, under
// `#pragma omp simd`. Nothing is fused or reordered, so every width gives the same bits.
#pragma once

// For a function with such loops: it is compiled for each width, and the processor's own is chosen
// when the program starts. What it calls must be INLINED to share in that.
#ifdef __x86_64__
#define VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define VECTORIZED
#endif

#define INLINED __attribute__((always_inline)) static inline
