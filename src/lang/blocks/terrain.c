// terrain: the recipe of its land. cover.c reads what lies on that.
#include <limits.h>

#include "lang/blocks/blocks.h"
#include "lang/blocks/cover.h"
#include "lang/blocks/height_maps.h"
#include "lang/blocks/patterns.h"
#include "lang/library.h"
#include "lang/report.h"
#include "terrain/recipe.h"

// A recipe, with the places of what can be judged only once all of it has been read.
typedef struct {
    LandRecipe recipe;
    double resolution;
    Position resolution_at, corners_at[LAND_MAX_LAYERS]; // 0 if not given
} Draft;

static double read_share_or(Items *items, double otherwise) {
    return items_at(items, VALUE_FLOAT) ? items_within(items, 0, 1) : otherwise;
}

static Layer read_first_word(Items *items) {
    static const Keyword WORDS[] = {[GENERATOR_PERLIN] = KW_perlin,
                                    [GENERATOR_RIDGED] = KW_ridged,
                                    [GENERATOR_BILLOW] = KW_billow,
                                    [GENERATOR_HYBRID] = KW_hybrid,
                                    [GENERATOR_DIAMOND_SQUARE] = KW_diamond_square,
                                    [GENERATOR_SQUARE_SQUARE] = KW_square_square,
                                    [GENERATOR_AMPLIFY] = KW_amplify};
    for (GeneratorKind kind = 0; kind < COUNT_OF(WORDS); kind++)
        if (items_accept(items, WORDS[kind])) {
            Layer layer = layer_initial(kind);
            layer.map = kind == GENERATOR_AMPLIFY ? height_map_read(items) : NULL;
            return layer;
        }
    report_error(
        items->in, items_where(items),
        "a %s begins with perlin, ridged, billow, hybrid, diamond_square, square_square or "
        "amplify",
        keyword_name(items->block->keyword));
}

// Takes the keyword if it is next, but it is an error unless it applies.
static bool accept_only_for(Items *items, Keyword keyword, bool applies, const char *generators) {
    if (items_keyword(items) == keyword && !applies)
        report_error(items->in, items_where(items), "%s is only for %s", keyword_name(keyword),
                     generators);
    return items_accept(items, keyword);
}

static bool read_generator_setting(Items *items, Generator *generator, Position *corners_at) {
    const GeneratorKind kind = generator->kind;
    const Position where = items_where(items);
    if (items_accept(items, KW_seed)) {
        generator->seed = (uint32_t)items_integer(items, INT_MIN, INT_MAX);
    } else if (items_accept(items, KW_roughness)) {
        generator->roughness = items_within(items, 0, 1);
    } else if (items_accept(items, KW_octaves)) {
        generator->octaves = items_integer(items, 1, LAND_MAX_OCTAVES);
    } else if (accept_only_for(items, KW_frequency, generator_is_noise(kind),
                               "perlin, ridged, billow and hybrid")) {
        generator->frequency = items_within(items, 0.01, 2048);
    } else if (accept_only_for(items, KW_lacunarity, !generator_subdivides(kind),
                               "perlin, ridged, billow, hybrid and amplify")) {
        generator->lacunarity = items_within(items, 1.25, 16);
    } else if (accept_only_for(items, KW_corners, kind == GENERATOR_DIAMOND_SQUARE,
                               "diamond_square")) {
        for (size_t i = 0; i < COUNT_OF(generator->corners); i++)
            generator->corners[i] = items_within(items, 0, 1);
        generator->has_corners = true;
        *corners_at = where;
    } else {
        return false;
    }
    return true;
}

static bool read_shaping(Items *items, Shaping *shaping) {
    if (items_accept(items, KW_warp)) {
        shaping->warp = items_within(items, 0, 4);
    } else if (items_accept(items, KW_island)) {
        shaping->island = read_share_or(items, 1);
    } else if (items_accept(items, KW_terraces)) {
        shaping->terraces = items_within(items, 1, 1000);
        shaping->sharpness = read_share_or(items, 0.7);
    } else {
        return false;
    }
    return true;
}

static const Pattern *read_mask(Items *items) {
    const Pattern *pattern = pattern_read(items);
    if (pattern->unbuilt.feature)
        report_unbuilt(items->in, pattern->unbuilt, items->block->where);
    if (pattern->type->needs_site)
        report_error(items->in, items->block->where,
                     "a layer cannot use %s, which needs a finished surface", pattern->type->name);
    return pattern;
}

static void read_layer(Items *items, Draft *draft) {
    const size_t index = draft->recipe.layer_count++;
    if (index == LAND_MAX_LAYERS)
        report_error(items->in, items->block->where, "a terrain can have at most %d layer blocks",
                     LAND_MAX_LAYERS - 1);
    Layer layer = read_first_word(items);
    double weight = NAN;
    Items inner;
    while (!items_done(items)) {
        if (items_accept(items, KW_weight))
            weight = items_within(items, 0, 1);
        else if (items_block(items, KW_pattern, &inner))
            layer.pattern = read_mask(&inner);
        else if (!read_generator_setting(items, &layer.generator, &draft->corners_at[index]) &&
                 !read_shaping(items, &layer.shaping))
            items_reject(items);
    }
    layer.weight = !isnan(weight) ? weight : layer.pattern ? 1 : 0.5;
    draft->recipe.layers[index] = layer;
}

static Erosion read_erosion(Items *items) {
    Erosion erosion = {.hydraulic = 1, .thermal = 1};
    double degrees = 35;
    while (!items_done(items)) {
        if (items_accept(items, KW_hydraulic))
            erosion.hydraulic = items_within(items, 0, 10);
        else if (items_accept(items, KW_thermal))
            erosion.thermal = items_within(items, 0, 10);
        else if (items_accept(items, KW_talus))
            degrees = items_within(items, 1, 89);
        else
            items_reject(items);
    }
    erosion.talus = slope_of_degrees(degrees);
    return erosion;
}

static Vec3 read_size(Items *items) {
    const Position where = items_where(items);
    const Vec3 size = items_vector(items);
    const double terms[] = {size.x, size.y, size.z};
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        if (!(terms[i] >= 1e-6 && terms[i] <= 1e9))
            report_error(items->in, where, "each part of a size must be from 1e-06 to 1e+09");
    if (greater(size.x, size.z) > 1000 * lesser(size.x, size.z) ||
        size.y > 1000 * greater(size.x, size.z))
        report_error(items->in, where,
                     "a terrain cannot be over 1000 times as long or as high as it is wide");
    return size;
}

static bool read_land_setting(Items *items, Draft *draft) {
    LandRecipe *recipe = &draft->recipe;
    Items inner;
    if (items_accept(items, KW_size)) {
        recipe->size = read_size(items);
    } else if (items_accept(items, KW_resolution)) {
        draft->resolution_at = items_where(items);
        draft->resolution = trunc(items_float(items));
    } else if (items_accept(items, KW_infinite)) {
        recipe->is_endless = items_flag(items);
    } else if (items_accept(items, KW_wrap)) {
        recipe->wraps = items_flag(items);
    } else if (items_block(items, KW_layer, &inner)) {
        read_layer(&inner, draft);
    } else if (items_block(items, KW_erosion, &inner)) {
        recipe->erosion = read_erosion(&inner);
    } else {
        return read_generator_setting(items, &recipe->layers->generator, draft->corners_at) ||
               read_shaping(items, &recipe->shaping);
    }
    return true;
}

// If none is given, it is enough for every point of the maps.
static void settle_resolution(Interpreter *in, Draft *draft) {
    LandRecipe *recipe = &draft->recipe;
    if (!draft->resolution_at) {
        for (size_t i = 0; i < recipe->layer_count; i++) {
            const Heights *map = recipe->layers[i].map;
            while (map && recipe->resolution < greater(map->columns, map->rows) &&
                   recipe->resolution < LAND_MAX_RESOLUTION)
                recipe->resolution = 2 * recipe->resolution - 1;
        }
        return;
    }
    recipe->resolution = recipe_nearest_resolution(recipe, draft->resolution);
    if (recipe->resolution != draft->resolution)
        report_error(in, draft->resolution_at,
                     "the resolution must be %sfrom 3 to %d; the nearest is %d",
                     recipe_halves(recipe) ? "a power of two plus one, " : "", LAND_MAX_RESOLUTION,
                     recipe->resolution);
}

static void check_corners(Interpreter *in, const Draft *draft) {
    const LandRecipe *recipe = &draft->recipe;
    for (size_t i = 0; i < recipe->layer_count && recipe_repeats(recipe); i++) {
        const double *corners = recipe->layers[i].generator.corners;
        if (corners[1] != corners[0] || corners[2] != corners[0] || corners[3] != corners[0])
            report_error(in, draft->corners_at[i],
                         "the corners of land that repeats must be equal, since they meet");
    }
}

typedef struct {
    Interpreter *in;
    bool has_made_any;
} Stages;

static const void *recall_stage(void *context, Digest key) {
    return library_recall(((Stages *)context)->in, key);
}

static void keep_stage(void *context, Digest key, const void *data) {
    Stages *stages = context;
    library_keep(stages->in, key, data);
    stages->has_made_any = true;
}

static const Land *build_land(Interpreter *in, const LandRecipe *recipe) {
    const double start = stats_now();
    Stages stages = {in, false};
    const Land *land =
        land_build(recipe, &(LandStore){in->scene->arena, &stages, recall_stage, keep_stage});
    in->stats->counts[COUNTER_shapes_read] += stages.has_made_any;
    stats_charge(in->stats, STAGE_terrain, start);
    return land;
}

void terrain_read(Items *items, Node *node) {
    Interpreter *in = items->in;
    const Layer first = read_first_word(items);
    Draft draft = {.recipe = recipe_initial(first.generator.kind)};
    draft.recipe.layers[0] = first;
    Terrain terrain = cover_initial();
    while (read_land_setting(items, &draft) || cover_modifier(items, &terrain) ||
           object_modifier(items, node))
        continue;
    if (items_keyword(items) != KW_displace) // a mistake is reported before the slow work
        items_finish(items);
    settle_resolution(in, &draft);
    check_corners(in, &draft);
    if (isfinite(terrain.water.level))
        draft.recipe.erosion.sea_level = terrain.water.level / draft.recipe.size.y;
    terrain.land = build_land(in, &draft.recipe);
    cover_attach(in, node, terrain);
}
