#include "shapes/font.h"

#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

#include "base/file.h"
#include "base/text.h"

enum { MAX_TEXT_SIZE = 100000, MAX_CROSSINGS = 10000 };

typedef struct {
    LIST(Curve) curves;
    Ball at;
    double unit;
} Pen;

static Ball scaled(const Pen *pen, const FT_Vector *point) {
    return (Ball){{(double)point->x * pen->unit, (double)point->y * pen->unit, 0}, 0};
}

static int draw(Pen *pen, Curve curve) {
    LIST_PUSH(pen->curves, curve);
    pen->at = curve.controls[3];
    return 0;
}

static int move_to(const FT_Vector *to, void *user) {
    Pen *pen = user;
    pen->at = scaled(pen, to);
    return 0;
}

static int line_to(const FT_Vector *to, void *user) {
    Pen *pen = user;
    return draw(pen, curve_line(pen->at, scaled(pen, to)));
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user) {
    Pen *pen = user;
    const Ball middle = scaled(pen, control), end = scaled(pen, to);
    return draw(pen, (Curve){{pen->at, ball_lerp(middle, pen->at, 1.0 / 3),
                              ball_lerp(middle, end, 1.0 / 3), end}});
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user) {
    Pen *pen = user;
    return draw(pen, (Curve){{pen->at, scaled(pen, first), scaled(pen, second), scaled(pen, to)}});
}

// Coordinates are doubled, so that the points which TrueType implies halfway between two are exact.
static Curves outlines_of(Arena *arena, FT_Outline *outline, double unit) {
    static const FT_Outline_Funcs STROKES = {move_to, line_to, conic_to, cubic_to, .shift = 1};
    Pen pen = {.unit = unit / 2};
    Curves curves = {0};
    if (FT_Outline_Decompose(outline, &STROKES, &pen) == 0 && pen.curves.count)
        curves = (Curves){arena_copy(arena, pen.curves.items, pen.curves.count * sizeof(Curve)),
                          pen.curves.count};
    free(pen.curves.items);
    return curves;
}

// Big-endian, of two bytes or four. Zero if the font has no such table.
static FT_Long table_number(FT_Face face, FT_ULong table, FT_Long offset, FT_ULong size) {
    FT_Byte bytes[4];
    FT_Long number = 0;
    if (FT_Load_Sfnt_Table(face, table, offset, bytes, &size) == 0)
        for (FT_ULong i = 0; i < size; i++)
            number = number << 8 | bytes[i];
    return number;
}

// POV-Ray's boxes take in the width that a glyph's header claims, which in its stock fonts is not
// always the true one. FreeType does not pass that on.
static int claimed_width(FT_Face face, FT_UInt index) {
    enum { LEFT = 2, RIGHT = 6 };
    const TT_Header *header = FT_Get_Sfnt_Table(face, FT_SFNT_HEAD);
    const FT_Long start = header && header->Index_To_Loc_Format
                              ? table_number(face, TTAG_loca, 4L * index, 4)
                              : 2 * table_number(face, TTAG_loca, 2L * index, 2);
    return (int16_t)table_number(face, TTAG_glyf, start + RIGHT, 2) -
           (int16_t)table_number(face, TTAG_glyf, start + LEFT, 2);
}

static bool load_glyph(Arena *arena, FT_Face face, FT_UInt index, Glyph *glyph) {
    if (FT_Load_Glyph(face, index, FT_LOAD_NO_SCALE) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return false;
    const double unit = 1.0 / face->units_per_EM;
    FT_BBox box;
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    glyph->outlines = outlines_of(arena, &face->glyph->outline, unit);
    glyph->chain = chain_new(arena, glyph->outlines);
    glyph->advance = (double)face->glyph->metrics.horiAdvance * unit;
    const double claimed =
        glyph->outlines.count ? (double)(box.xMin + claimed_width(face, index)) : 0;
    glyph->box =
        (Bounds){vec3_scale((Vec3){(double)box.xMin, (double)box.yMin, 0}, unit),
                 vec3_scale((Vec3){greater((double)box.xMax, claimed), (double)box.yMax, 0}, unit)};
    return true;
}

// A byte that is not UTF-8 is a space, as it is to POV-Ray. Fonts of symbols may keep their
// characters in a private page.
static FT_UInt take_character(FT_Face face, const char **text) {
    const size_t size = text_offset(*text, strnlen(*text, 4), 1);
    const uint32_t code = size == 1 && **text & 0x80 ? ' ' : text_decode(*text);
    *text += size;
    const FT_UInt index = FT_Get_Char_Index(face, code);
    const bool symbols = face->charmap && face->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    return !index && symbols ? FT_Get_Char_Index(face, 0xF000 | code) : index;
}

static double kerning(FT_Face face, FT_UInt left, FT_UInt right) {
    FT_Vector step = {0};
    FT_Get_Kerning(face, left, right, FT_KERNING_UNSCALED, &step);
    return (double)step.x / face->units_per_EM;
}

// Null if it cannot be read, or is too tangled to fill.
static const Glyph *find_glyph(ShapeReader *reader, FT_Face face, Digest font, FT_UInt index) {
    const Digest digest = digest_join(font, index) | 1;
    Glyph *glyph = reader_memo(reader, digest, sizeof *glyph);
    if (!glyph->digest && load_glyph(reader_arena(reader), face, index, glyph) &&
        !chain_crosses_itself(&glyph->chain, MAX_CROSSINGS))
        glyph->digest = digest;
    return glyph->digest ? glyph : NULL;
}

static bool set_letters(ShapeReader *reader, FT_Face face, Digest font, const char *text,
                        Vec3 spacing, Lettering *lettering) {
    Letter *letters = ARENA_NEW(reader_arena(reader), Letter, strlen(text));
    *lettering = (Lettering){letters, 0};
    Vec3 place = {0};
    for (FT_UInt previous = 0; *text;) {
        const FT_UInt index = take_character(face, &text);
        const Glyph *glyph = find_glyph(reader, face, font, index);
        if (!glyph)
            return false;
        // The first letter's ink begins at the origin.
        place.x += lettering->count ? kerning(face, previous, index) : -glyph->box.low.x;
        letters[lettering->count++] = (Letter){glyph, place};
        place = vec3_add(place, (Vec3){glyph->advance + spacing.x, spacing.y, 0});
        previous = index;
    }
    return true;
}

Lettering font_set(ShapeReader *reader, const char *path, const char *text, Vec3 spacing) {
    if (strlen(text) > MAX_TEXT_SIZE)
        reader_fail(reader, "a text has at most %d bytes", MAX_TEXT_SIZE);
    FT_Library library;
    if (FT_Init_FreeType(&library) != 0)
        memory_exhausted();
    FT_Face face;
    Lettering lettering;
    bool good = FT_New_Face(library, path, 0, &face) == 0 && FT_IS_SCALABLE(face);
    if (good && !face->charmap && face->num_charmaps > 0)
        FT_Set_Charmap(face, face->charmaps[0]);
    good = good && set_letters(reader, face, file_stamp(path), text, spacing, &lettering);
    FT_Done_FreeType(library);
    if (!good)
        reader_fail(reader, "'%s' is not a font of outlines, or is damaged", path);
    return lettering;
}
