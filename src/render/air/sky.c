#include "render/air/sky.h"

#include "gl/program.h"

// The clouds' map repeats, but the weather that swells and shrinks them only after so many tiles.
static const double WEATHER_TILES = 35;

// If it was made from something else, replaces it with an empty one that is filtered linearly.
static bool renew(KeptTexture *kept, Digest digest, GLenum kind, GLint wrap) {
    if (kept->texture && kept->digest == digest)
        return false;
    gl_pool_free(&kept->pool);
    kept->digest = digest;
    glCreateTextures(kind, 1, &kept->texture);
    LIST_PUSH(kept->pool.textures, kept->texture);
    glTextureParameteri(kept->texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(kept->texture, GL_TEXTURE_WRAP_S, wrap);
    glTextureParameteri(kept->texture, GL_TEXTURE_WRAP_T, wrap);
    return true;
}

static void update_daylight(KeptSky *sky, const Atmosphere *atmosphere) {
    const Vec3 facts[] = {{atmosphere->sun.elevation, atmosphere->moon, atmosphere->stars},
                          {atmosphere->clouds.coverage, 0, 0},
                          atmosphere->haze.color,
                          atmosphere->sun.color,
                          atmosphere->clouds.color};
    if (!renew(&sky->colors, DIGEST_ADD(0, facts), GL_TEXTURE_2D, GL_CLAMP_TO_EDGE))
        return;
    if (!sky->air)
        sky->air = air_new();
    daylight_find(&sky->daylight, sky->air, atmosphere);
    glTextureStorage2D(sky->colors.texture, 1, GL_RGBA32F, SKY_COLUMNS, SKY_ROWS);
    glTextureSubImage2D(sky->colors.texture, 0, 0, 0, SKY_COLUMNS, SKY_ROWS, GL_RGBA, GL_FLOAT,
                        sky->daylight.air);
}

static void update_clouds(KeptSky *sky, int32_t seed) {
    if (renew(&sky->square, (Digest)seed, GL_TEXTURE_2D, GL_REPEAT)) {
        const CloudMap map = cloud_map_square(seed);
        glTextureStorage2D(sky->square.texture, 1, GL_RGBA32F, map.side, map.side);
        glTextureSubImage2D(sky->square.texture, 0, 0, 0, map.side, map.side, GL_RGBA, GL_SHORT,
                            map.texels);
        free(map.texels);
    }
    if (renew(&sky->cube, 0, GL_TEXTURE_3D, GL_REPEAT)) {
        const CloudMap map = cloud_map_cube();
        glTextureStorage3D(sky->cube.texture, 1, GL_RGBA32F, map.side, map.side, map.depth);
        glTextureSubImage3D(sky->cube.texture, 0, 0, 0, 0, map.side, map.side, map.depth, GL_RGBA,
                            GL_SHORT, map.texels);
        free(map.texels);
    }
}

void sky_update(KeptSky *sky, const Atmosphere *atmosphere) {
    update_daylight(sky, atmosphere);
    if (atmosphere->clouds.coverage > 0)
        update_clouds(sky, atmosphere->clouds.seed);
}

void sky_free(KeptSky *sky) {
    free(sky->air);
    gl_pool_free(&sky->colors.pool);
    gl_pool_free(&sky->square.pool);
    gl_pool_free(&sky->cube.pool);
}

static void set_vec3(GLuint program, const char *name, Vec3 v) {
    glUniform3f(glGetUniformLocation(program, name), (float)v.x, (float)v.y, (float)v.z);
}

static void set_vec2(GLuint program, const char *name, double x, double y) {
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

static void bind_heavens(const Daylight *daylight, const Sun *sun, GLuint program) {
    const Vec3 towards = sun_direction(sun), heading = vec3_unit((Vec3){towards.x, 0, towards.z});
    const Vec3 pole = sun_direction(&(Sun){.azimuth = fmod(sun->azimuth, 360) + 90});
    set_vec3(program, "daylight.to_disc", sun_or_moon(sun));
    set_vec3(program, "daylight.disc", daylight->disc);
    uniform_float(program, "daylight.disc_radius", radians(sun->size) / 2);
    set_vec2(program, "daylight.heading", heading.x, heading.z);
    set_vec2(program, "daylight.pole", pole.x, pole.z);
    uniform_float(program, "daylight.stars", daylight->stars);
}

static void bind_layers(const Haze *haze, const Geometry *geometry, GLuint program) {
    const Extinction extinction = daylight_extinction(haze);
    const double level = haze->level - geometry->origin.y;
    const double above = greater(geometry->eye.y - level, 0);
    const double air = extinction.air.y * exp(-lesser(above / extinction.air_height, 50));
    const double near = extinction.haze * exp(-above / haze->altitude);
    uniform_vec4(program, "daylight.extinction", extinction.air, extinction.haze);
    set_vec2(program, "daylight.thinning", 1 / extinction.air_height, 1 / haze->altitude);
    uniform_float(program, "daylight.level", level);
    uniform_float(program, "daylight.air_share", air / (air + near));
}

// Thin haze takes the colour of the air behind it. In thick haze, all directions are mixed.
static void bind_haze(const Daylight *daylight, const Haze *haze, double light_sine,
                      GLuint program) {
    const double depth = daylight_extinction(haze).haze * haze->altitude;
    const double mixed = 1 - 0.82 / (1 + 2 * depth + 12 * depth * depth);
    set_vec3(program, "daylight.haze.color", daylight->haze_color);
    set_vec3(program, "daylight.haze.light", daylight->haze_light);
    set_vec3(program, "daylight.haze.glow", daylight->light);
    uniform_float(program, "daylight.haze.mixed", mixed);
    uniform_float(program, "daylight.haze.depth", depth);
    uniform_float(program, "daylight.haze.slant", 0.2 / (light_sine + 0.06));
}

// In standard deviations of the map: the logistic curve is near enough to the normal one.
static double cloud_threshold(double coverage) {
    const double share = clamp(coverage, 1e-9, 0.995);
    return log((1 - share) / share) / 1.7;
}

static void bind_clouds(const Daylight *daylight, const Clouds *clouds, Vec3 origin,
                        GLuint program) {
    const double tile = clouds->size * CLOUDS_ACROSS, period = tile * WEATHER_TILES;
    const Vec3 from = vec3_sub(origin, clouds->offset);
    const double thickness = clouds->thickness > 0 ? clouds->thickness : 0.5 * clouds->size;
    set_vec2(program, "daylight.clouds.scale", 1 / tile, 1 / thickness);
    set_vec3(program, "daylight.clouds.shift",
             (Vec3){remainder(from.x, period) / tile, (from.y - clouds->altitude) / thickness,
                    remainder(from.z, period) / tile});
    uniform_float(program, "daylight.clouds.threshold", cloud_threshold(clouds->coverage));
    uniform_float(program, "daylight.clouds.mean_shade", clouds->coverage);
    set_vec3(program, "daylight.clouds.light", vec3_mul(clouds->color, daylight->cloud_light));
    set_vec3(program, "daylight.clouds.ambient", vec3_mul(clouds->color, daylight->cloud_ambient));
}

void sky_bind(const KeptSky *sky, const Atmosphere *atmosphere, const Geometry *geometry,
              GLuint program) {
    const Daylight *daylight = &sky->daylight;
    const Vec3 to_light = vec3_unit(sun_light(&atmosphere->sun).location);
    set_vec3(program, "daylight.to_light", to_light);
    set_vec3(program, "daylight.even", daylight->ambience.even);
    set_vec3(program, "daylight.upward", daylight->ambience.upward);
    set_vec3(program, "daylight.sunward", daylight->ambience.sunward);
    bind_heavens(daylight, &atmosphere->sun, program);
    bind_layers(&atmosphere->haze, geometry, program);
    bind_haze(daylight, &atmosphere->haze, to_light.y, program);
    bind_clouds(daylight, &atmosphere->clouds, geometry->origin, program);
}
