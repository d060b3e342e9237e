#include "pattern/texels.h"

#include <sched.h>
#include <stdatomic.h>

// What runs for each texel is worth more code than the compiler allows.
#define INLINE static inline __attribute__((always_inline))

enum {
    TILE = 16, // a page of texels
    // Levels up to this are made straight from the pixels, so that a picture seen from far off
    // never needs its largest levels.
    LAST_DIRECT_LEVEL = 3,
    MAX_LEVELS = 17,
    MAX_PROBES = 8,
};

typedef enum { TILE_EMPTY, TILE_BEGUN, TILE_READY } TileState;

typedef struct {
    int width, height, tiles_across;
    PixelVector scale; // its texels to a pixel
    Texel *tiles;      // weighted
    _Atomic uint8_t *states;
} Level;

// The common ones have code of their own.
typedef enum { LAYOUT_OPAQUE_BYTES, LAYOUT_INDICES, LAYOUT_OTHER } Layout;

struct Texels {
    Image image;
    Layout layout;
    TexelCoding coding;
    const Texel *palette;
    const float *curve; // by stored value; null if each pixel needs texel_decode
    Digest digest;
    bool is_opaque;
    int last_level;
    Level levels[MAX_LEVELS]; // the first is the image, and has no tiles
};

// Decoding.

static double regamma(const TexelCoding *coding, double value) {
    if (coding->from_gamma == coding->to_gamma)
        return value;
    const double linear = gamma_decode(coding->from_gamma, value);
    if (coding->to_gamma == GAMMA_SRGB)
        return linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return gamma_decode(1 / coding->to_gamma, linear);
}

Texel texel_decode(const TexelCoding *coding, Vec3 stored, double alpha) {
    Vec3 rgb = {regamma(coding, stored.x), regamma(coding, stored.y), regamma(coding, stored.z)};
    if (coding->premultiplied && alpha > 0)
        rgb = vec3_scale(rgb, 1 / alpha);
    return (Texel){(float)rgb.x, (float)rgb.y, (float)rgb.z, (float)(1 - clamp(alpha, 0, 1))};
}

static Texel decode_pixel(const Texels *texels, int x, int y) {
    const Image *image = &texels->image;
    const int step = image->channels >= 3;
    const Vec3 stored = {image_sample(image, x, y, 0), image_sample(image, x, y, step),
                         image_sample(image, x, y, 2 * step)};
    return texel_decode(&texels->coding, stored,
                        texels->is_opaque ? 1 : image_sample(image, x, y, image->channels - 1));
}

INLINE unsigned stored_at(const Image *image, int depth, size_t index) {
    return depth == 8 ? image->samples[index] : ((const uint16_t *)image->samples)[index];
}

INLINE Texel look_up(const Texels *texels, size_t pixel, int depth, bool is_opaque) {
    const Image *image = &texels->image;
    const size_t channels = (size_t)image->channels, step = channels >= 3, first = pixel * channels;
    const unsigned most = (1U << depth) - 1,
                   alpha = is_opaque ? most : stored_at(image, depth, first + channels - 1);
    return (Texel){texels->curve[stored_at(image, depth, first)],
                   texels->curve[stored_at(image, depth, first + step)],
                   texels->curve[stored_at(image, depth, first + 2 * step)],
                   (float)(most - alpha) / (float)most};
}

INLINE Texel pixel_at(const Texels *texels, int x, int y) {
    const size_t pixel = (size_t)y * (size_t)texels->image.width + (size_t)x;
    if (texels->layout == LAYOUT_OPAQUE_BYTES)
        return look_up(texels, pixel, 8, true);
    if (texels->layout == LAYOUT_INDICES)
        return texels->palette[texels->image.samples[pixel]];
    return texels->curve ? look_up(texels, pixel, texels->image.depth, texels->is_opaque)
                         : decode_pixel(texels, x, y);
}

// A colour's weight in a mean. It is never quite zero, so that a clear pixel keeps its colour.
INLINE Texel weight_of(const Texels *texels, Texel texel) {
    const float weight = texels->coding.is_data ? 1 : 1 - texel[TEXEL_TRANSMIT] * (255.0F / 256);
    return (Texel){weight, weight, weight, 1};
}

INLINE Texel weighted(const Texels *texels, Texel texel) {
    return texels->is_opaque ? texel : texel * weight_of(texels, texel);
}

// MIP levels. Each spans the whole picture, whatever its size, so each repeats without a seam.

static void make_tile(const Texels *texels, int level, int left, int top, Texel *tile);

static void await_tile(const Texels *texels, int level, int tile) {
    const Level *own = &texels->levels[level];
    uint8_t expected = TILE_EMPTY;
    if (atomic_compare_exchange_strong(&own->states[tile], &expected, TILE_BEGUN)) {
        make_tile(texels, level, tile % own->tiles_across * TILE, tile / own->tiles_across * TILE,
                  own->tiles + (size_t)tile * TILE * TILE);
        own->states[tile] = TILE_READY;
    }
    while (own->states[tile] != TILE_READY)
        sched_yield();
}

// Weighted.
INLINE Texel texel_at(const Texels *texels, int level, unsigned x, unsigned y) {
    if (level == 0)
        return weighted(texels, pixel_at(texels, (int)x, (int)y));
    const Level *own = &texels->levels[level];
    const size_t tile = y / TILE * (unsigned)own->tiles_across + x / TILE;
    if (atomic_load_explicit(&own->states[tile], memory_order_acquire) != TILE_READY)
        await_tile(texels, level, (int)tile);
    return own->tiles[(tile * TILE + y % TILE) * TILE + x % TILE];
}

// The cells of a finer row that one cell of a coarser row covers, and the share of each.
typedef struct {
    int first, count;
    float shares[(1 << LAST_DIRECT_LEVEL) + 1];
} Cover;

static Cover cover_of(int cell, int coarse, int fine) {
    const int64_t start = (int64_t)cell * fine, end = start + fine; // in 1/coarse of a fine cell
    Cover cover = {.first = (int)(start / coarse)};
    for (int64_t edge = (int64_t)cover.first * coarse; edge < end; edge += coarse)
        cover.shares[cover.count++] = (float)((lesser((double)(edge + coarse), (double)end) -
                                               greater((double)edge, (double)start)) /
                                              fine);
    return cover;
}

static void make_tile(const Texels *texels, int level, int left, int top, Texel *tile) {
    const int source = level <= LAST_DIRECT_LEVEL ? 0 : level - 1;
    const Level *own = &texels->levels[level], *finer = &texels->levels[source];
    Cover columns[TILE];
    int width = 0;
    for (; width < TILE && left + width < own->width; width++)
        columns[width] = cover_of(left + width, own->width, finer->width);
    for (int y = 0; y < TILE && top + y < own->height; y++) {
        const Cover rows = cover_of(top + y, own->height, finer->height);
        for (int row = 0; row < rows.count; row++)
            for (int x = 0; x < width; x++) {
                Texel sum = {0};
                for (int i = 0; i < columns[x].count; i++)
                    sum += columns[x].shares[i] *
                           texel_at(texels, source, columns[x].first + i, rows.first + row);
                tile[y * TILE + x] += rows.shares[row] * sum;
            }
    }
}

// The system gives the arena's zeroed pages no memory until they are written.
static void add_levels(Arena *arena, Texels *texels) {
    Level *level = texels->levels;
    *level = (Level){.width = texels->image.width, .height = texels->image.height};
    for (; level->width > 1 || level->height > 1; level++) {
        const int width = (level->width + 1) / 2, height = (level->height + 1) / 2,
                  across = (width + TILE - 1) / TILE;
        const size_t tiles = (size_t)across * (size_t)((height + TILE - 1) / TILE);
        level[1] =
            (Level){width,
                    height,
                    across,
                    {(double)width / texels->image.width, (double)height / texels->image.height},
                    ARENA_NEW(arena, Texel, tiles * TILE * TILE),
                    ARENA_NEW(arena, _Atomic uint8_t, tiles)};
        texels->last_level++;
    }
}

static bool find_opaque(const Image *image, const Texel *palette) {
    for (int i = 0; image->indexed && i < IMAGE_MAX_PALETTE; i++)
        if (palette[i][TEXEL_TRANSMIT] != 0)
            return false;
    for (int y = 0; image_has_alpha(image) && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (image_sample(image, x, y, image->channels - 1) < 1)
                return false;
    return true;
}

const Texels *texels_new(Arena *arena, const Image *image, const TexelCoding *coding,
                         const Texel *palette, Digest digest) {
    Texels *texels = ARENA_NEW(arena, Texels, 1);
    *texels = (Texels){*image, LAYOUT_OTHER, *coding, .digest = digest,
                       .is_opaque = find_opaque(image, palette)};
    if (image->indexed) {
        texels->layout = LAYOUT_INDICES;
        texels->palette = arena_copy(arena, palette, IMAGE_MAX_PALETTE * sizeof *palette);
    } else if (image->depth <= 16 && (texels->is_opaque || !coding->premultiplied)) {
        const int most = (1 << image->depth) - 1;
        float *curve = ARENA_NEW(arena, float, (size_t)most + 1);
        for (int i = 0; i <= most; i++)
            curve[i] = (float)regamma(coding, (double)i / most);
        texels->curve = curve;
        if (image->depth == 8 && texels->is_opaque)
            texels->layout = LAYOUT_OPAQUE_BYTES;
    }
    add_levels(arena, texels);
    return texels;
}

const Image *texels_image(const Texels *texels) {
    return &texels->image;
}

Digest texels_digest(const Texels *texels) {
    return texels->digest;
}

bool texels_are_opaque(const Texels *texels) {
    return texels->is_opaque;
}

// Filtering.

INLINE int confine(int cell, int size, bool clamps) {
    if (__builtin_expect((unsigned)cell < (unsigned)size, 1))
        return cell;
    return !clamps ? (cell % size + size) % size : cell < 0 ? 0 : size - 1;
}

// The cells of a row whose middles are on either side of a place.
typedef struct {
    int before, after;
    float beyond; // how far the place is from the one to the other
} Span;

// `shift` moves it by whole cells.
INLINE Span span_at(double place, int shift, int size, bool clamps) {
    // In fixed point, one conversion gives both the cell and the fraction.
    const int64_t fixed = (int64_t)(place * 0x1p24) - (1 << 23);
    const int before = (int)(fixed >> 24) + shift;
    return (Span){confine(before, size, clamps), confine(before + 1, size, clamps),
                  (float)(fixed & 0xFFFFFF) * 0x1p-24F};
}

INLINE Texel mix(Texel a, Texel b, float t) {
    return a + (b - a) * t;
}

// Weighted.
INLINE Texel blend_texels(const Texels *texels, int level, Span x, Span y) {
    return mix(mix(texel_at(texels, level, x.before, y.before),
                   texel_at(texels, level, x.after, y.before), x.beyond),
               mix(texel_at(texels, level, x.before, y.after),
                   texel_at(texels, level, x.after, y.after), x.beyond),
               y.beyond);
}

INLINE Texel probe_level(const Texels *texels, const TexelFilter *filter, int level,
                         PixelVector at) {
    const Level *own = &texels->levels[level];
    return blend_texels(
        texels, level, span_at(at.x * own->scale.x, 0, own->width, filter->clamps),
        span_at(at.y * own->scale.y, 0, own->height, filter->clamps || filter->has_poles));
}

// Catmull and Rom's weights for four cells, `t` of the way from the second to the third.
INLINE Texel cubic_weights(float t) {
    const float s = 1 - t;
    return (Texel){-t * s * s, s * (2 + 2 * t - 3 * t * t), t * (2 + 2 * s - 3 * s * s),
                   -s * t * t} /
           2;
}

static Texel interpolate_cubic(const Texels *texels, bool clamps, PixelVector at) {
    const Image *image = &texels->image;
    const Span left = span_at(at.x, -1, image->width, clamps),
               right = span_at(at.x, 1, image->width, clamps),
               top = span_at(at.y, -1, image->height, clamps),
               bottom = span_at(at.y, 1, image->height, clamps);
    const int xs[] = {left.before, left.after, right.before, right.after},
              ys[] = {top.before, top.after, bottom.before, bottom.after};
    const Texel columns = cubic_weights(left.beyond), rows = cubic_weights(top.beyond);
    Texel sum = {0};
    for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++)
            sum += columns[i] * rows[j] * pixel_at(texels, xs[i], ys[j]);
    return sum;
}

// The share of the second of two cells in a box of one over `sharpness` cells.
INLINE float box_share(float beyond, float sharpness) {
    const float share = (beyond - 0.5F) * sharpness + 0.5F;
    return share > 0 ? (share < 1 ? share : 1) : 0;
}

// The picture at full size. As in POV-Ray, interpolation takes no account of opacity. Weighted.
static Texel probe_pixels(const Texels *texels, const TexelFilter *filter, PixelVector at) {
    if (filter->interpolation == INTERPOLATE_BICUBIC)
        return weighted(texels, interpolate_cubic(texels, filter->clamps, at));
    Span x = span_at(at.x, 0, texels->image.width, filter->clamps),
         y = span_at(at.y, 0, texels->image.height, filter->clamps);
    if (filter->interpolation == INTERPOLATE_NONE) {
        if (filter->probes == 0)
            return texel_at(texels, 0, x.beyond < 0.5F ? x.before : x.after,
                            y.beyond < 0.5F ? y.before : y.after);
        x.beyond = box_share(x.beyond, filter->sharpness[0]);
        y.beyond = box_share(y.beyond, filter->sharpness[1]);
        return blend_texels(texels, 0, x, y);
    }
    // One lane for each corner.
    const Texel dx = {x.beyond, 1 - x.beyond, x.beyond, 1 - x.beyond},
                dy = {y.beyond, y.beyond, 1 - y.beyond, 1 - y.beyond};
    Texel shares = (1 - dx) * (1 - dy);
    if (filter->interpolation == INTERPOLATE_BY_DISTANCE) {
        shares = 1 / (dx * dx + dy * dy + 1e-12F);
        shares /= shares[0] + shares[1] + shares[2] + shares[3];
    }
    return weighted(texels, shares[0] * pixel_at(texels, x.before, y.before) +
                                shares[1] * pixel_at(texels, x.after, y.before) +
                                shares[2] * pixel_at(texels, x.before, y.after) +
                                shares[3] * pixel_at(texels, x.after, y.after));
}

// Exact at powers of two, and linear between them.
INLINE float rough_log2(double value) {
    const union {
        float number;
        int32_t bits;
    } single = {(float)value};
    return (float)single.bits / (1 << 23) - 127;
}

// The probes lie along the major axis of the ellipse that the sides span, and are as wide as its
// minor axis, or wider if there would be too many: McCormack and others, "Feline", 1999.
void texels_fit_filter(const Texels *texels, const PixelVector sides[2], TexelFilter *filter) {
    double xx = sides[0].x * sides[0].x + sides[1].x * sides[1].x,
           yy = sides[0].y * sides[0].y + sides[1].y * sides[1].y;
    filter->probes = xx + yy != 0;
    if (!(xx + yy < 1e12)) {
        filter->level = texels->last_level;
        xx = yy = 1;
    } else if (xx + yy > 1) {
        const double xy = sides[0].x * sides[0].y + sides[1].x * sides[1].y;
        const double middle = (xx + yy) / 2, spread = sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
        // These three are squares.
        const double major = middle + spread, minor = middle - spread,
                     width = greater(greater(minor, major / (MAX_PROBES * MAX_PROBES)), 1);
        // Reading a level bilinearly blurs by more than one of its texels, so a finer one is taken.
        const double level = clamp(rough_log2(width) / 2 - 0.4, 0, texels->last_level);
        filter->level = (int)level;
        filter->coarser = (float)(level - filter->level);
        const int probes = filter->probes = (int)greater(sqrt(major / width) + 0.75, 1);
        if (probes > 1) {
            const PixelVector axis =
                xx > yy ? (PixelVector){major - yy, xy} : (PixelVector){xy, major - xx};
            const double scale =
                sqrt(major / (probes * probes * (axis.x * axis.x + axis.y * axis.y) + 1e-30));
            filter->step = (PixelVector){axis.x * scale, axis.y * scale};
            // Each is left with what their spacing does not cover.
            xx -= (probes * probes - 1) * filter->step.x * filter->step.x;
            yy -= (probes * probes - 1) * filter->step.y * filter->step.y;
        }
    }
    if (filter->interpolation == INTERPOLATE_NONE && filter->level == 0) {
        filter->sharpness[0] = 1 / sqrtf((float)clamp(xx, 1e-12, 1));
        filter->sharpness[1] = 1 / sqrtf((float)clamp(yy, 1e-12, 1));
    }
}

Texel texels_mean(const Texels *texels, const TexelFilter *filter, PixelVector center) {
    const int level = filter->level, count = filter->probes ? filter->probes : 1;
    Texel fine = {0}, coarse = {0};
    for (int i = 0; i < count; i++) {
        const double along = i - (count - 1) / 2.0;
        const PixelVector at = {center.x + along * filter->step.x,
                                center.y + along * filter->step.y};
        fine += level ? probe_level(texels, filter, level, at) : probe_pixels(texels, filter, at);
        if (filter->coarser > 0)
            coarse += probe_level(texels, filter, level + 1, at);
    }
    const Texel mean = mix(fine, coarse, filter->coarser) * (1 / (float)count);
    return texels->is_opaque ? mean : mean / weight_of(texels, mean);
}
