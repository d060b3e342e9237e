// The places are a progressive jittered sequence (Christensen, Kensler and Kilpatrick, 2018) over
// the whole plane. Each square of a quadtree has one. Its quarters that lack it get new ones, the
// opposite quarter first, and each is marked with the density at which it appears.
#include "shapes/sowing.h"

#include "base/parallel.h"
#include "shapes/inside.h"

static const double ROOT_SIDE = 0x1p40;
// A new place keeps this share of its square's side from the edges, and so from its neighbours.
static const double MARGIN = 0.1;
// Places thin out towards a limit over this share of the land's height, or so many degrees.
static const double ALTITUDE_FADE = 0.08, SLOPE_FADE = 6;
// Slopes are measured across this share of the land, so that pebbles do not count.
static const double SLOPE_FOOTPRINT = 0x1p-10;
enum { BED_SIDE = 64, MOST_BEDS_ACROSS = 128, PILOT_TRIALS = 1 << 14 };

typedef struct {
    double x, z, density;
    uint32_t luck;
} Trial;

typedef struct {
    double x, z, side;
    Trial trial;
} Square;

typedef LIST(Plot) Plots;

typedef struct {
    const SowingRules *rules;
    Affine to_footing, normals;
    Bounds box; // the relief's own
    Range heights;
    double density, bed_side;
    size_t columns, count; // of the beds
    Plots *beds;
} Sower;

typedef struct {
    const Sower *sower;
    Plots *plots;
    Places places;
    Trial trials[GROUND_RUN];
} Tray;

// The finaliser of SplitMix64.
static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static uint64_t mix_in(uint64_t bits, double number) {
    const union {
        double number;
        uint64_t bits;
    } pun = {number + 0.0};
    return mix(bits + pun.bits + 0x9E3779B97F4A7C15U);
}

// `order` counts the quarters that got a place before this one.
static Square new_square(uint64_t seed, double x, double z, double side, int order) {
    const uint64_t where = mix_in(mix_in(mix_in(mix(seed), side), x), z), more = mix(where + 1);
    const double u = (uint32_t)where * 0x1p-32, v = (double)(where >> 32) * 0x1p-32;
    return (Square){x,
                    z,
                    side,
                    {x + side * lerp(MARGIN, 1 - MARGIN, u), z + side * lerp(MARGIN, 1 - MARGIN, v),
                     (1 + order + (uint32_t)more * 0x1p-32) / (4 * side * side),
                     (uint32_t)(more >> 32)}};
}

static int quarter_holding(const Square *square, double x, double z) {
    return (x >= square->x + square->side / 2) | (z >= square->z + square->side / 2) << 1;
}

static Square quarter_of(uint64_t seed, const Square *square, int quarter) {
    const double side = square->side / 2, x = square->x + side * (quarter & 1),
                 z = square->z + side * (quarter >> 1);
    const int apart = quarter ^ quarter_holding(square, square->trial.x, square->trial.z);
    if (apart == 0)
        return (Square){x, z, side, square->trial};
    const bool swaps = mix_in(square->trial.luck, side) & 1;
    return new_square(seed, x, z, side, apart == 3 ? 0 : swaps ? 3 - apart : apart);
}

// 0 beyond the limits, and 1 well within them. A limit that nothing could pass thins nothing.
static double fade_within(double value, Range limits, Range possible, double fade) {
    const double inside = lesser(limits.low > possible.low ? value - limits.low : INFINITY,
                                 limits.high < possible.high ? limits.high - value : INFINITY);
    return ease(0, lesser(fade, (limits.high - limits.low) / 2), inside);
}

static double suitability(const Sower *sower, const Site *site) {
    const SowingRules *rules = sower->rules;
    const double share = fade_within(site->position.y, rules->altitude, sower->heights,
                                     ALTITUDE_FADE * (sower->heights.high - sower->heights.low)) *
                         fade_within(acos(lesser(site->normal.y, 1)) * 180 / M_PI, rules->slope,
                                     (Range){0, 90}, SLOPE_FADE);
    if (share == 0 || !rules->pattern)
        return share;
    const Vec3 warped = pattern_warp(rules->pattern, site->position);
    return share * clamp(pattern_value(rules->pattern, warped, site), 0, 1);
}

static void empty_tray(Tray *tray) {
    const Sower *sower = tray->sower;
    const Footing *footing = &sower->rules->footing;
    const Land *land = land_in(footing->shape);
    Places *places = &tray->places;
    float heights[GROUND_RUN];
    Grounds grounds;
    memset(places->footprint, 0, sizeof places->footprint);
    footing->shape->type->relief->heights(footing->shape, places, heights);
    for (size_t i = 0; i < places->count; i++)
        places->footprint[i] = (float)(SLOPE_FOOTPRINT * bounds_size(sower->box).x);
    footing->shape->type->relief->grounds(footing->shape, places, &grounds);
    for (size_t i = 0; i < places->count; i++) {
        const Trial *trial = &tray->trials[i];
        const TerrainSetting setting = {land ? clamp(heights[i] / land->size.y, 0, 1) : heights[i],
                                        .flow = grounds.flow[i], grounds.sediment[i]};
        const Site site = {
            {trial->x, footing->transform.y.y * heights[i] + footing->transform.origin.y, trial->z},
            vec3_unit(affine_direction(&sower->normals, grounds_normal(&grounds, i))),
            {0, -1, 0},
            &setting};
        const double density = sower->density * suitability(sower, &site);
        if (trial->density < density)
            LIST_PUSH(*tray->plots, (Plot){trial->x,
                                           trial->z,
                                           (float)site.position.y,
                                           (float)(trial->density / density),
                                           trial->luck,
                                           {(int16_t)(INT16_MAX * site.normal.x),
                                            (int16_t)(INT16_MAX * site.normal.z)}});
    }
    places->count = 0;
}

static bool overlaps(Range range, double start, double length) {
    return start + length >= range.low && start < range.high;
}

static void try_place(Tray *tray, Trial trial) {
    const Sower *sower = tray->sower;
    const SowingRules *rules = sower->rules;
    if (trial.density >= sower->density || !overlaps(rules->x, trial.x, 0) ||
        !overlaps(rules->z, trial.z, 0))
        return;
    const Vec3 own = affine_point(&sower->to_footing, (Vec3){trial.x, 0, trial.z});
    const Bounds *box = &sower->box;
    if (!footing_is_endless(&rules->footing) &&
        (own.x < box->low.x || own.x > box->high.x || own.z < box->low.z || own.z > box->high.z))
        return;
    const size_t slot = tray->places.count++;
    tray->trials[slot] = trial;
    tray->places.x[slot] = own.x;
    tray->places.z[slot] = own.z;
    if (tray->places.count == GROUND_RUN)
        empty_tray(tray);
}

static void sow_square(Tray *tray, const Square *square) {
    const SowingRules *rules = tray->sower->rules;
    if (!overlaps(rules->x, square->x, square->side) ||
        !overlaps(rules->z, square->z, square->side))
        return;
    if (tray->sower->density * square->side * square->side <= 1) {
        try_place(tray, square->trial);
        return;
    }
    for (int i = 0; i < 4; i++) {
        const Square quarter = quarter_of(rules->seed, square, i);
        sow_square(tray, &quarter);
    }
}

static void sow_bed(void *context, size_t index) {
    const Sower *sower = context;
    const SowingRules *rules = sower->rules;
    const size_t column = index % sower->columns, row = index / sower->columns;
    const double side = sower->bed_side, x = side * (floor(rules->x.low / side) + (double)column),
                 z = side * (floor(rules->z.low / side) + (double)row);
    Square square = new_square(rules->seed, ROOT_SIDE * floor(x / ROOT_SIDE),
                               ROOT_SIDE * floor(z / ROOT_SIDE), ROOT_SIDE, 0);
    while (square.side > side)
        square = quarter_of(rules->seed, &square, quarter_holding(&square, x, z));
    Tray tray = {sower, .plots = &sower->beds[index]};
    sow_square(&tray, &square);
    if (tray.places.count)
        empty_tray(&tray);
}

static void clear_beds(Sower *sower) {
    for (size_t i = 0; i < sower->count; i++)
        free(sower->beds[i].items);
    free(sower->beds);
}

static size_t beds_across(Range range, double side) {
    return (size_t)(floor(range.high / side) - floor(range.low / side)) + 1;
}

// Returns the number of plots.
static double sow(Sower *sower, double density) {
    const Range x = sower->rules->x, z = sower->rules->z;
    clear_beds(sower);
    sower->density = density;
    sower->bed_side =
        power_below(clamp(BED_SIDE / sqrt(density),
                          greater(x.high - x.low, z.high - z.low) / MOST_BEDS_ACROSS, ROOT_SIDE));
    sower->columns = beds_across(x, sower->bed_side);
    sower->count = sower->columns * beds_across(z, sower->bed_side);
    sower->beds = memory_new(sower->count, sizeof *sower->beds);
    parallel_for(sower->count, sow_bed, sower);
    size_t total = 0;
    for (size_t i = 0; i < sower->count; i++)
        total += sower->beds[i].count;
    return (double)total;
}

// The density at which there are so many squares to try. A thin strip has more than its area says.
static double density_for(const SowingRules *rules, double trials) {
    const double width = rules->x.high - rules->x.low, depth = rules->z.high - rules->z.low,
                 along = trials / greater(width, depth);
    return lesser(trials / (width * depth), along * along);
}

// Each round finds out how much of the land suits, and aims a little above the count.
static void sow_count(Sower *sower) {
    const SowingRules *rules = sower->rules;
    for (double trials = PILOT_TRIALS;;) {
        const double found = sow(sower, density_for(rules, trials));
        if (found >= rules->count || trials >= (found > 0 ? SOWING_MOST_TRIALS : SOWING_MOST_PLOTS))
            return;
        const double wanted = rules->count / found * (1 + 2 / sqrt(found));
        trials = lesser(trials * (found > 64 ? wanted : lesser(wanted, 8)), SOWING_MOST_TRIALS);
    }
}

static SowingResult sow_density(Sower *sower, double *found) {
    const SowingRules *rules = sower->rules;
    const double pilot = lesser(rules->density, density_for(rules, 4 * PILOT_TRIALS)),
                 sample = sow(sower, pilot);
    *found = sample * rules->density / pilot;
    if (*found * (1 - 4 / sqrt(sample)) > SOWING_MOST_PLOTS)
        return SOWN_TOO_MANY;
    if (rules->density > density_for(rules, SOWING_MOST_TRIALS))
        return SOWN_TOO_DENSE;
    if (pilot < rules->density)
        *found = sow(sower, rules->density);
    return *found > SOWING_MOST_PLOTS ? SOWN_TOO_MANY : SOWN;
}

static size_t count_below(const Sower *sower, float rank) {
    size_t count = 0;
    for (const Plots *bed = sower->beds; bed < sower->beds + sower->count; bed++)
        for (size_t i = 0; i < bed->count; i++)
            count += bed->items[i].rank < rank;
    return count;
}

// The greatest rank that no more than `count` plots are below, by false position: ranks are evenly
// spread, so it takes few steps.
static float rank_holding(const Sower *sower, size_t count, size_t *below) {
    float low = 0, high = nextafterf(1, 2);
    size_t above = count_below(sower, high);
    *below = above <= count ? above : 0;
    if (above <= count)
        return high;
    while (*below < count && nextafterf(low, 2) < high) {
        const double share = (double)(count - *below) / (double)(above - *below);
        const float rank =
            (float)clamp(lerp(low, high, share), nextafterf(low, 2), nextafterf(high, 0));
        const size_t found = count_below(sower, rank);
        *(found <= count ? &low : &high) = rank;
        *(found <= count ? below : &above) = found;
    }
    return low;
}

// Keeps the plots of lowest rank.
static Sowing harvest(Sower *sower, size_t most, Arena *arena) {
    size_t below;
    const float last = rank_holding(sower, most, &below);
    size_t ties = most - below;
    Bed *beds = ARENA_NEW(arena, Bed, sower->count);
    Sowing sowing = {bounds_empty(), beds, .density = sower->density * last};
    for (Plots *plots = sower->beds; plots < sower->beds + sower->count; plots++) {
        Bed bed = {.bounds = bounds_empty()};
        for (size_t i = 0; i < plots->count; i++) {
            Plot plot = plots->items[i];
            if (plot.rank > last || (plot.rank == last && ties == 0))
                continue;
            ties -= plot.rank == last;
            plot.rank /= last;
            plots->items[bed.count++] = plot;
            bed.bounds = bounds_with(bed.bounds, plot_position(&plot));
        }
        if (bed.count == 0)
            continue;
        bed.plots = arena_copy(arena, plots->items, bed.count * sizeof(Plot));
        beds[sowing.bed_count++] = bed;
        sowing.bounds = bounds_join(sowing.bounds, bed.bounds);
        sowing.plot_count += bed.count;
    }
    return sowing;
}

SowingResult sowing_make(Sowing *sowing, const SowingRules *rules, Arena *arena) {
    *sowing = (Sowing){.bounds = bounds_empty()};
    if (!(rules->x.low < rules->x.high && rules->z.low < rules->z.high) ||
        rules->count + rules->density == 0)
        return SOWN;
    const Affine *transform = &rules->footing.transform;
    const Bounds box = footing_box(&rules->footing), placed = affine_bounds(transform, box);
    Sower sower = {rules, affine_inverse(transform), affine_for_normals(transform), box,
                   .heights = {placed.low.y, placed.high.y}};
    SowingResult result = SOWN;
    double found = rules->count;
    if (rules->count > 0)
        sow_count(&sower);
    else
        result = sow_density(&sower, &found);
    if (result == SOWN)
        *sowing = harvest(&sower, (size_t)found, arena);
    else
        sowing->plot_count = (size_t)lesser(found, 1e18);
    clear_beds(&sower);
    return result;
}

Digest sowing_digest(const SowingRules *rules) {
    const Land *land = land_in(rules->footing.shape);
    const Range ranges[] = {
        rules->x, rules->z, rules->altitude, rules->slope, {rules->density, rules->count}};
    Digest digest = digest_text(land ? land->digest : shape_digest(rules->footing.shape), "sowing");
    digest =
        digest_join(DIGEST_ADD(DIGEST_ADD(digest, rules->footing.transform), ranges), rules->seed);
    if (!rules->pattern)
        return digest;
    return pattern_digest(DIGEST_ADD(digest, *rules->pattern->settings), rules->pattern);
}
