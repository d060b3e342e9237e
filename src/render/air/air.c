#include "render/air/air.h"

#include "base/memory.h"

enum { HEIGHTS = 20, SINES = 49, SKY_STEPS = 20, BOUNCE_RAYS = 6, BOUNCE_TURNS = 2 };

static const double EARTH = 6360e3, TOP = 80e3, EYE_HEIGHT = 400, GROUND_ALBEDO = 0.2;
static const double DUST_SCATTERING = 2e-6, DUST_HEIGHT = 1500, DUST_ASYMMETRY = 0.7;
static const Vec3 OZONE_ABSORPTION = {1.9e-6, 2.5e-6, 0.1e-6};
static const double OZONE_HEIGHT = 25e3, OZONE_REACH = 15e3;
static const double PENUMBRA = 0.008; // of the Earth's shadow, as a sine

// The light at some height, under a sun at some elevation.
typedef struct {
    Vec3 direct;
    Vec3 diffuse; // the mean radiance from all round
} Lighting;

// A stretch of a ray.
typedef struct {
    double height;
    double ahead, up;     // the vertical there, in the frame of the ray's start
    Vec3 molecules, dust; // what each scatters, times what gets from there to the start
} Step;

typedef struct {
    Step steps[SKY_STEPS];
    double ahead, up; // its direction
    Vec3 passed;
    bool ends_on_ground;
} Path;

struct Air {
    Lighting lighting[HEIGHTS][SINES];
    Path rows[SKY_ROWS];
};

static double row_height(int row) {
    return TOP * row * row / ((HEIGHTS - 1) * (HEIGHTS - 1));
}

// Columns crowd towards the horizon, from both sides.
static double column_sine(int column) {
    const double root = 2.0 * column / (SINES - 1) - 1;
    return root * fabs(root);
}

static Lighting lighting_lerp(Lighting a, Lighting b, double t) {
    return (Lighting){vec3_lerp(a.direct, b.direct, t), vec3_lerp(a.diffuse, b.diffuse, t)};
}

static Lighting lighting_at(const Air *air, double height, double sine) {
    const double y = clamp(sqrt(height / TOP), 0, 0.9999) * (HEIGHTS - 1),
                 x = clamp(0.5 + 0.5 * copysign(sqrt(fabs(sine)), sine), 0, 0.9999) * (SINES - 1);
    const int row = (int)y, column = (int)x;
    const Lighting *low = &air->lighting[row][column], *high = &air->lighting[row + 1][column];
    Lighting lighting = lighting_lerp(lighting_lerp(low[0], low[1], x - column),
                                      lighting_lerp(high[0], high[1], x - column), y - row);
    const double dip = sqrt(2 * height / EARTH);
    lighting.direct = vec3_scale(lighting.direct, clamp(0.5 + (sine + dip) / (2 * PENUMBRA), 0, 1));
    return lighting;
}

Vec3 air_sunlight(const Air *air, double height, double sine) {
    return lighting_at(air, height, sine).direct;
}

// The ray from that height whose elevation has that sine. Its steps grow as the air thins.
static Path path_from(double height, double sine) {
    const double radius = EARTH + height, nearest = radius * radius * (1 - sine * sine);
    Path path = {.ahead = sqrt(1 - sine * sine), .up = sine, .passed = vec3_all(1)};
    path.ends_on_ground = sine < 0 && nearest < EARTH * EARTH;
    const double length =
        -radius * sine + (path.ends_on_ground
                              ? -sqrt(EARTH * EARTH - nearest)
                              : sqrt(greater((EARTH + TOP) * (EARTH + TOP) - nearest, 0)));
    for (int i = 0; i < SKY_STEPS; i++) {
        const double unit = length / (SKY_STEPS * SKY_STEPS), middle = unit * (i * i + i + 0.5);
        const double x = middle * path.ahead, y = radius + middle * sine, r = sqrt(x * x + y * y);
        const double above = greater(r - EARTH, 0), span = unit * (2 * i + 1);
        const Vec3 molecules = vec3_scale(AIR_SCATTERING, span * exp(-above / AIR_HEIGHT));
        const Vec3 dust = vec3_all(span * DUST_SCATTERING * exp(-above / DUST_HEIGHT));
        const double ozone = span * greater(1 - fabs(above - OZONE_HEIGHT) / OZONE_REACH, 0);
        const Vec3 depth = vec3_add_scaled(vec3_add(molecules, dust), OZONE_ABSORPTION, ozone);
        const Vec3 half = {exp(-depth.x / 2), exp(-depth.y / 2), exp(-depth.z / 2)};
        const Vec3 seen = vec3_mul(path.passed, half);
        path.steps[i] =
            (Step){above, x / r, y / r, vec3_mul(seen, molecules), vec3_mul(seen, dust)};
        path.passed = vec3_mul(seen, half);
    }
    return path;
}

// The sun is `ahead` along the path's heading and `up`. The phases are for molecules and dust.
static Vec3 gather(const Air *air, const Path *path, double ahead, double up,
                   const double phases[2]) {
    Vec3 sum = {0};
    for (const Step *step = path->steps; step < path->steps + SKY_STEPS; step++) {
        const Lighting at = lighting_at(air, step->height, step->ahead * ahead + step->up * up);
        const Vec3 turned =
            vec3_add_scaled(vec3_scale(step->molecules, phases[0]), step->dust, phases[1]);
        sum = vec3_add(sum, vec3_add(vec3_mul(at.direct, turned),
                                     vec3_mul(at.diffuse, vec3_add(step->molecules, step->dust))));
    }
    return sum;
}

// Light that has been scattered once or come off the ground, and then the geometric series of all
// its further scatterings, which are taken to be even and local.
static void find_diffuse(const Air *air, int row, Vec3 diffuse[SINES]) {
    static const double EVEN[] = {1 / (4 * M_PI), 1 / (4 * M_PI)};
    Vec3 kept = {0};
    for (int i = 0; i < BOUNCE_RAYS; i++) {
        const Path path = path_from(row_height(row), (2.0 * i + 1) / BOUNCE_RAYS - 1);
        for (const Step *step = path.steps; step < path.steps + SKY_STEPS; step++)
            kept = vec3_add_scaled(kept, vec3_add(step->molecules, step->dust), 1.0 / BOUNCE_RAYS);
        for (int j = 0; j < SINES * BOUNCE_TURNS; j++) {
            const double up = column_sine(j / BOUNCE_TURNS);
            const double ahead = sqrt((1 - up * up) / 2) * (j % 2 ? -1 : 1);
            const double bounce = path.ends_on_ground ? GROUND_ALBEDO / M_PI * greater(up, 0) : 0;
            const Vec3 light =
                vec3_add_scaled(gather(air, &path, ahead, up, EVEN),
                                vec3_mul(path.passed, air_sunlight(air, 0, up)), bounce);
            Vec3 *sum = &diffuse[j / BOUNCE_TURNS];
            *sum = vec3_add_scaled(*sum, light, 1.0 / (BOUNCE_RAYS * BOUNCE_TURNS));
        }
    }
    const Vec3 series = {1 / (1 - kept.x), 1 / (1 - kept.y), 1 / (1 - kept.z)};
    for (int j = 0; j < SINES; j++)
        diffuse[j] = vec3_mul(diffuse[j], series);
}

Air *air_new(void) {
    Air *air = memory_new(1, sizeof *air);
    for (int row = 0; row < HEIGHTS; row++) {
        // Below the horizon it stays as it was there, and lighting_at adds the Earth's shadow.
        const double height = row_height(row) + 1, ratio = EARTH / (EARTH + height);
        const double horizon = -0.999 * sqrt(1 - ratio * ratio);
        for (int column = 0; column < SINES; column++)
            air->lighting[row][column].direct =
                path_from(height, greater(column_sine(column), horizon)).passed;
    }
    Vec3 diffuse[HEIGHTS][SINES] = {0};
    for (int row = 0; row < HEIGHTS; row++)
        find_diffuse(air, row, diffuse[row]);
    for (int row = 0; row < HEIGHTS; row++)
        for (int column = 0; column < SINES; column++)
            air->lighting[row][column].diffuse = diffuse[row][column];
    for (int row = 0; row < SKY_ROWS; row++)
        air->rows[row] = path_from(EYE_HEIGHT, sky_row_sine(row));
    return air;
}

// Henyey and Greenstein's.
static double dust_phase(double cosine) {
    const double g = DUST_ASYMMETRY, base = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (4 * M_PI * base * sqrt(base));
}

void air_light_sky(const Air *air, double sun_sine, SkyLight *sky) {
    for (int row = 0; row < SKY_ROWS; row++)
        for (int column = 0; column < SKY_COLUMNS; column++) {
            const Path *path = &air->rows[row];
            const double ahead = sqrt(1 - sun_sine * sun_sine) * sky_column_cosine(column);
            const double cosine = path->ahead * ahead + path->up * sun_sine;
            const double phases[] = {3 * (1 + cosine * cosine) / (16 * M_PI), dust_phase(cosine)};
            sky->light[row][column] = gather(air, path, ahead, sun_sine, phases);
        }
}
