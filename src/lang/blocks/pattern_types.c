#include "lang/blocks/pattern_types.h"

#include <limits.h>

#include "lang/blocks/blocks.h"
#include "lang/blocks/patterns.h"
#include "lang/blocks/pictures.h"
#include "lang/blocks/voxels.h"
#include "lang/report.h"
#include "pattern/patterns/types.h"
#include "pattern/tiling.h"
#include "shapes/inside.h"

enum {
    MAX_ITERATIONS = 1000000,
    MAX_EXPONENT = 33,
    MAX_ARMS = 32767,
    MAX_DEPTH = TEXTURE_MAX_DEPTH / 2 // a level takes twice the stack that a map does
};

typedef struct {
    Pattern *pattern;
    PatternDetails details;
} PatternDraft;

#define DETAIL(member) offsetof(PatternDetails, member)

// The arguments of a type: what follows its keyword, or fills its block.

static void read_direction(Items *items, PatternDraft *draft) {
    draft->pattern->direction = vec3_unit(items_vector(items));
}

static Range read_range(Items *items) {
    const double low = items_float_or(items, 0), high = items_float_or(items, 0);
    return low != high ? (Range){low, high} : (Range){0, 1};
}

static void read_slope(Items *items, PatternDraft *draft) {
    Pattern *pattern = draft->pattern;
    const bool has_block = items->block->keyword == KW_slope;
    if (items_accept(items, KW_point_at))
        pattern->type = &TYPE_SLOPE_TO_POINT;
    pattern->direction = items_vector(items);
    pattern->slopes = has_block ? read_range(items) : (Range){0, 1};
    const bool has_altitude =
        has_block && pattern->type == &TYPE_SLOPE && items_accept(items, KW_altitude);
    pattern->altitude = has_altitude ? items_vector(items) : vec3_all(0);
    pattern->altitudes = has_altitude ? read_range(items) : (Range){0, 1};
}

static void read_arms(Items *items, PatternDraft *draft) {
    draft->details.arms = items_integer(items, -MAX_ARMS, MAX_ARMS);
}

static void read_tiling(Items *items, PatternDraft *draft) {
    draft->details.tiling = items_integer(items, 1, TILING_COUNT);
}

static void start_pavement(Items *items, PatternDraft *draft) {
    (void)items;
    draft->details.pavement = DEFAULT_PAVEMENT;
}

static void read_iterations(Items *items, PatternDraft *draft) {
    draft->details.fractal.iterations = items_integer(items, 0, MAX_ITERATIONS);
}

static void read_julia(Items *items, PatternDraft *draft) {
    const Vec3 seed = items_vector(items);
    draft->details.fractal.is_julia = true;
    draft->details.fractal.seed[0] = seed.x;
    draft->details.fractal.seed[1] = seed.y;
    read_iterations(items, draft);
}

static void read_magnet(Items *items, PatternDraft *draft) {
    draft->details.fractal.magnet = items_integer(items, 1, 2);
    if (items_accept(items, KW_julia))
        read_julia(items, draft);
    else if (items_accept(items, KW_mandel))
        read_iterations(items, draft);
    else
        items_mismatch(items->in, items_take(items, "mandel or julia"), "mandel or julia");
}

static void read_facets(Items *items, PatternDraft *draft) {
    (void)draft;
    if (items->block->keyword != KW_normal && items->block->keyword != KW_ENTRY)
        report_error(items->in, items->next[-1].where, "only a normal can use facets");
}

static void set_source(PatternDraft *draft, const void *source, Digest digest) {
    draft->details.source = source;
    draft->details.source_digest = digest;
}

static void read_density_file(Items *items, PatternDraft *draft) {
    if (!items_accept(items, KW_df3))
        items_mismatch(items->in, items_take(items, "df3"), "df3");
    const Voxels *voxels = voxels_read(items);
    set_source(draft, voxels, voxels->digest);
}

// Each level of a pattern within a pattern takes stack when it is looked up.
static void set_depth(const Items *items, PatternDraft *draft, int64_t inner) {
    if (inner >= MAX_DEPTH)
        report_error(items->in, items->block->where, "patterns are nested more than %d deep",
                     MAX_DEPTH);
    draft->pattern->depth = inner + 1;
}

static void read_function(Items *items, PatternDraft *draft) {
    const Position where = items_where(items);
    const Function *function = items_declared(items, KW_function);
    if (function->terms != 1)
        report_error(items->in, where, "a pattern's function must give a float");
    set_depth(items, draft, function->nesting);
    draft->pattern->unbuilt = function->unbuilt;
    set_source(draft, function, function_digest(function));
}

static void read_pigment(Items *items, PatternDraft *draft) {
    const Pigment *pigment = pigment_read(items, texture_initial(items->in)->pigment);
    const Traits traits = pigment_traits(pigment);
    const int64_t own_depth = pigment->design ? pigment->design->pattern.depth : 0;
    set_depth(items, draft, own_depth > traits.depth ? own_depth : traits.depth);
    const Unbuilt uv_mapping = {"uv_mapping inside a pigment_pattern", items->block->where};
    draft->pattern->unbuilt = traits.needs & NEEDS_UV ? uv_mapping : traits.unbuilt;
    set_source(draft, pigment, pigment_digest(0, pigment));
}

static void read_image(Items *items, PatternDraft *draft) {
    const Picture *picture = picture_read(items, PICTURE_DATA, NULL);
    set_source(draft, picture, picture_digest(picture));
}

static bool object_holds(const void *object, Vec3 point) {
    return node_inside(object, point);
}

static void read_object(Items *items, PatternDraft *draft) {
    const Node *object = object_take(items);
    draft->pattern->unbuilt = object->unbuilt_shape;
    draft->details.is_inside = object_holds;
    set_source(draft, object, node_digest(object));
}

// The modifiers that only one type has. Each of these takes one, if it is next.

static bool read_agate_detail(Items *items, PatternDraft *draft) {
    static const Property PROPERTIES[] = {{KW_agate_turb, PROPERTY_FLOAT, DETAIL(agate_turbulence)},
                                          {0}};
    return items_property(items, PROPERTIES, &draft->details);
}

static bool read_brick_detail(Items *items, PatternDraft *draft) {
    static const Property PROPERTIES[] = {{KW_brick_size, PROPERTY_VECTOR, DETAIL(brick.size)},
                                          {KW_mortar, PROPERTY_FLOAT, DETAIL(brick.mortar)},
                                          {0}};
    return items_property(items, PROPERTIES, &draft->details);
}

static bool read_quilt_detail(Items *items, PatternDraft *draft) {
    static const Property PROPERTIES[] = {{KW_control0, PROPERTY_FLOAT, DETAIL(quilt.start)},
                                          {KW_control1, PROPERTY_FLOAT, DETAIL(quilt.end)},
                                          {0}};
    return items_property(items, PROPERTIES, &draft->details);
}

static bool read_metric(Items *items, double *metric) {
    if (!items_accept(items, KW_metric))
        return false;
    const Position where = items_where(items);
    *metric = items_vector(items).x;
    if (*metric <= 0)
        report_error(items->in, where, "a metric must be more than 0");
    return true;
}

static bool read_crackle_detail(Items *items, PatternDraft *draft) {
    static const Property PROPERTIES[] = {{KW_form, PROPERTY_VECTOR, DETAIL(crackle.form)},
                                          {KW_offset, PROPERTY_FLOAT, DETAIL(crackle.offset)},
                                          {KW_solid, PROPERTY_FLAG, DETAIL(crackle.is_solid)},
                                          {0}};
    return read_metric(items, &draft->details.crackle.metric) ||
           items_property(items, PROPERTIES, &draft->details);
}

static bool read_facets_detail(Items *items, PatternDraft *draft) {
    static const Property PROPERTIES[] = {{KW_size, PROPERTY_FLOAT, DETAIL(facets.size)},
                                          {KW_coords, PROPERTY_FLOAT, DETAIL(facets.coords)},
                                          {0}};
    return read_metric(items, &draft->details.facets.metric) ||
           items_property(items, PROPERTIES, &draft->details);
}

static bool read_density_detail(Items *items, PatternDraft *draft) {
    if (!items_accept(items, KW_interpolate))
        return false;
    const double type = trunc(items_float(items));
    draft->details.interpolation = type == 0 ? 0 : type == 1 ? 1 : 2;
    return true;
}

static Coloring read_coloring(Items *items, int last_type) {
    const int type = items_integer(items, 0, last_type);
    return (Coloring){type, items_float(items)};
}

static int read_exponent(Items *items) {
    const Position where = items_where(items);
    const double given = trunc(items_float(items));
    if (given >= 2 && given <= MAX_EXPONENT)
        return (int)given;
    report_warning(items->in, where, "an exponent that is not from 2 to %d is taken as 2",
                   MAX_EXPONENT);
    return 2;
}

static bool read_fractal_detail(Items *items, PatternDraft *draft) {
    Fractal *fractal = &draft->details.fractal;
    if (items_accept(items, KW_exterior))
        fractal->exterior = read_coloring(items, 8);
    else if (items_accept(items, KW_interior))
        fractal->interior = read_coloring(items, 6);
    else if (!fractal->magnet && items_accept(items, KW_exponent))
        fractal->exponent = read_exponent(items);
    else
        return false;
    const bool is_plain = fractal->exponent == 2 && !fractal->magnet && !fractal->is_julia;
    draft->pattern->type = is_plain ? &TYPE_MANDEL : &TYPE_FRACTAL;
    return true;
}

// Null unless a keyword of a pavement is next.
static int *pavement_number(Pavement *pavement, const Items *items) {
    const struct {
        Keyword keyword;
        int *number;
    } numbers[] = {{KW_number_of_sides, &pavement->sides}, {KW_number_of_tiles, &pavement->tiles},
                   {KW_pattern, &pavement->pattern},       {KW_exterior, &pavement->exterior},
                   {KW_interior, &pavement->interior},     {KW_form, &pavement->form}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (items_at(items, VALUE_KEYWORD) && items_keyword(items) == numbers[i].keyword)
            return numbers[i].number;
    return NULL;
}

// The numbers come in any order, so they are judged together after the last.
static bool read_pavement_detail(Items *items, PatternDraft *draft) {
    Pavement *pavement = &draft->details.pavement;
    int *number = pavement_number(pavement, items);
    if (!number)
        return false;
    const Position where = items_take(items, "a keyword")->where;
    *number = items_integer(items, 0, INT_MAX);
    for (Items rest = *items; !items_done(&rest); items_take(&rest, "an item"))
        if (pavement_number(pavement, &rest))
            return true;
    const char *fault = pavement_fault(pavement);
    if (fault)
        report_error(items->in, where, "%s", fault);
    return true;
}

static const PatternDetails AGATE = {.agate_turbulence = 1}, BRICK = {.brick = {{8, 3, 4.5}, 0.5}},
                            CRACKLE = {.crackle = {.form = {-1, 1, 0}, .metric = 2}},
                            FACETS = {.facets = {.size = 0.1, .metric = 2}},
                            QUILT = {.quilt = {1, 1}},
                            FRACTAL = {.fractal = {.exponent = 2,
                                                   .exterior = {1, 1},
                                                   .interior = {0, 1}}},
                            NONE = {0};

typedef struct {
    Keyword keyword;
    bool has_block; // a slope may have one, and these must
    const PatternType *type;
    const PatternDetails *initial; // null if it has none
    void (*read_arguments)(Items *items, PatternDraft *draft);
    bool (*read_detail)(Items *items, PatternDraft *draft);
} Syntax;

static const Syntax SYNTAXES[] = {
    {KW_agate, .type = &TYPE_AGATE, &AGATE, .read_detail = read_agate_detail},
    {KW_altitude, .type = &TYPE_ALTITUDE},
    {KW_aoi, .type = &TYPE_AOI},
    {KW_boxed, .type = &TYPE_BOXED},
    {KW_bozo, .type = &TYPE_BOZO},
    {KW_brick, .type = &TYPE_BRICK, &BRICK, .read_detail = read_brick_detail},
    {KW_bumps, .type = &TYPE_BUMPS},
    {KW_cells, .type = &TYPE_CELLS},
    {KW_checker, .type = &TYPE_CHECKER},
    {KW_crackle, .type = &TYPE_CRACKLE, &CRACKLE, .read_detail = read_crackle_detail},
    {KW_cubic, .type = &TYPE_CUBIC},
    {KW_cylindrical, .type = &TYPE_CYLINDRICAL},
    {KW_density_file, .type = &TYPE_DENSITY_FILE, &NONE, read_density_file, read_density_detail},
    {KW_dents, .type = &TYPE_DENTS},
    {KW_facets, .type = &TYPE_FACETS, &FACETS, read_facets, read_facets_detail},
    {KW_flow, .type = &TYPE_FLOW},
    {KW_function, .type = &TYPE_FUNCTION, &NONE, read_function},
    {KW_gradient, .type = &TYPE_GRADIENT, .read_arguments = read_direction},
    {KW_granite, .type = &TYPE_GRANITE},
    {KW_hexagon, .type = &TYPE_HEXAGON},
    {KW_image_pattern, .has_block = true, &TYPE_IMAGE, &NONE, read_image},
    {KW_julia, .type = &TYPE_FRACTAL, &FRACTAL, read_julia, read_fractal_detail},
    {KW_leopard, .type = &TYPE_LEOPARD},
    {KW_magnet, .type = &TYPE_FRACTAL, &FRACTAL, read_magnet, read_fractal_detail},
    {KW_mandel, .type = &TYPE_MANDEL, &FRACTAL, read_iterations, read_fractal_detail},
    {KW_marble, .type = &TYPE_MARBLE},
    {KW_object, .has_block = true, &TYPE_OBJECT, &NONE, read_object},
    {KW_onion, .type = &TYPE_ONION},
    {KW_pavement, .type = &TYPE_PAVEMENT, &NONE, start_pavement, read_pavement_detail},
    {KW_pigment_pattern, .has_block = true, &TYPE_PIGMENT, &NONE, read_pigment},
    {KW_planar, .type = &TYPE_PLANAR},
    {KW_quilted, .type = &TYPE_QUILTED, &QUILT, .read_detail = read_quilt_detail},
    {KW_radial, .type = &TYPE_RADIAL},
    {KW_ripples, .type = &TYPE_RIPPLES},
    {KW_sediment, .type = &TYPE_SEDIMENT},
    {KW_slope, .type = &TYPE_SLOPE, .read_arguments = read_slope},
    {KW_spherical, .type = &TYPE_SPHERICAL},
    {KW_spiral1, .type = &TYPE_SPIRAL1, &NONE, read_arms},
    {KW_spiral2, .type = &TYPE_SPIRAL2, &NONE, read_arms},
    {KW_spotted, .type = &TYPE_SPOTTED},
    {KW_square, .type = &TYPE_SQUARE},
    {KW_tiling, .type = &TYPE_TILING, &NONE, read_tiling},
    {KW_triangular, .type = &TYPE_TRIANGULAR},
    {KW_waves, .type = &TYPE_WAVES},
    {KW_wood, .type = &TYPE_WOOD},
    {KW_wrinkles, .type = &TYPE_WRINKLES},
};

static const Syntax *syntax_of_next(const Items *items) {
    const bool is_function = !items_done(items) && value_is(items->next, KW_function);
    const Keyword keyword = is_function ? KW_function : items_keyword(items);
    for (const Syntax *syntax = SYNTAXES; syntax < SYNTAXES + COUNT_OF(SYNTAXES); syntax++)
        if (syntax->keyword == keyword)
            return syntax;
    return NULL;
}

bool pattern_read_type(Items *items, Pattern *pattern) {
    const Syntax *syntax = syntax_of_next(items);
    if (!syntax)
        return false;
    PatternDraft draft = {pattern, syntax->initial ? *syntax->initial : NONE};
    pattern->type = syntax->type;
    pattern->depth = 0;
    pattern->unbuilt = (Unbuilt){0};
    if (syntax->type->has_triangle_wave)
        pattern->wave = WAVE_TRIANGLE;
    if (syntax->type->choices)
        pattern->frequency = 0;
    Items inner;
    if (syntax->read_arguments && items_block(items, syntax->keyword, &inner)) {
        syntax->read_arguments(&inner, &draft);
        if (!syntax->type->choices) // which end the block, and are the caller's to read
            items_finish(&inner);
    } else if (syntax->has_block || items_at(items, VALUE_BLOCK)) {
        items_reject(items);
    } else {
        items_accept(items, syntax->keyword);
        if (syntax->read_arguments)
            syntax->read_arguments(items, &draft);
    }
    pattern->details = syntax->initial ? SHARE(items->in, draft.details) : NULL;
    return true;
}

bool pattern_read_detail(Items *items, Pattern *pattern) {
    for (const Syntax *syntax = SYNTAXES; syntax < SYNTAXES + COUNT_OF(SYNTAXES); syntax++)
        if (syntax->type == pattern->type && syntax->read_detail) {
            PatternDraft draft = {pattern, *pattern->details};
            if (!syntax->read_detail(items, &draft))
                return false;
            pattern->details = SHARE(items->in, draft.details);
            return true;
        }
    return false;
}
