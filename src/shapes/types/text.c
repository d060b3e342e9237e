// A text is a union of letters, each of which is one of these shapes, so that like ones share a
// mesh.
#include "base/path.h"
#include "shapes/extrusion.h"
#include "shapes/font.h"
#include "shapes/shape.h"

typedef struct {
    const Glyph *glyph;
    Extrusion extrusion;
} Slug;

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

static const Node *letter_node(Arena *arena, const Letter *letter, double thickness) {
    const Slug slug = {letter->glyph, {lesser(thickness, 0), greater(thickness, 0), .bands = 1}};
    const Affine place = affine_translation(letter->place);
    const Node node = {.shape = {&SHAPE_TEXT, ARENA_COPY(arena, slug),
                                 .digest = digest_number(letter->glyph->digest, thickness)},
                       .transform = ARENA_COPY(arena, place),
                       .leaves = 1,
                       .needs_texture = true};
    return ARENA_COPY(arena, node);
}

static void text_read(ShapeReader *reader, Shape *shape) {
    (void)shape;
    const char *path = reader_file(reader, read_font(reader)), *string = reader_string(reader);
    const double thickness = reader_number(reader);
    const Vec3 spacing = reader_vector(reader); // POV-Ray ignores its z
    if (greater(fabs(thickness), vec3_length(spacing)) > MAX_COORDINATE)
        reader_fail(reader, "a text's thickness and offset are at most %g", MAX_COORDINATE);
    const Lettering lettering = font_set(reader, path, string, spacing);
    const Node **children = ARENA_NEW(reader_arena(reader), const Node *, lettering.count);
    for (size_t i = 0; i < lettering.count; i++)
        children[i] = letter_node(reader_arena(reader), &lettering.letters[i], thickness);
    reader_compose(reader, children, lettering.count);
}

static Bounds text_bounds(const Shape *shape, const Affine *transform) {
    const Slug *slug = shape->parameters;
    Bounds box = slug->glyph->box;
    box.low.z = slug->extrusion.low;
    box.high.z = slug->extrusion.high;
    return affine_bounds(transform, box);
}

static const Mesh *text_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Slug *slug = shape->parameters;
    Section section = section_new(slug->glyph->outlines, detail->tolerance);
    MeshSize size = {0};
    extrusion_count(&slug->extrusion, &section, &size);
    Mesh *mesh = mesh_new(arena, vec3_all(0), size.vertices, size.triangles, true);
    extrusion_add(&slug->extrusion, &section, &AFFINE_IDENTITY, mesh);
    mesh->closed = true;
    section_free(&section);
    return mesh;
}

static double text_field(const Shape *shape, Vec3 point) {
    const Slug *slug = shape->parameters;
    const double walls = chain_field(&slug->glyph->chain, (Vec3){point.x, point.y, 0});
    return extrusion_field(&slug->extrusion, walls, point.z);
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
