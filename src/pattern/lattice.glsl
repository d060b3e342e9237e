// POV-Ray's lattice noise, in the common subset of C and GLSL. Whoever includes it defines FORMULA,
// vec4, NOISE_PERIOD, and PERMUTED and COEFFICIENTS, which gives four of them from an index on.

FORMULA int lattice_index(int coordinate) {
    return (coordinate + 10000) & (NOISE_PERIOD - 1);
}

// Where a corner's four coefficients for one part (0, 1 or 2) of the noise begin. They are twice
// its value, and its gradient.
FORMULA int lattice_entry(int hash, int part) {
    return (PERMUTED(hash) & 255) + 4 * part;
}

// These are macros so as to take any type of number, or vectors. A corner's hash is of its lattice
// indices. Bits 2, 1 and 0 of a corner's number choose the upper side of the cell in x, y and z.
#define LATTICE_HASH(x, y, z) (PERMUTED(PERMUTED(x) ^ (y)) ^ (z))
#define LATTICE_EASE(t) ((t) * (t) * (3.0F - 2.0F * (t)))
#define LATTICE_MIX(lower, upper, t) ((lower) + ((upper) - (lower)) * (t))
#define LATTICE_FACE(corners, n, y, z)                            \
    LATTICE_MIX(LATTICE_MIX((corners)[n], (corners)[(n) + 1], z), \
                LATTICE_MIX((corners)[(n) + 2], (corners)[(n) + 3], z), y)
#define LATTICE_BLEND(corners, x, y, z) \
    LATTICE_MIX(LATTICE_FACE(corners, 0, y, z), LATTICE_FACE(corners, 4, y, z), x)

// Four terms whose total is one part of the noise, at (0, x, y, z) within a cell.
FORMULA vec4 lattice_terms(int cell_x, int cell_y, int cell_z, vec4 place, int part) {
    vec4 weights = LATTICE_EASE(place);
    vec4 corners[8];
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        int x = corner >> 2, y = corner >> 1 & 1, z = corner & 1;
        int hash = LATTICE_HASH(lattice_index(cell_x + x), lattice_index(cell_y + y),
                                lattice_index(cell_z + z));
        int entry = lattice_entry(hash, part);
        corners[corner] = COEFFICIENTS(entry) * (place - vec4(-1, x, y, z));
    }
    return LATTICE_BLEND(corners, weights[1], weights[2], weights[3]);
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
