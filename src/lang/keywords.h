// The language's words, listed once, by the token that each one is.
#pragma once

// Those under NAME are rmrender's own, and soft: a scene that declares such a name keeps it.
// clang-format off
#define KEYWORD_WORDS(X) \
    X(aa_level) X(aa_threshold) X(absorption) X(accuracy) X(adaptive) X(adc_bailout) X(agate) \
    X(agate_turb) X(albedo) X(all_intersections) X(alpha) X(altitude) X(always_sample) \
    X(ambient) X(ambient_light) X(angle) X(anisotropy) X(aoi) X(aperture) X(append) \
    X(arc_angle) X(area_illumination) X(area_light) X(ascii) X(assumed_gamma) X(autostop) \
    X(average) X(b_spline) X(background) X(bezier_spline) X(bicubic_patch) X(black_hole) \
    X(blob) X(blur_samples) X(bmp) X(bokeh) X(bounded_by) X(box) X(boxed) X(bozo) X(break) \
    X(brick) X(brick_size) X(brightness) X(brilliance) X(bump_map) X(bump_size) X(bumps) \
    X(camera) X(case) X(caustics) X(cells) X(charset) X(checker) X(circular) X(clipped_by) \
    X(collect) X(color_map) X(colour_map) X(component) X(composite) X(cone) X(confidence) \
    X(conic_sweep) X(conserve_energy) X(contained_by) X(control0) X(control1) X(coords) \
    X(count) X(crackle) X(crand) X(cube) X(cubic) X(cubic_spline) X(cubic_wave) \
    X(cutaway_textures) X(cylinder) X(cylindrical) X(debug) X(declare) X(default) X(density) \
    X(density_file) X(density_map) X(dents) X(deprecated) X(df3) X(difference) X(diffuse) \
    X(direction) X(disc) X(dispersion) X(dispersion_samples) X(dist_exp) X(distance) \
    X(double_illuminate) X(eccentricity) X(else) X(elseif) X(emission) X(end) X(error) \
    X(error_bound) X(evaluate) X(expand_thresholds) X(exponent) X(exr) X(exterior) \
    X(extinction) X(face_indices) X(facets) X(fade_color) X(fade_colour) X(fade_distance) \
    X(fade_power) X(falloff) X(falloff_angle) X(fclose) X(finish) X(fisheye) X(flatness) \
    X(flip) X(focal_point) X(fog) X(fog_alt) X(fog_offset) X(fog_type) X(fopen) X(for) X(form) \
    X(frequency) X(fresnel) X(gamma) X(gather) X(gif) X(global_lights) X(global_settings) \
    X(gradient) X(granite) X(gray) X(gray_threshold) X(hdr) X(height_field) X(hexagon) \
    X(hf_gray_16) X(hierarchy) X(hollow) X(hypercomplex) X(if) X(ifdef) X(iff) X(ifndef) \
    X(image_map) X(image_pattern) X(importance) X(include) X(inside_vector) X(interior) \
    X(interior_texture) X(interpolate) X(intersection) X(intervals) X(inverse) X(ior) X(irid) \
    X(irid_wavelength) X(isosurface) X(jitter) X(jpeg) X(julia) X(julia_fractal) X(lambda) \
    X(lathe) X(leopard) X(light_group) X(light_source) X(linear_spline) X(linear_sweep) \
    X(load_file) X(local) X(location) X(look_at) X(looks_like) X(low_error_factor) X(macro) \
    X(magnet) X(major_radius) X(mandel) X(map_type) X(marble) X(material) X(material_map) \
    X(matrix) X(max_gradient) X(max_intersections) X(max_iteration) X(max_sample) X(max_trace) \
    X(max_trace_level) X(maximum_reuse) X(media) X(media_attenuation) X(media_interaction) \
    X(merge) X(mesh) X(mesh2) X(mesh_camera) X(metallic) X(method) X(metric) X(minimum_reuse) \
    X(mm_per_unit) X(mortar) X(natural_spline) X(nearest_count) X(no_bump_scale) X(no_image) \
    X(no_radiosity) X(no_reflection) X(no_shadow) X(noise_generator) X(normal) \
    X(normal_indices) X(normal_map) X(normal_vectors) X(number_of_sides) X(number_of_tiles) \
    X(number_of_waves) X(object) X(octaves) X(offset) X(omega) X(omnimax) X(once) X(onion) \
    X(open) X(orient) X(orientation) X(orthographic) X(ovus) X(panoramic) X(parallel) \
    X(parametric) X(pass_through) X(pattern) X(pavement) X(perspective) X(pgm) X(phase) \
    X(phong) X(phong_size) X(photons) X(pigment) X(pigment_map) X(pigment_pattern) X(planar) \
    X(plane) X(png) X(point_at) X(poly) X(poly_wave) X(polygon) X(polynomial) X(pot) X(ppm) \
    X(precision) X(precompute) X(premultiplied) X(pretrace_end) X(pretrace_start) X(prism) \
    X(projected_through) X(quadratic_spline) X(quadric) X(quartic) X(quaternion) \
    X(quick_color) X(quick_colour) X(quilted) X(radial) X(radiosity) X(radius) X(rainbow) \
    X(ramp_wave) X(range) X(ratio) X(read) X(reciprocal) X(recursion_limit) X(reflection) \
    X(reflection_exponent) X(refraction) X(render) X(repeat) X(right) X(ripples) X(rotate) \
    X(roughness) X(samples) X(save_file) X(scale) X(scallop_wave) X(scattering) X(shadowless) \
    X(sine_wave) X(sint16be) X(sint16le) X(sint32be) X(sint32le) X(sint8) X(size) X(sky) \
    X(sky_sphere) X(slice) X(slope) X(slope_map) X(smooth) X(smooth_triangle) X(solid) X(sor) \
    X(spacing) X(specular) X(sphere) X(sphere_sweep) X(spherical) X(spiral1) X(spiral2) \
    X(spline) X(split_union) X(spotlight) X(spotted) X(sqr) X(square) X(statistics) X(steps) \
    X(strength) X(sturm) X(subsurface) X(superellipsoid) X(switch) X(sys) X(target) X(text) \
    X(texture) X(texture_list) X(texture_map) X(tga) X(thickness) X(threshold) X(tiff) \
    X(tightness) X(tile2) X(tiles) X(tiling) X(tolerance) X(toroidal) X(torus) X(transform) \
    X(translate) X(translucency) X(triangle) X(triangle_wave) X(triangular) X(ttf) \
    X(turb_depth) X(turbulence) X(type) X(u_steps) X(uint16be) X(uint16le) X(uint8) \
    X(ultra_wide_angle) X(undef) X(union) X(up) X(use_alpha) X(use_color) X(use_colour) \
    X(use_index) X(utf8) X(uv_indices) X(uv_mapping) X(uv_vectors) X(v_steps) X(variance) \
    X(vertex_vectors) X(warning) X(warp) X(water_level) X(waves) X(while) X(width) X(wood) \
    X(wrinkles) X(write)
#define MATH_WORDS(X) \
    X(abs) X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atan2) X(atanh) X(bitwise_and) \
    X(bitwise_or) X(bitwise_xor) X(ceil) X(cos) X(cosh) X(degrees) X(div) X(exp) X(floor) \
    X(int) X(ln) X(log) X(max) X(min) X(mod) X(pow) X(radians) X(select) X(sin) X(sinh) \
    X(sqrt) X(tan) X(tanh)
#define BUILTIN_WORDS(X) \
    X(asc) X(chr) X(concat) X(datetime) X(dimension_size) X(dimensions) X(file_exists) \
    X(inside) X(max_extent) X(min_extent) X(rand) X(seed) X(str) X(strcmp) X(strlen) X(strlwr) \
    X(strupr) X(substr) X(trace) X(val) X(vaxis_rotate) X(vcross) X(vdot) X(vlength) \
    X(vnormalize) X(vrotate) X(vstr) X(vturbulence)
#define CONSTANT_WORDS(X) \
    X(clock) X(clock_on) X(false) X(no) X(now) X(off) X(on) X(pi) X(t) X(true) X(u) X(v) \
    X(version) X(x) X(y) X(yes) X(z)
#define CHANNEL_WORDS(X) \
    X(red) X(green) X(blue) X(filter) X(transmit)
#define COLOR_WORDS(X) \
    X(color) X(colour) X(rgb) X(rgbf) X(rgbft) X(rgbt) X(srgb) X(srgbf) X(srgbft) X(srgbt)
#define SERIES_WORDS(X) \
    X(prod) X(sum)
#define TUPLE_WORDS(X) \
    X(internal) X(pwr) X(xyz)
#define ALL_WORDS(X) \
    X(all)
#define ARRAY_WORDS(X) \
    X(array)
#define DEFINED_WORDS(X) \
    X(defined)
#define FUNCTION_WORDS(X) \
    X(function)
#define NAME_WORDS(X) \
    X(amplify) X(atmosphere) X(azimuth) X(billow) X(clarity) X(clouds) X(corners) \
    X(cover) X(coverage) X(dds) X(diamond_square) X(displace) X(elevation) X(erosion) \
    X(exposure) X(flow) X(grass) X(grass_line) X(haze) X(height_at) X(hybrid) X(hydraulic) \
    X(infinite) X(island) X(lacunarity) X(layer) X(lean) X(level) X(moon) X(normal_image) \
    X(perlin) X(raw) X(resolution) X(ridged) X(rock) X(sand) X(scatter) X(sediment) X(snow) \
    X(snow_line) X(square_square) X(stars) X(sun) X(talus) X(terraces) X(terrain) X(thermal) \
    X(water) X(wavelength) X(weight) X(within) X(wrap)

#define WORD_CLASSES(CLASS) \
    CLASS(KEYWORD) CLASS(MATH) CLASS(BUILTIN) CLASS(CONSTANT) CLASS(CHANNEL) CLASS(COLOR) \
    CLASS(SERIES) CLASS(TUPLE) CLASS(ALL) CLASS(ARRAY) CLASS(DEFINED) CLASS(FUNCTION) \
    CLASS(NAME)
// clang-format on

#define ENUMERATOR(word) KW_##word,
#define ENUMERATORS(class) class##_WORDS(ENUMERATOR)
typedef enum {
    KW_NONE,
    KW_ENTRY, // stands for a map's [ ... ], which has no keyword
    WORD_CLASSES(ENUMERATORS) KW_COUNT
} Keyword;
#undef ENUMERATORS
#undef ENUMERATOR

const char *keyword_name(Keyword keyword);
