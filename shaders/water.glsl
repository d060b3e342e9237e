// How water mirrors an atmosphere. The painter has given it its waves, and Fresnel's share.

struct Mirror {
    vec3 position, normal, ray;
    float share;
    float roughness; // the mean square slope of the waves that are too small to see
};

// `water` is a normal and 1, both times the share, which may be 0. `width` is a pixel's there.
Mirror mirror_of(vec4 water, vec3 position, vec3 ray, float width) {
    vec3 normal = normalize(water.w > 0.0 ? water.xyz : vec3(0.0, 1.0, 0.0));
    float roughness = 0.002 + 0.03 * width / (width + 4.0);
    // Rough water shows the sky from higher up than a mirror would, and never what is below.
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = sqrt(mirrored.y * mirrored.y + 0.08 * roughness);
    return Mirror(position, normal, normalize(mirrored), water.w, roughness);
}

// The share of a light that those waves' facets send to the eye: Cox and Munk, "Measurement of the
// roughness of the sea surface from photographs of the sun's glitter", 1954. Its peak is held down
// for smooth water and for grazing rays, where it would burn the waves out of the picture.
float glitter(Mirror mirror, vec3 to_eye, vec3 to_light) {
    vec3 between = to_eye + to_light;
    float along = max(dot(between, mirror.normal), 1e-4);
    float slope_squared = dot(between, between) / (along * along) - 1.0;
    float facing = max(dot(to_eye, mirror.normal), 0.0);
    return mirror.share * exp(-max(slope_squared, 0.0) / mirror.roughness) /
           (4.0 * (mirror.roughness + 0.01) * (facing + 0.7));
}
