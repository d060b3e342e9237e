// POV-Ray's lattice noise, in the common subset of C and GLSL. Whoever includes it defines FORMULA,
// vec4, NOISE_PERIOD, and PERMUTED and COEFFICIENTS, which gives four of them from an index on.

FORMULA int lattice_index(int coordinate) {
    return (coordinate + 10000) & (NOISE_PERIOD - 1);
}

// Blends what lies on the two sides of a cell along one axis. `lane` is 1 in that axis's term,
// which is also multiplied by the offset from its side.
FORMULA vec4 lattice_blend(vec4 lower, vec4 upper, vec4 place, vec4 lane, float weight) {
    vec4 offset = lane * place + (1.0F - lane);
    return lower * (offset * (1.0F - weight)) + upper * ((offset - lane) * weight);
}

// Four terms whose sum is one part (0, 1 or 2) of the noise, at (0, x, y, z) within a cell. Four
// coefficients are twice a corner's value, and its gradient.
FORMULA vec4 lattice_terms(int cell_x, int cell_y, int cell_z, vec4 place, int part) {
    vec4 weights = place * place * (3.0F - 2.0F * place);
    vec4 edges[4];
#pragma GCC unroll 4
    for (int edge = 0; edge < 4; edge++) {
        int row = PERMUTED(PERMUTED(lattice_index(cell_x + (edge >> 1))) ^
                           lattice_index(cell_y + (edge & 1)));
        int lower = PERMUTED(row ^ lattice_index(cell_z)) & 255;
        int upper = PERMUTED(row ^ lattice_index(cell_z + 1)) & 255;
        edges[edge] = lattice_blend(COEFFICIENTS(lower + 4 * part), COEFFICIENTS(upper + 4 * part),
                                    place, vec4(0.0F, 0.0F, 0.0F, 1.0F), weights[3]);
    }
    vec4 along_y = vec4(0.0F, 0.0F, 1.0F, 0.0F);
    return lattice_blend(lattice_blend(edges[0], edges[1], place, along_y, weights[2]),
                         lattice_blend(edges[2], edges[3], place, along_y, weights[2]), place,
                         vec4(0.0F, 1.0F, 0.0F, 0.0F), weights[1]);
}

FORMULA float lattice_total(vec4 terms) {
    return (0.5F * terms[0] + terms[1]) + (terms[2] + terms[3]);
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
