#include "pattern/texels.h"

#include <sched.h>
#include <stdatomic.h>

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
    Texel *tiles; // weighted
    _Atomic uint8_t *states;
} Level;

struct Texels {
    const Image *image;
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
    const Image *image = texels->image;
    const int step = image->channels >= 3;
    const Vec3 stored = {image_sample(image, x, y, 0), image_sample(image, x, y, step),
                         image_sample(image, x, y, 2 * step)};
    return texel_decode(&texels->coding, stored,
                        image_has_alpha(image) ? image_sample(image, x, y, image->channels - 1)
                                               : 1);
}

static inline unsigned stored_at(const Image *image, size_t index) {
    return image->depth == 8 ? image->samples[index] : ((const uint16_t *)image->samples)[index];
}

static inline Texel pixel_at(const Texels *texels, int x, int y) {
    const Image *image = texels->image;
    const size_t channels = (size_t)image->channels, step = channels >= 3,
                 first = ((size_t)y * (size_t)image->width + (size_t)x) * channels;
    if (image->indexed)
        return texels->palette[image->samples[first]];
    const float *curve = texels->curve;
    if (!curve)
        return decode_pixel(texels, x, y);
    Texel texel = {curve[stored_at(image, first)], curve[stored_at(image, first + step)],
                   curve[stored_at(image, first + 2 * step)], 0};
    if (texels->is_opaque)
        return texel;
    const float alpha =
        (float)stored_at(image, first + channels - 1) / (float)((1 << image->depth) - 1);
    texel[TEXEL_TRANSMIT] = 1 - alpha;
    return texel;
}

// A colour's weight in a mean. It is never quite zero, so that a clear pixel keeps its colour.
static inline Texel weight_of(const Texels *texels, Texel texel) {
    const float weight = texels->coding.is_data ? 1 : 1 - texel[TEXEL_TRANSMIT] * (255.0f / 256);
    return (Texel){weight, weight, weight, 1};
}

static inline Texel weighted(const Texels *texels, Texel texel) {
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
static inline Texel texel_at(const Texels *texels, int level, unsigned x, unsigned y) {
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
    *level = (Level){.width = texels->image->width, .height = texels->image->height};
    for (; level->width > 1 || level->height > 1; level++) {
        const int width = (level->width + 1) / 2, height = (level->height + 1) / 2,
                  across = (width + TILE - 1) / TILE;
        const size_t tiles = (size_t)across * (size_t)((height + TILE - 1) / TILE);
        level[1] = (Level){width, height, across, ARENA_NEW(arena, Texel, tiles * TILE * TILE),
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
    *texels = (Texels){image, *coding, .digest = digest, .is_opaque = find_opaque(image, palette)};
    if (image->indexed) {
        texels->palette = arena_copy(arena, palette, IMAGE_MAX_PALETTE * sizeof *palette);
    } else if (image->depth <= 16 && (texels->is_opaque || !coding->premultiplied)) {
        const int most = (1 << image->depth) - 1;
        float *curve = ARENA_NEW(arena, float, (size_t)most + 1);
        for (int i = 0; i <= most; i++)
            curve[i] = (float)regamma(coding, (double)i / most);
        texels->curve = curve;
    }
    add_levels(arena, texels);
    return texels;
}

const Image *texels_image(const Texels *texels) {
    return texels->image;
}

Digest texels_digest(const Texels *texels) {
    return texels->digest;
}

bool texels_are_opaque(const Texels *texels) {
    return texels->is_opaque;
}

// Filtering.

static inline int confine(int cell, int size, bool clamps) {
    if ((unsigned)cell < (unsigned)size)
        return cell;
    return !clamps ? (cell % size + size) % size : cell < 0 ? 0 : size - 1;
}

// The last cell whose middle is not past `place`, and how far past that middle `place` is.
static inline int cell_before(double place, float *beyond) {
    const double shifted = place - 0.5;
    const int cell = (int)shifted - (shifted < (int)shifted);
    *beyond = (float)(shifted - cell);
    return cell;
}

static inline Texel mix(Texel a, Texel b, float t) {
    return a + (b - a) * t;
}

// The mean over a box of at most one texel, `size`: bilinear when it is that large, and the nearest
// texel when it is a point. Weighted.
static Texel box_at(const Texels *texels, int level, const TexelPatch *patch, PixelVector at,
                    PixelVector size) {
    const Level *own = &texels->levels[level];
    if (level > 0)
        at = (PixelVector){at.x * own->width / texels->image->width,
                           at.y * own->height / texels->image->height};
    float right, down;
    const int x = cell_before(at.x, &right), y = cell_before(at.y, &down);
    if (level == 0) {
        right = (float)clamp((right - 0.5) / size.x + 0.5, 0, 1);
        down = (float)clamp((down - 0.5) / size.y + 0.5, 0, 1);
    }
    const bool clamps_y = patch->clamps || patch->has_poles;
    const int x0 = confine(x, own->width, patch->clamps),
              x1 = confine(x + 1, own->width, patch->clamps),
              y0 = confine(y, own->height, clamps_y), y1 = confine(y + 1, own->height, clamps_y);
    return mix(mix(texel_at(texels, level, x0, y0), texel_at(texels, level, x1, y0), right),
               mix(texel_at(texels, level, x0, y1), texel_at(texels, level, x1, y1), right), down);
}

static inline Texel pixel_near(const Texels *texels, const TexelPatch *patch, int x, int y) {
    return pixel_at(texels, confine(x, texels->image->width, patch->clamps),
                    confine(y, texels->image->height, patch->clamps));
}

// Catmull and Rom's weights for four cells, `t` of the way from the second to the third.
static inline Texel cubic_weights(float t) {
    const float s = 1 - t;
    return (Texel){-t * s * s, s * (2 + 2 * t - 3 * t * t), t * (2 + 2 * s - 3 * s * s),
                   -s * t * t} *
           0.5f;
}

// The picture between its pixels, as POV-Ray has it. Not weighted.
static Texel interpolate(const Texels *texels, const TexelPatch *patch, PixelVector at) {
    float right, down;
    const int x = cell_before(at.x, &right), y = cell_before(at.y, &down);
    if (patch->interpolation == INTERPOLATE_NONE)
        return pixel_near(texels, patch, x + (right >= 0.5f), y + (down >= 0.5f));
    Texel sum = {0};
    if (patch->interpolation == INTERPOLATE_BICUBIC) {
        const Texel columns = cubic_weights(right), rows = cubic_weights(down);
        for (int j = 0; j < 4; j++)
            for (int i = 0; i < 4; i++)
                sum += columns[i] * rows[j] * pixel_near(texels, patch, x + i - 1, y + j - 1);
        return sum;
    }
    float total = 0;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++) {
            const float dx = i ? 1 - right : right, dy = j ? 1 - down : down;
            const float weight = patch->interpolation == INTERPOLATE_BILINEAR
                                     ? (1 - dx) * (1 - dy)
                                     : 1 / (dx * dx + dy * dy + 1e-12f);
            sum += weight * pixel_near(texels, patch, x + i, y + j);
            total += weight;
        }
    return sum / total;
}

// A line of probes that stands for a patch.
typedef struct {
    int count;
    PixelVector step, size; // `size` is each probe's extent along x and y
    double level;
} Probes;

// The probes lie along the major axis of the ellipse that the patch's sides span, and are as wide
// as its minor axis, or wider if there would be too many.
static Probes plan_probes(const Texels *texels, const PixelVector sides[2]) {
    const double xx = sides[0].x * sides[0].x + sides[1].x * sides[1].x,
                 yy = sides[0].y * sides[0].y + sides[1].y * sides[1].y,
                 xy = sides[0].x * sides[0].y + sides[1].x * sides[1].y;
    const double middle = (xx + yy) / 2, spread = sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
    const double major = sqrt(middle + spread), minor = sqrt(greater(middle - spread, 0));
    if (!(major < 4 * IMAGE_MAX_SIDE * MAX_PROBES))
        return (Probes){1, .size = {1, 1}, .level = texels->last_level};
    const double width = greater(minor, major / MAX_PROBES);
    Probes probes = {.count = (int)clamp(major / greater(width, 1) + 0.75, 1, MAX_PROBES)};
    // Reading a level bilinearly blurs by more than one of its texels, so a finer one is taken.
    probes.level = width > 1 ? clamp(log2(width) - 0.4, 0, texels->last_level) : 0;
    if (probes.count > 1) {
        const PixelVector axis = xx > yy ? (PixelVector){middle + spread - yy, xy}
                                         : (PixelVector){xy, middle + spread - xx};
        const double scale = major / probes.count / sqrt(axis.x * axis.x + axis.y * axis.y);
        probes.step = (PixelVector){axis.x * scale, axis.y * scale};
    }
    // What the spacing of the probes does not already cover.
    const double spacings = probes.count * probes.count - 1;
    probes.size =
        (PixelVector){sqrt(clamp(xx - spacings * probes.step.x * probes.step.x, 1e-12, 1)),
                      sqrt(clamp(yy - spacings * probes.step.y * probes.step.y, 1e-12, 1))};
    return probes;
}

// Weighted.
static Texel probe(const Texels *texels, int level, const TexelPatch *patch, PixelVector at,
                   PixelVector size) {
    if (level == 0 && patch->interpolation != INTERPOLATE_NONE)
        return weighted(texels, interpolate(texels, patch, at));
    return box_at(texels, level, patch, at, size);
}

Texel texels_mean(const Texels *texels, const TexelPatch *patch) {
    const PixelVector *sides = patch->sides;
    if (sides[0].x == 0 && sides[0].y == 0 && sides[1].x == 0 && sides[1].y == 0)
        return interpolate(texels, patch, patch->center);
    const Probes probes = plan_probes(texels, sides);
    const int level = (int)probes.level;
    const float coarser = (float)(probes.level - level);
    Texel sum = {0};
    for (int i = 0; i < probes.count; i++) {
        const double along = i - (probes.count - 1) / 2.0;
        const PixelVector at = {patch->center.x + along * probes.step.x,
                                patch->center.y + along * probes.step.y};
        const Texel fine = probe(texels, level, patch, at, probes.size);
        sum += coarser > 0 ? mix(fine, box_at(texels, level + 1, patch, at, probes.size), coarser)
                           : fine;
    }
    const Texel mean = sum / (float)probes.count;
    return texels->is_opaque ? mean : mean / weight_of(texels, mean);
}
