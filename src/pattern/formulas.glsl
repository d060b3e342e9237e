// Pattern formulas, in the common subset of C and GLSL: both compile this file. Whoever includes
// it defines `real`, FORMULA (what precedes a function), the WAVE_ constants, and abs and min.

FORMULA real fraction(real value) {
    return value - floor(value);
}

// The remainder with the sign of `value`, as C's fmod gives it and GLSL's mod does not.
FORMULA real signed_remainder(real value, real period) {
    return value - period * trunc(value / period);
}

FORMULA real triangle(real value) {
    return 1.0 - abs(2.0 * fraction(value) - 1.0);
}

// The mean over a stretch of `width` of a wave that is 1 on even unit cells and -1 on odd ones.
// Its integral is a triangle wave. (Quilez, "Filtering the checkerboard pattern".)
FORMULA real square_wave(real center, real width) {
    real start = center - 0.5 * width, end = center + 0.5 * width;
    if (floor(start) == floor(end))
        return 1.0 - 4.0 * fraction(0.5 * floor(start));
    return (triangle(0.5 * end) - triangle(0.5 * start)) / width;
}

// The share of the second colour in a box about (x, y, z).
FORMULA real checker(real x, real y, real z, real width_x, real width_y, real width_z) {
    return 0.5 - 0.5 * square_wave(x, width_x) * square_wave(y, width_y) * square_wave(z, width_z);
}

FORMULA real gradient(real along) {
    return along > 1.0 ? fraction(along) : along;
}

// From 0 for a surface that faces away from the direction, to 1 for one that faces along it.
FORMULA real slope_angle(real cosine) {
    return 0.5 + asin(cosine < -1.0 ? -1.0 : min(cosine, 1.0)) / 3.141592653589793;
}

// Mixes steepness and altitude, each already scaled to its range.
FORMULA real slope(real steepness, real altitude, real altitude_share) {
    real value = steepness + altitude_share * (altitude - steepness);
    return value == 1.0 ? 0.999999 : fraction(value);
}

// The period is a little over 1, so that a pattern's value of exactly 1 stays at the map's end.
FORMULA real wave(real value, real frequency, real phase, int form, real exponent) {
    value = frequency != 0.0 ? value * frequency + phase : value;
    if (frequency != 0.0 && abs(value) >= 1.00001)
        value = signed_remainder(value, 1.00001);
    if (value < 0.0)
        value = fraction(value);
    if (form == WAVE_TRIANGLE)
        return triangle(value);
    if (form == WAVE_SINE)
        return 0.5 + 0.5 * sin(6.283185307179586 * value);
    if (form == WAVE_SCALLOP)
        return abs(sin(3.141592653589793 * value));
    if (form == WAVE_CUBIC)
        return value * value * (3.0 - 2.0 * value);
    return form == WAVE_POLY ? pow(value, exponent) : value;
}
