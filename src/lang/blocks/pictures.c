// The modifiers of a picture, and how its stored values become colours.
#include "lang/blocks/pictures.h"

#include "lang/blocks/blocks.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/source.h"

typedef struct {
    Picture picture;
    PictureSource source;
    TexelCoding coding;
    Texel palette[IMAGE_MAX_PALETTE], filters[IMAGE_MAX_PALETTE];
} Setup;

static const TexelCoding AS_STORED = {.from_gamma = 1, .to_gamma = 1};

static TexelCoding choose_coding(const Interpreter *in, const PictureSource *source,
                                 PictureUse use) {
    TexelCoding coding = {1, 1, source->premultiplied, use == PICTURE_DATA};
    const double scene = settings_gamma(in), file = source->notes ? source->notes->gamma : 1;
    if (!source->notes || (use == PICTURE_DATA && source->gamma == GAMMA_NONE))
        return coding;
    if (scene == GAMMA_NONE && source->gamma == GAMMA_NONE)
        return coding;
    coding.from_gamma = source->gamma != GAMMA_NONE ? source->gamma
                        : file != GAMMA_NONE        ? file
                                                    : GAMMA_SRGB;
    coding.to_gamma = scene == GAMMA_NONE ? 1 : scene;
    return coding;
}

static void decode_palette(Setup *setup) {
    const ImageNotes *notes = setup->source.notes;
    for (int i = 0; notes && i < notes->palette_size; i++) {
        const uint8_t *entry = notes->palette[i];
        setup->palette[i] = texel_decode(
            &setup->coding, (Vec3){entry[0] / 255.0, entry[1] / 255.0, entry[2] / 255.0},
            entry[3] / 255.0);
    }
}

// Uses that decode a picture alike share its MIP levels.
static const Texels *share_texels(Interpreter *in, const Image *image, Digest content,
                                  const TexelCoding *coding, const Texel *palette) {
    const double facts[] = {coding->from_gamma, coding->to_gamma, coding->premultiplied,
                            coding->on_black, image->channels};
    Digest key = DIGEST_ADD(content, facts);
    if (image->indexed)
        key = digest_add(key, palette, IMAGE_MAX_PALETTE * sizeof *palette);
    const Texels *texels = library_recall(in, key);
    if (!texels) {
        texels = texels_new(in->scene->arena, image, coding, palette, key);
        library_keep(in, key, texels);
    }
    return texels;
}

static bool read_modifier(Items *items, Setup *setup) {
    Picture *picture = &setup->picture;
    if (items_accept(items, KW_once))
        picture->once = true;
    else if (items_accept(items, KW_map_type))
        picture->map_type = (PictureMapping)items_integer(items, 0, 5);
    else if (items_accept(items, KW_interpolate))
        picture->interpolation = (Interpolation)items_integer(items, 0, 4);
    else if (items_accept(items, KW_use_color) || items_accept(items, KW_use_colour))
        picture->channel = PICTURE_USE_COLOR;
    else if (items_accept(items, KW_use_alpha))
        picture->channel = PICTURE_USE_ALPHA;
    else if (items_accept(items, KW_use_index))
        picture->channel = PICTURE_USE_INDEX;
    else if (items_accept(items, KW_filter))
        picture->filter = items_float(items);
    else if (items_accept(items, KW_transmit))
        picture->transmit = items_float(items);
    else if (items_at(items, VALUE_COLOR)) {
        const Color index = items_color(items);
        const int entry = (int)clamp(index.filter + index.transmit, 0, IMAGE_MAX_PALETTE - 1);
        setup->palette[entry][TEXEL_TRANSMIT] = (float)items_float(items);
    } else
        return false;
    return true;
}

const Picture *picture_read(Items *items, PictureUse use, double *bump_size) {
    Interpreter *in = items->in;
    Setup setup = {.source = picture_source_read(items)};
    setup.coding = choose_coding(in, &setup.source, use);
    decode_palette(&setup);
    for (;;)
        if (bump_size && items_accept(items, KW_bump_size))
            *bump_size = items_float(items);
        else if (!read_modifier(items, &setup))
            break;
    const PictureSource *source = &setup.source;
    Texel ramp[IMAGE_MAX_PALETTE];
    for (int i = 0; i < IMAGE_MAX_PALETTE; i++)
        ramp[i] = (Texel){(float)i / 255};
    setup.picture.colors =
        share_texels(in, source->image, source->digest, &setup.coding, setup.palette);
    setup.picture.indices = share_texels(in, source->image, source->digest, &AS_STORED, ramp);
    return ARENA_COPY(in->scene->arena, setup.picture);
}
