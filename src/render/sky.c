#include "render/sky.h"

#include "base/color.h"
#include "gl/program.h"
#include "render/cloud_map.h"

// The clouds' map repeats, but the weather that swells and shrinks them only after so many tiles.
static const double WEATHER_TILES = 35;

// A texture that is read with bilinear filtering.
static GLuint smooth_texture(GlPool *pool, GLenum format, int width, int height, GLint wrap) {
    gl_pool_free(pool);
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    LIST_PUSH(pool->textures, texture);
    glTextureStorage2D(texture, 1, format, width, height);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, wrap);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

static void update_daylight(KeptSky *sky, const Atmosphere *atmosphere) {
    const Vec3 facts[] = {{atmosphere->sun.elevation, atmosphere->moon, atmosphere->stars},
                          {atmosphere->clouds.coverage, 0, 0},
                          atmosphere->sun.color,
                          atmosphere->clouds.color};
    if (sky->daylight_digest == DIGEST_ADD(0, facts))
        return;
    sky->daylight_digest = DIGEST_ADD(0, facts);
    if (!sky->air)
        sky->air = air_new();
    daylight_find(&sky->daylight, sky->air, atmosphere);
    sky->air_texture =
        smooth_texture(&sky->air_pool, GL_RGBA32F, SKY_COLUMNS, SKY_ROWS, GL_CLAMP_TO_EDGE);
    glTextureSubImage2D(sky->air_texture, 0, 0, 0, SKY_COLUMNS, SKY_ROWS, GL_RGBA, GL_FLOAT,
                        sky->daylight.air);
}

static void update_clouds(KeptSky *sky, int32_t seed) {
    if (sky->clouds_digest == DIGEST_ADD(0, seed))
        return;
    sky->clouds_digest = DIGEST_ADD(0, seed);
    CloudTexel *texels = cloud_map_new(seed);
    sky->clouds_texture =
        smooth_texture(&sky->clouds_pool, GL_RGBA8_SNORM, CLOUD_TEXELS, CLOUD_TEXELS, GL_REPEAT);
    glTextureSubImage2D(sky->clouds_texture, 0, 0, 0, CLOUD_TEXELS, CLOUD_TEXELS, GL_RGBA, GL_BYTE,
                        texels);
    free(texels);
}

void sky_update(KeptSky *sky, const Atmosphere *atmosphere) {
    update_daylight(sky, atmosphere);
    if (atmosphere->clouds.coverage > 0)
        update_clouds(sky, atmosphere->clouds.seed);
}

void sky_free(KeptSky *sky) {
    free(sky->air);
    gl_pool_free(&sky->air_pool);
    gl_pool_free(&sky->clouds_pool);
}

static void bind_heavens(const Daylight *daylight, const Sun *sun, PixelSize pixel,
                         GLuint program) {
    const Vec3 towards = sun_direction(sun);
    const Vec3 pole = sun_direction(&(Sun){.azimuth = fmod(sun->azimuth, 360) + 90});
    const Vec3 heading = vec3_unit((Vec3){towards.x, 0, towards.z});
    uniform_vec4(program, "to_sun", towards, radians(sun->size) / 2);
    uniform_vec4(program, "sun_heading", heading, greater(pixel.per_distance, 1e-5));
    uniform_vec4(program, "sun_disc", daylight->sun_disc, 0);
    uniform_vec4(program, "moon_disc", daylight->moon_disc, 0);
    uniform_vec4(program, "star_pole", pole, daylight->stars);
}

static void bind_haze(const Daylight *daylight, const Haze *haze, const Geometry *geometry,
                      double light_sine, GLuint program) {
    const Extinction extinction = daylight_extinction(haze);
    const double level = haze->level - geometry->origin.y;
    const double above = greater(geometry->eye.y - level, 0);
    const double air = extinction.air.y * exp(-lesser(above / extinction.air_height, 50));
    const double near = extinction.haze * exp(-above / haze->altitude);
    uniform_vec4(program, "extinction", extinction.air, extinction.haze);
    uniform_vec4(program, "layers", (Vec3){1 / extinction.air_height, 1 / haze->altitude, level},
                 air / (air + near));

    // Thin haze takes the colour of the air behind it. In thick haze, all directions are mixed.
    const double depth = extinction.haze * haze->altitude, mixed = 1 - 0.9 / (1 + 2 * depth);
    const Vec3 direct = vec3_add(daylight->sun, daylight->moon);
    const Vec3 diffuse = vec3_add_scaled(vec3_scale(daylight->ambience.even, 1.5), direct,
                                         0.06 + 0.2 * light_sine);
    uniform_vec4(program, "haze_tint", vec3_scale(haze->color, 1 - mixed), depth);
    uniform_vec4(program, "haze_light", vec3_mul(haze->color, diffuse), mixed);
    uniform_vec4(program, "haze_glow", vec3_mul(haze->color, direct), 0.2 / (light_sine + 0.06));
}

// In standard deviations of the map: the logistic curve is near enough to the normal one.
static double cloud_threshold(double coverage) {
    const double share = clamp(coverage, 1e-9, 1 - 1e-4);
    return log((1 - share) / share) / 1.7;
}

static void bind_clouds(const Daylight *daylight, const Clouds *clouds, Vec3 origin,
                        GLuint program) {
    const double tile = clouds->size * CLOUDS_ACROSS, period = tile * WEATHER_TILES;
    const Vec3 from = vec3_sub(origin, clouds->offset);
    const double thickness = clouds->thickness > 0 ? clouds->thickness : 0.5 * clouds->size;
    uniform_vec4(program, "cloud_scale", (Vec3){1 / tile, 1 / thickness, 1 / tile}, clouds->size);
    uniform_vec4(program, "cloud_shift",
                 (Vec3){remainder(from.x, period) / tile, (from.y - clouds->altitude) / thickness,
                        remainder(from.z, period) / tile},
                 cloud_threshold(clouds->coverage));
    uniform_vec4(program, "cloud_light", vec3_mul(clouds->color, daylight->cloud_light),
                 clouds->coverage);
    uniform_vec4(program, "cloud_ambient", vec3_mul(clouds->color, daylight->ambience.even), 0);
}

void sky_bind(const KeptSky *sky, const Atmosphere *atmosphere, const Geometry *geometry,
              PixelSize pixel, GLuint program) {
    const Daylight *daylight = &sky->daylight;
    const Vec3 to_light = vec3_unit(sun_light(&atmosphere->sun).location);
    uniform_vec4(program, "to_daylight", to_light, 0);
    uniform_vec4(program, "sky_even", daylight->ambience.even, 0);
    uniform_vec4(program, "sky_upward", daylight->ambience.upward, 0);
    uniform_vec4(program, "sky_sunward", daylight->ambience.sunward, 0);
    bind_heavens(daylight, &atmosphere->sun, pixel, program);
    bind_haze(daylight, &atmosphere->haze, geometry, to_light.y, program);
    bind_clouds(daylight, &atmosphere->clouds, geometry->origin, program);
}
