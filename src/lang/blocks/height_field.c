// height_field, whose heights come from a picture, and terrain, which generates them.
#include <limits.h>

#include "lang/blocks/blocks.h"
#include "lang/blocks/pictures.h"
#include "lang/library.h"
#include "lang/report.h"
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

// In 65,536ths.
static double pixel_height(const Image *image, int x, int y, double gamma) {
    const double first = image_sample(image, x, y, 0);
    if (image->indexed)
        return 256 * 255 * first;
    const double red = gamma_decode(gamma, first);
    if (image->channels < 3)
        return UINT16_MAX * red;
    const double green = gamma_decode(gamma, image_sample(image, x, y, 1));
    if (image->depth != 16) // red and green are the high and low bytes
        return 255 * (256 * red + green);
    return UINT16_MAX *
           color_gray((Vec3){red, green, gamma_decode(gamma, image_sample(image, x, y, 2))});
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

static const Heights *picture_heights(Interpreter *in, const PictureSource *source) {
    const Digest key = digest_number(digest_text(source->digest, "heights"), source->gamma);
    const Heights *kept = library_recall(in, key);
    if (kept)
        return kept;
    const Image *image = &source->file->image;
    float *values = ARENA_NEW(in->scene->arena, float, (size_t)image->width *(size_t)image->height),
          *next = values;
    for (int y = image->height; y-- > 0;) // the picture's top is the far side
        for (int x = 0; x < image->width; x++)
            *next++ =
                (float)(clamp(pixel_height(image, x, y, source->gamma), 0, UINT16_MAX) / 65536);
    return keep_heights(in, key, image->width, image->height, values);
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

void height_field_read(Items *items, Node *node) {
    const Position where = items_where(items);
    const PictureSource source =
        picture_source_read(items, (size_t)TERRAIN_MAX_RESOLUTION * TERRAIN_MAX_RESOLUTION);
    if (source.file->image.width < 2 || source.file->image.height < 2)
        report_error(items->in, where, "a height_field needs a picture of at least 2 x 2 pixels");
    HeightField *field = attach_field(items->in, node);
    while (items_property(items, SURFACE, field) || object_modifier(items, node))
        continue;
    set_heights(node, field, picture_heights(items->in, &source));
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
    const double below = power_below(within - 1);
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
    while (read_terrain_setting(items, &terrain) || items_property(items, SURFACE, field) ||
           object_modifier(items, node))
        continue;

    set_heights(node, field, generate_heights(items->in, &terrain));
}
