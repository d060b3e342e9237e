// The modifiers of a picture, and how its stored values become colours.
#include "lang/blocks/pictures.h"

#include "lang/blocks/blocks.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/source.h"

enum { MAX_PIXELS = 16384 * 16384 };

typedef struct {
    Picture picture;
    PictureSource source;
    TexelCoding coding;
    Texel palette[IMAGE_MAX_PALETTE], filters[IMAGE_MAX_PALETTE];
} Setup;

static const TexelCoding AS_STORED = {.from_gamma = 1, .to_gamma = 1, .is_data = true};

// GAMMA_NONE if the stored values are to be taken as the scene's own.
static double stored_gamma(const Interpreter *in, const PictureSource *source, PictureUse use) {
    if (source->gamma != GAMMA_NONE)
        return source->gamma;
    if (use == PICTURE_DATA || settings_gamma(in) == GAMMA_NONE)
        return GAMMA_NONE;
    if (source->file->gamma != GAMMA_NONE)
        return source->file->gamma;
    return source->file->is_usually_srgb && in->settings.version >= 3.7 ? GAMMA_SRGB : GAMMA_NONE;
}

static TexelCoding choose_coding(const Interpreter *in, const PictureSource *source,
                                 PictureUse use) {
    const bool is_data = use == PICTURE_DATA;
    const double from = stored_gamma(in, source, use), scene = settings_gamma(in);
    const bool converts = from != GAMMA_NONE;
    return (TexelCoding){converts ? from : 1,
                         converts && !is_data && scene != GAMMA_NONE ? scene : 1,
                         source->premultiplied && !is_data, is_data};
}

static void decode_palette(Setup *setup) {
    const ImageFile *file = setup->source.file;
    for (int i = 0; i < file->palette_size; i++) {
        const uint8_t *entry = file->palette[i];
        setup->palette[i] = texel_decode(
            &setup->coding, vec3_scale((Vec3){entry[0], entry[1], entry[2]}, 1 / 255.0),
            entry[3] / 255.0);
    }
}

// Uses that decode a picture alike share its MIP levels.
static const Texels *share_texels(Interpreter *in, const PictureSource *source,
                                  const TexelCoding *coding, const Texel *palette) {
    const Image *image = &source->file->image;
    const double facts[] = {coding->from_gamma, coding->to_gamma, coding->premultiplied,
                            coding->is_data};
    Digest digest = DIGEST_ADD(source->digest, facts);
    if (image->indexed)
        digest = digest_add(digest, palette, IMAGE_MAX_PALETTE * sizeof *palette);
    // They point at this very image, which an earlier scene may own. An equal one will not do.
    const Digest key = digest_join(digest, (uintptr_t)image);
    const Texels *texels = library_recall(in, key);
    if (!texels) {
        texels = texels_new(in->scene->arena, image, coding, palette, digest);
        library_keep(in, key, texels);
    }
    return texels;
}

// Sets a run of the palette's entries.
static void set_entries(Setup *setup, Keyword term, int first, int end, double amount) {
    for (int i = first; i < end; i++)
        if (term == KW_filter)
            setup->filters[i][0] = (float)amount;
        else
            setup->palette[i][TEXEL_TRANSMIT] = (float)clamp(amount, 0, 1);
}

// `filter all` or `transmit all`. A palette's own values are replaced, and an alpha channel's added
// to.
static void read_for_all(Items *items, Setup *setup, Keyword term) {
    const double amount = items_float(items);
    if (setup->source.file->image.indexed)
        set_entries(setup, term, 0, setup->source.file->palette_size, amount);
    else
        *(term == KW_filter ? &setup->picture.filter : &setup->picture.transmit) = amount;
}

// `filter 5` comes as a colour.
static void read_for_entry(Items *items, Setup *setup) {
    const Position where = items_where(items);
    const Keyword term = items->next->keyword == KW_transmit ? KW_transmit : KW_filter;
    const Color color = items_color(items);
    const double entry = trunc(term == KW_filter ? color.filter : color.transmit);
    const int count = setup->source.file->palette_size;
    if (count == 0)
        report_error(items->in, where, "this picture has no palette; use '%s all'",
                     keyword_name(term));
    if (entry < 0 || entry >= count)
        report_error(items->in, where, "the palette's entries are from 0 to %d, and this is %g",
                     count - 1, entry);
    set_entries(setup, term, (int)entry, (int)entry + 1, items_float(items));
}

// `choices` are digits, with anything else between them.
static int read_choice(Items *items, const char *choices) {
    const Position where = items_where(items);
    const double value = trunc(items_float(items));
    if (value < 0 || value > 9 || !strchr(choices, '0' + (int)value))
        report_error(items->in, where, "expected %s, found %g", choices, value);
    return (int)value;
}

static bool read_modifier(Items *items, Setup *setup) {
    Picture *picture = &setup->picture;
    const Keyword keyword = items_keyword(items);
    if (items_accept(items, KW_once))
        picture->once = true;
    else if (items_accept(items, KW_map_type))
        picture->map_type = (PictureMapping)read_choice(items, "0, 1, 2 or 5");
    else if (items_accept(items, KW_interpolate))
        picture->interpolation = (Interpolation)read_choice(items, "0, 2, 3 or 4");
    else if (items_accept(items, KW_use_color) || items_accept(items, KW_use_colour))
        picture->channel = PICTURE_USE_COLOR;
    else if (items_accept(items, KW_use_alpha))
        picture->channel = PICTURE_USE_ALPHA;
    else if (items_accept(items, KW_use_index))
        picture->channel = PICTURE_USE_INDEX;
    else if (items_accept(items, KW_filter) || items_accept(items, KW_transmit))
        read_for_all(items, setup, keyword);
    else if (items_at(items, VALUE_COLOR))
        read_for_entry(items, setup);
    else
        return false;
    return true;
}

static const Texels *share_indices(Interpreter *in, const PictureSource *source) {
    Texel ramp[IMAGE_MAX_PALETTE];
    for (int i = 0; i < IMAGE_MAX_PALETTE; i++)
        ramp[i] = (Texel){(float)i / 255};
    return share_texels(in, source, &AS_STORED, ramp);
}

static bool has_filters(const Setup *setup) {
    for (int i = 0; i < IMAGE_MAX_PALETTE; i++)
        if (setup->filters[i][0] != 0)
            return true;
    return false;
}

const Picture *picture_read(Items *items, PictureUse use, double *bump_size) {
    Interpreter *in = items->in;
    Setup setup = {.source = picture_source_read(items, MAX_PIXELS)};
    setup.coding = choose_coding(in, &setup.source, use);
    decode_palette(&setup);
    for (;;)
        if (bump_size && items_accept(items, KW_bump_size))
            *bump_size = items_float(items);
        else if (!read_modifier(items, &setup))
            break;

    Picture *picture = &setup.picture;
    picture->colors = share_texels(in, &setup.source, &setup.coding, setup.palette);
    if (has_filters(&setup))
        picture->filters = share_texels(in, &setup.source, &AS_STORED, setup.filters);
    if (use == PICTURE_DATA)
        picture->indices =
            setup.source.file->image.indexed ? share_indices(in, &setup.source) : picture->colors;
    return ARENA_COPY(in->scene->arena, setup.picture);
}
