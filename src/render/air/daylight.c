#include "render/air/daylight.h"

#include "base/color.h"

// Of the extinction at the ground, the air's own is at most this much, and the rest is the haze's.
static const double MOST_AIR = 3e-5;

// The sun above the air. It is bluish, so that it is white by day.
static const Vec3 SUNLIGHT = {2.45, 2.68, 2.95};
static const double SUN_DISC = 40; // far less than it is, but enough to be white
// The sky is brighter than it should be beside the land, as it is in a photograph.
static const Vec3 SKY_GAIN = {1.1, 1.27, 1.4};
static const double LAND_HEIGHT = 800, CLOUD_HEIGHT = 2500,
                    AFTERGLOW_HEIGHT = 9000; // at which sunlight is taken
static const Vec3 GROUND_ALBEDO = {0.15, 0.15, 0.11};

// The night is as the eye has it after a while: far brighter than it is, and blue.
static const Vec3 MOONLIGHT = {0.15, 0.25, 0.46}, MOON_DISC = {2.2, 2.3, 2.4};
static const Vec3 NIGHT_AIR = {0.010, 0.017, 0.034}, MOONLIT_AIR = {0.016, 0.030, 0.056};

Extinction daylight_extinction(const Haze *haze) {
    const double whole = log(3) / haze->distance, air = whole * MOST_AIR / (whole + MOST_AIR);
    // Straight up, there is always as much air as the Earth has.
    const double excess = air / AIR_SCATTERING.y;
    return (Extinction){vec3_scale(AIR_SCATTERING, excess), AIR_HEIGHT / excess, whole - air};
}

static Vec3 greyed(Vec3 color, double share) {
    return vec3_lerp(color, vec3_all(color_gray(color)), share);
}

// The eye makes up for some of the light that is lost as the sun sinks.
static double adaptation(double height) {
    return exp2(0.7 * ease(30, 0, height) + 1.3 * ease(6, -3, height) + 3.6 * ease(1, -10, height));
}

// A flat air has this share of the colour that it would have if it were endless.
static Vec3 air_opacity(double sine) {
    const Vec3 depth = vec3_scale(AIR_SCATTERING, AIR_HEIGHT / greater(sine, 1e-6));
    return (Vec3){1 - exp(-depth.x), 1 - exp(-depth.y), 1 - exp(-depth.z)};
}

// With only three wavelengths, the way from a blue sky to a yellow horizon leads through green.
static Vec3 without_green(Vec3 color) {
    color.y -= 0.6 * greater(color.y - (color.x + color.z) / 2, 0);
    return color;
}

// Sets the air's table, and projects the sky on to the first two bands of spherical harmonics:
// Ramamoorthi and Hanrahan, "An efficient representation for irradiance environment maps", 2001.
static void light_air(Daylight *daylight, const SkyLight *sky, Vec3 sunlight, Vec3 night) {
    Ambience *ambience = &daylight->ambience;
    for (int row = 0; row < SKY_ROWS; row++) {
        const double sine = sky_row_sine(row);
        const double band =
            lesser(sky_row_sine(row + 0.5), 1) - sky_row_sine(greater(row - 0.5, 0));
        const Vec3 opacity = air_opacity(sine),
                   deep = {1 / opacity.x, 1 / opacity.y, 1 / opacity.z};
        for (int column = 0; column < SKY_COLUMNS; column++) {
            const Vec3 light =
                vec3_add(vec3_mul(sky->light[row][column], sunlight), vec3_mul(night, opacity));
            vec3_to_floats(without_green(vec3_mul(light, deep)), daylight->air[row][column]);
            const double turn = acos(greater(sky_column_cosine(column + 0.5), -1)) -
                                acos(sky_column_cosine(greater(column - 0.5, 0)));
            const double share = band * turn / M_PI; // of the upper half
            const double ahead = sqrt(1 - sine * sine) * sky_column_cosine(column);
            ambience->even = vec3_add_scaled(ambience->even, light, share / 2);
            ambience->sunward = vec3_add_scaled(ambience->sunward, light, share * ahead);
            daylight->sky = vec3_add_scaled(daylight->sky, light, 2 * share * sine);
        }
    }
}

// By day, the horizon takes most of its colour from two degrees up, which is paler and cleaner.
static void clear_horizon(Daylight *daylight, double height) {
    enum { CLEAN_ROW = 6 };
    const double share = 0.85 * ease(3, 18, height);
    for (int row = 0; row < CLEAN_ROW; row++)
        for (int column = 0; column < SKY_COLUMNS; column++) {
            float *color = daylight->air[row][column];
            vec3_to_floats(vec3_lerp(vec3_from_floats(color),
                                     vec3_from_floats(daylight->air[CLEAN_ROW][column]), share),
                           color);
        }
}

// Clouds hide a share of the sky and shine in its place, and the ground sends some light back up.
static void finish_ambience(Daylight *daylight, const Atmosphere *atmosphere, double sine) {
    Ambience *ambience = &daylight->ambience;
    const double cover = atmosphere->clouds.coverage;
    const Vec3 lit =
        vec3_add_scaled(vec3_scale(daylight->sky, 0.6), daylight->cloud_light, 0.05 + 0.2 * sine);
    const Vec3 cloud = vec3_mul(atmosphere->clouds.color, greyed(lit, 0.7 * cover * cover));
    const Vec3 above = vec3_lerp(daylight->sky, cloud, cover);
    const Vec3 around = vec3_lerp(vec3_scale(ambience->even, 2), cloud, cover);
    const Vec3 below =
        vec3_mul(GROUND_ALBEDO, vec3_add_scaled(above, daylight->light, sine * (1 - cover)));
    const Vec3 up = vec3_lerp(above, around, 0.5);
    *ambience = (Ambience){vec3_lerp(up, below, 0.5), vec3_scale(vec3_sub(up, below), 0.5),
                           vec3_scale(ambience->sunward, 1 - cover)};
}

// The light within deep haze. The more colour that has of its own, the less the sky's shows.
static Vec3 haze_light(const Daylight *daylight, Vec3 color, double sine) {
    const Vec3 light = vec3_add_scaled(vec3_scale(daylight->ambience.even, 1.4), daylight->light,
                                       0.07 + 0.2 * sine);
    const double most = greater(color.x, greater(color.y, color.z)),
                 least = lesser(color.x, lesser(color.y, color.z));
    return greyed(light, 0.9 * (most - least) / greater(most, 1e-9));
}

// At dusk the sky would outshine the land that it lights, by more than a picture can hold.
static void lift_shade(Ambience *ambience, double height) {
    const double lift = 1 + 1.2 * ease(14, -2, height);
    *ambience = (Ambience){vec3_scale(ambience->even, lift), vec3_scale(ambience->upward, lift),
                           vec3_scale(ambience->sunward, lift)};
}

// The sun fades out, and then the moon fades in.
static void light_directly(Daylight *daylight, const Air *air, Vec3 sunlight, double moon,
                           double height) {
    if (height < MOONRISE) {
        daylight->light = daylight->cloud_light =
            vec3_scale(MOONLIGHT, moon * ease(MOONRISE, -12, height));
        daylight->disc = vec3_scale(MOON_DISC, lesser(moon, 1) * ease(MOONRISE, -6, height));
        return;
    }
    const double sine = sin(radians(height));
    const Vec3 low = vec3_mul(sunlight, air_sunlight(air, LAND_HEIGHT, sine)),
               high = vec3_mul(sunlight, air_sunlight(air, CLOUD_HEIGHT, sine));
    daylight->light = vec3_scale(low, ease(MOONRISE, 1.5, height));
    daylight->cloud_light = vec3_scale(high, ease(MOONRISE, -0.2, height));
    daylight->disc = vec3_scale(low, SUN_DISC * ease(MOONRISE, 0, height));
}

void daylight_find(Daylight *daylight, const Air *air, const Atmosphere *atmosphere) {
    const double height = sun_height(&atmosphere->sun), sine = sin(radians(height));
    const Vec3 sunlight = vec3_scale(vec3_mul(SUNLIGHT, atmosphere->sun.color), adaptation(height));
    *daylight = (Daylight){.stars = atmosphere->stars * ease(-4, -13, height)};
    light_directly(daylight, air, sunlight, atmosphere->moon, height);

    SkyLight sky;
    air_light_sky(air, sine, &sky);
    const Vec3 night = vec3_add_scaled(NIGHT_AIR, MOONLIT_AIR, atmosphere->moon);
    light_air(daylight, &sky, vec3_scale(vec3_mul(sunlight, SKY_GAIN), M_PI),
              vec3_scale(night, ease(2, -8, height)));
    clear_horizon(daylight, height);
    finish_ambience(daylight, atmosphere, fabs(sine));

    // Clouds stay red for a while after the sun has left them, by the light of the air above.
    const Vec3 afterglow = vec3_mul(sunlight, air_sunlight(air, AFTERGLOW_HEIGHT, sine));
    daylight->cloud_ambient = vec3_add_scaled(vec3_scale(daylight->ambience.even, 1.2), afterglow,
                                              0.05 * ease(1, MOONRISE, height));
    // The eye sees little colour by moonlight, in which orange haze would only be mud.
    daylight->haze_color = greyed(atmosphere->haze.color, 0.9 * ease(-3, -12, height));
    daylight->haze_light = haze_light(daylight, daylight->haze_color, fabs(sine));
    lift_shade(&daylight->ambience, height);
}
