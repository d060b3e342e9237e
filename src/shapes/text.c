#include "base/path.h"
#include "shapes/extrusion.h"
#include "shapes/font.h"
#include "shapes/shape.h"

typedef struct {
    Lettering lettering;
    Extrusion extrusion;
    Bounds bounds;
} Text;

static const char *read_font(ShapeReader *reader) {
    static const char *const INTERNAL[] = {"povlogo.ttf", "timrom.ttf", "cyrvetic.ttf",
                                           "crystal.ttf"};
    if (reader_word(reader, "ttf")) {
        const char *name = reader_string(reader);
        return strchr(path_name(name), '.') ? name
                                            : arena_format(reader_arena(reader), "%s.ttf", name);
    }
    const bool bracketed = reader_enter(reader, "internal");
    if (!bracketed && !reader_word(reader, "internal"))
        reader_fail(reader, "a text begins with 'ttf' and a font's name, or with 'internal'");
    const size_t number = (size_t)reader_integer(reader, INT32_MIN, INT32_MAX);
    if (bracketed)
        reader_leave(reader);
    return INTERNAL[number < COUNT_OF(INTERNAL) ? number : 0];
}

static void text_read(ShapeReader *reader, Shape *shape) {
    const char *path = reader_file(reader, read_font(reader)), *string = reader_string(reader);
    const double thickness = reader_number(reader);
    const Vec3 spacing = reader_vector(reader); // POV-Ray ignores its z
    if (greater(fabs(thickness), vec3_length(spacing)) > MAX_COORDINATE)
        reader_fail(reader, "a text's thickness and offset are at most %g", MAX_COORDINATE);
    Text text = {.lettering = font_set(reader, path, string, spacing),
                 .extrusion = {lesser(thickness, 0), greater(thickness, 0), .bands = 1},
                 .bounds = *string ? bounds_empty() : bounds_around(vec3_all(0), vec3_all(0))};
    for (size_t i = 0; i < text.lettering.letter_count; i++) {
        const Letter *letter = &text.lettering.letters[i];
        const Bounds box = text.lettering.glyphs[letter->glyph].box;
        text.bounds = bounds_join(text.bounds, (Bounds){vec3_add(box.low, letter->place),
                                                        vec3_add(box.high, letter->place)});
    }
    text.bounds.low.z = text.extrusion.low;
    text.bounds.high.z = text.extrusion.high;
    shape->parameters = ARENA_COPY(reader_arena(reader), text);
}

static Bounds text_bounds(const Shape *shape, const Affine *transform) {
    const Text *text = shape->parameters;
    return affine_bounds(transform, text->bounds);
}

static MeshSize fill_glyphs(const Text *text, double tolerance, Section *sections) {
    const Lettering *lettering = &text->lettering;
    for (size_t i = 0; i < lettering->glyph_count; i++) {
        section_free(&sections[i]);
        sections[i] = section_new(lettering->glyphs[i].outlines, tolerance);
    }
    MeshSize size = {0};
    for (size_t i = 0; i < lettering->letter_count; i++)
        extrusion_count(&text->extrusion, &sections[lettering->letters[i].glyph], &size);
    return size;
}

static const Mesh *text_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Text *text = shape->parameters;
    const Lettering *lettering = &text->lettering;
    Section *sections = memory_new(lettering->glyph_count + 1, sizeof *sections);
    double tolerance = detail->tolerance;
    MeshSize size = fill_glyphs(text, tolerance, sections);
    while (size.vertices > MESH_VERTEX_BUDGET && tolerance < 1) {
        tolerance *= 4;
        size = fill_glyphs(text, tolerance, sections);
    }
    Mesh *mesh = mesh_new(arena, bounds_center(text->bounds), size.vertices, size.triangles, true);
    for (size_t i = 0; i < lettering->letter_count; i++) {
        const Affine frame = affine_translation(lettering->letters[i].place);
        extrusion_add(&text->extrusion, &sections[lettering->letters[i].glyph], &frame, mesh);
    }
    mesh->closed = true;
    for (size_t i = 0; i < lettering->glyph_count; i++)
        section_free(&sections[i]);
    free(sections);
    return mesh;
}

static double letter_field(const Lettering *lettering, const Letter *letter, Vec3 point,
                           double limit) {
    const Chain *chain = &lettering->glyphs[letter->glyph].chain;
    const Vec3 local = {point.x - letter->place.x, point.y - letter->place.y, 0};
    if (chain->pieces.count == 0)
        return limit;
    // From afar, a letter's box is near enough to its distance.
    const double to_box = bounds_distance(chain_bounds(chain), local);
    if (to_box > 0.1 || to_box > greater(limit, 0))
        return lesser(to_box, limit);
    return lesser(chain_field(chain, local), limit);
}

static double text_field(const Shape *shape, Vec3 point) {
    const Text *text = shape->parameters;
    double walls = MAX_COORDINATE;
    for (size_t i = 0; i < text->lettering.letter_count; i++)
        walls = letter_field(&text->lettering, &text->lettering.letters[i], point, walls);
    return extrusion_field(&text->extrusion, walls, point.z);
}

const ShapeType SHAPE_TEXT = {
    .name = "text",
    .read = text_read,
    .is_curved = true,
    .is_distance = true,
    .bounds = text_bounds,
    .mesh = text_mesh,
    .field = text_field,
};
