// POV-Ray's lattice noise, in the common subset of C and GLSL. Whoever includes it defines FORMULA,
// vec4, NOISE_PERIOD, and PERMUTED and COEFFICIENTS, which gives four of them from an index on.

FORMULA int lattice_index(int coordinate) {
    return (coordinate + 10000) & (NOISE_PERIOD - 1);
}

FORMULA float lattice_weight(float within, int side) {
    float upper = within * within * (3.0F - 2.0F * within);
    return side == 1 ? upper : 1.0F - upper;
}

FORMULA float lattice_total(vec4 terms) {
    return (terms[0] + terms[1]) + (terms[2] + terms[3]);
}

// The noise at a place within a cell: one value, or three if `is_vector`. Four coefficients are a
// corner's value and its gradient, so a corner costs one product of vectors.
FORMULA vec4 lattice(int cell_x, int cell_y, int cell_z, float x, float y, float z,
                     bool is_vector) {
    vec4 first = vec4(0.0F, 0.0F, 0.0F, 0.0F), second = first, third = first;
    vec4 place = vec4(0.5F, x, y, z);
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        int i = corner >> 2, j = corner >> 1 & 1, k = corner & 1;
        int row = PERMUTED(PERMUTED(lattice_index(cell_x + i)) ^ lattice_index(cell_y + j));
        int own = PERMUTED(row ^ lattice_index(cell_z + k)) & 255;
        vec4 offset =
            place - vec4(0.0F, i == 1 ? 1.0F : 0.0F, j == 1 ? 1.0F : 0.0F, k == 1 ? 1.0F : 0.0F);
        offset *= lattice_weight(x, i) * lattice_weight(y, j) * lattice_weight(z, k);
        first += COEFFICIENTS(own) * offset;
        if (is_vector) {
            second += COEFFICIENTS(own + 4) * offset;
            third += COEFFICIENTS(own + 8) * offset;
        }
    }
    return vec4(lattice_total(first), lattice_total(second), lattice_total(third), 0.0F);
}

FORMULA float unit_clamp(float value) {
    return value < 0.0F ? 0.0F : value > 1.0F ? 1.0F : value;
}

FORMULA float noise_from_lattice(float value, int generator) {
    return unit_clamp(generator == 1 ? value + 0.5F : 0.48985582F * (value + 1.05242F));
}

// What one octave's noise adds to scalar turbulence, before its weight.
FORMULA float turbulence_term(float noise, int octave, int generator) {
    float spread = generator == 1 ? noise : 2.0F * noise - 0.5F;
    return octave == 0 ? unit_clamp(spread) : spread;
}
