// height_field, whose heights come from a picture, and terrain, which generates them.
#include <limits.h>
#include <strings.h>

#include "base/path.h"
#include "image/image.h"
#include "lang/blocks/blocks.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/source.h"
#include "terrain/terrain.h"

static const Property SURFACE[] = {
    {KW_smooth, PROPERTY_FLAG, offsetof(HeightField, smooth)},
    {KW_water_level, PROPERTY_FLOAT, offsetof(HeightField, water_level)},
    {0},
};

static HeightField *attach_field(Interpreter *in, Node *node) {
    HeightField *field = ARENA_NEW(in->scene->arena, HeightField, 1);
    node->shape = (Shape){.type = &SHAPE_HEIGHT_FIELD, .parameters = field};
    return field;
}

static double pixel_height(const Image *image, int x, int y, double gamma) {
    if (image->indexed)
        return image_sample(image, x, y, 0) * 255 / 256;
    const double first = gamma_decode(gamma, image_sample(image, x, y, 0));
    if (image->channels < 3)
        return first;
    // In a colour picture, red and green are the high and low bytes of the height.
    return (256 * first + gamma_decode(gamma, image_sample(image, x, y, 1))) / 257;
}

// `values` are in the scene's arena.
static const Heights *keep_heights(Interpreter *in, Digest key, int columns, int rows,
                                   const float *values) {
    const size_t count = (size_t)columns * (size_t)rows;
    Heights heights = {
        columns, rows, values, {1, 0}, digest_add((Digest)columns, values, count * sizeof *values)};
    for (size_t i = 0; i < count; i++)
        heights.span =
            (Range){lesser(heights.span.low, values[i]), greater(heights.span.high, values[i])};
    const Heights *kept = ARENA_COPY(in->scene->arena, heights);
    library_keep(in, key, kept);
    in->stats->counts[COUNTER_shapes_read]++;
    return kept;
}

static void set_heights(Node *node, HeightField *field, const Heights *heights) {
    field->heights = heights;
    node->shape.digest =
        digest_number(digest_join(heights->digest, field->smooth), field->water_level);
}

static const Heights *load_heights(Interpreter *in, const char *path, double gamma,
                                   Position where) {
    const Digest key = digest_number(file_stamp(path), gamma);
    const Heights *kept = library_recall(in, key);
    if (kept)
        return kept;
    Image image;
    const PngReading reading = {(size_t)TERRAIN_MAX_RESOLUTION * TERRAIN_MAX_RESOLUTION,
                                .indices = true};
    if (!image_read_png(&image, path, reading, in->failure))
        report_file_error(in, where, "%s", in->failure->message);
    float *values = ARENA_NEW(in->scene->arena, float, (size_t)image.width *(size_t)image.height),
          *next = values;
    for (int y = image.height; y-- > 0;) // the picture's top is the far side
        for (int x = 0; x < image.width; x++)
            *next++ = (float)pixel_height(&image, x, y, gamma);
    free(image.samples);
    if (image.width < 2 || image.height < 2)
        report_error(in, where, "a height_field needs a picture of at least 2 x 2 pixels");
    return keep_heights(in, key, image.width, image.height, values);
}

static const Heights *generate_heights(Interpreter *in, const Terrain *terrain) {
    const Digest key = DIGEST_ADD(0, *terrain);
    const Heights *kept = library_recall(in, key);
    if (kept)
        return kept;
    float *values = ARENA_NEW(in->scene->arena, float,
                              (size_t)terrain->resolution *(size_t)terrain->resolution);
    terrain_generate(terrain, values);
    return keep_heights(in, key, terrain->resolution, terrain->resolution, values);
}

static Unbuilt unbuilt_source(const Items *items) {
    static const Keyword FORMATS[] = {KW_exr, KW_gif, KW_hdr, KW_iff, KW_jpeg, KW_pgm,
                                      KW_pot, KW_ppm, KW_sys, KW_tga, KW_tiff, KW_NONE};
    if (items_at(items, VALUE_FLOAT))
        return (Unbuilt){"a height_field from a function", items->block->where};
    const char *extension =
        items_at(items, VALUE_STRING) ? path_extension(items->next->string->text) : "";
    if (keyword_among(items_keyword(items), FORMATS) ||
        (*extension && strcasecmp(extension, ".png") != 0))
        return (Unbuilt){"a height_field from a format other than PNG", items_where(items)};
    return (Unbuilt){0};
}

void height_field_read(Items *items, Node *node) {
    node->unbuilt_shape = unbuilt_source(items);
    if (node->unbuilt_shape.feature) {
        items->next = items->end;
        return;
    }
    items_accept(items, KW_png);
    const Position where = items_where(items);
    const char *name = items_string(items)->text;
    if (!*path_extension(name) && !source_find(items->in, name, where))
        name = arena_format(&items->in->arena, "%s.png", name);
    const char *path = source_require(items->in, name, where);

    HeightField *field = attach_field(items->in, node);

    double gamma = GAMMA_NONE;
    while (!items_done(items)) {
        if (items_accept(items, KW_gamma))
            gamma = settings_read_gamma(items);
        else if (items_accept(items, KW_premultiplied))
            items_flag(items);
        else if (!items_property(items, SURFACE, field) && !object_modifier(items, node))
            items_reject(items);
    }
    set_heights(node, field, load_heights(items->in, path, gamma, where));
    source_depend(items->in, digest_text(field->heights->digest, name));
}

static double read_within(Items *items, double least, double most) {
    const Position where = items_where(items);
    const double value = items_float(items);
    if (value < least || value > most)
        report_error(items->in, where, "expected a number from %g to %g, found %g", least, most,
                     value);
    return value;
}

static int read_resolution(Items *items, const Terrain *terrain) {
    const Position where = items_where(items);
    const double given = trunc(items_float(items));
    const double within = clamp(given, 3, TERRAIN_MAX_RESOLUTION);
    const bool halves = terrain->generator == terrain_diamond_square;
    const double below = exp2(floor(log2(within - 1)));
    const double nearest = !halves ? within : 1 + (within - 1 < 1.5 * below ? below : 2 * below);
    if (given != nearest)
        report_error(items->in, where, "the resolution must be %sfrom 3 to %d; the nearest is %g",
                     halves ? "a power of two plus one, " : "", TERRAIN_MAX_RESOLUTION, nearest);
    return (int)nearest;
}

static bool read_terrain_setting(Items *items, Terrain *terrain) {
    const bool has_octaves = terrain->generator == terrain_perlin;
    if (items_accept(items, KW_seed))
        terrain->seed = (uint32_t)items_integer(items, INT_MIN, INT_MAX);
    else if (items_accept(items, KW_resolution))
        terrain->resolution = read_resolution(items, terrain);
    else if (items_accept(items, KW_roughness))
        terrain->roughness = read_within(items, 0, 1);
    else if (has_octaves && items_accept(items, KW_octaves))
        terrain->octaves = (size_t)items_integer(items, 1, TERRAIN_MAX_OCTAVES);
    else if (has_octaves && items_accept(items, KW_frequency))
        terrain->frequency = read_within(items, 0.01, 2048);
    else if (has_octaves && items_accept(items, KW_lacunarity))
        terrain->lacunarity = read_within(items, 1, 16);
    else
        return false;
    return true;
}

void terrain_read(Items *items, Node *node) {
    Terrain terrain = {.resolution = 513,
                       .roughness = 0.5,
                       .octaves = TERRAIN_MAX_OCTAVES,
                       .frequency = 3,
                       .lacunarity = 2};
    if (items_accept(items, KW_diamond_square))
        terrain.generator = terrain_diamond_square;
    else if (items_accept(items, KW_perlin))
        terrain.generator = terrain_perlin;
    else
        report_error(items->in, items_where(items),
                     "a terrain begins with diamond_square or perlin");

    HeightField *field = attach_field(items->in, node);
    field->smooth = true;
    while (!items_done(items))
        if (!read_terrain_setting(items, &terrain) && !items_property(items, SURFACE, field) &&
            !object_modifier(items, node))
            items_reject(items);

    set_heights(node, field, generate_heights(items->in, &terrain));
}
