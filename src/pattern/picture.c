#include "pattern/picture.h"

// Where a point falls, in whole pictures from the left and from the bottom, and the gradients of
// those. Footprints go through the gradients, which know no seam.
typedef struct {
    double u, v;
    Vec3 u_gradient, v_gradient;
} Mapped;

// The turns about the y axis, from +x towards +z.
static void map_longitude(Vec3 point, double radius, Mapped *mapped) {
    if (radius > 0) {
        mapped->u = atan2(point.z, point.x) / (2 * M_PI);
        mapped->u_gradient =
            vec3_scale((Vec3){-point.z, 0, point.x}, 1 / (2 * M_PI * radius * radius));
    }
}

// The angle above a circle about the y axis, seen in the point's own meridian, in units of `span`.
static void map_latitude(Vec3 point, double radius, double circle, double span, Mapped *mapped) {
    const double out = radius - circle, square = out * out + point.y * point.y;
    mapped->v = 0.5 + atan2(point.y, out) / span;
    if (radius > 0 && square > 0)
        mapped->v_gradient =
            vec3_scale((Vec3){-point.y * point.x / radius, out, -point.y * point.z / radius},
                       1 / (span * square));
}

static bool is_within(double coordinate) {
    return coordinate >= 0 && coordinate <= 1;
}

// From 0 to 1, whatever it is given.
static double fraction(double coordinate) {
    return clamp(coordinate - floor(coordinate), 0, 1);
}

static bool map_point(const Picture *picture, Vec3 point, Mapped *mapped) {
    const PictureMapping type = picture->map_type;
    *mapped = (Mapped){.v = point.y, .v_gradient = {0, 1, 0}};
    if (type == MAPPING_PLANAR) {
        mapped->u = point.x;
        mapped->u_gradient.x = 1;
        if (picture->once && !is_within(point.x))
            return false;
    } else {
        const double radius = sqrt(point.x * point.x + point.z * point.z);
        map_longitude(point, radius, mapped);
        if (type == MAPPING_SPHERICAL)
            map_latitude(point, radius, 0, M_PI, mapped);
        if (type == MAPPING_TOROIDAL)
            map_latitude(point, radius, 1, 2 * M_PI, mapped);
    }
    if (picture->once && !is_within(mapped->v))
        return false;
    mapped->u = fraction(mapped->u);
    mapped->v = type == MAPPING_SPHERICAL ? clamp(mapped->v, 0, 1) : fraction(mapped->v);
    return true;
}

// A footprint, among the pixels.
typedef struct {
    PixelVector center;
    TexelFilter filter;
} PixelPatch;

static bool find_patch(const Picture *picture, const Footprint *footprint, PixelPatch *patch) {
    Mapped mapped;
    if (!map_point(picture, footprint->center, &mapped))
        return false;
    const Vec3 size = picture_size(picture);
    const double nudge = 1e-5; // an edge belongs to the pixel above it, or to its right
    *patch = (PixelPatch){{mapped.u * size.x + nudge, (1 - mapped.v) * size.y - nudge},
                          {picture->interpolation, picture->once,
                           .has_poles = picture->map_type == MAPPING_SPHERICAL}};
    const Vec3 right = vec3_scale(mapped.u_gradient, size.x),
               down = vec3_scale(mapped.v_gradient, -size.y);
    const PixelVector sides[2] = {
        {vec3_dot(footprint->across, right), vec3_dot(footprint->across, down)},
        {vec3_dot(footprint->down, right), vec3_dot(footprint->down, down)}};
    texels_fit_filter(picture->colors, sides, &patch->filter);
    return true;
}

static Texel mean_of(const Texels *texels, const PixelPatch *patch) {
    return texels_mean(texels, &patch->filter, patch->center);
}

Vec3 picture_size(const Picture *picture) {
    const Image *image = texels_image(picture->colors);
    return (Vec3){image->width, image->height, 0};
}

bool picture_is_opaque(const Picture *picture) {
    const bool has_gaps = picture->once && (picture->map_type == MAPPING_PLANAR ||
                                            picture->map_type == MAPPING_CYLINDRICAL);
    return !has_gaps && !picture->filters && picture->filter == 0 && picture->transmit == 0 &&
           texels_are_opaque(picture->colors);
}

Digest picture_digest(const Picture *picture) {
    const double settings[] = {picture->filter,        picture->transmit, picture->map_type,
                               picture->interpolation, picture->channel,  picture->once};
    const Digest digest = DIGEST_ADD(texels_digest(picture->colors), settings);
    return picture->filters ? digest_join(digest, texels_digest(picture->filters)) : digest;
}

bool picture_place(const Picture *picture, Vec3 point, Vec3 *place) {
    Mapped mapped;
    const bool is_there = map_point(picture, point, &mapped);
    *place = (Vec3){mapped.u, mapped.v, 0};
    return is_there;
}

static Vec3 rgb_of(Texel texel) {
    return (Vec3){texel[0], texel[1], texel[2]};
}

Color picture_color(const Picture *picture, const Footprint *footprint) {
    PixelPatch patch;
    if (!find_patch(picture, footprint, &patch))
        return (Color){vec3_all(1), 0, 1};
    const Texel texel = mean_of(picture->colors, &patch);
    const double filter = picture->filters ? mean_of(picture->filters, &patch)[0] : 0;
    return (Color){rgb_of(texel), filter + picture->filter,
                   texel[TEXEL_TRANSMIT] + picture->transmit};
}

static double brightness(const Picture *picture, const PixelPatch *patch) {
    return color_gray(rgb_of(mean_of(picture->colors, patch)));
}

double picture_value(const Picture *picture, Vec3 point) {
    PixelPatch patch;
    if (!find_patch(picture, &(Footprint){.center = point}, &patch))
        return 0;
    if (picture->channel != PICTURE_USE_ALPHA)
        return clamp(brightness(picture, &patch), 0, 1);
    const Image *image = texels_image(picture->colors);
    const int term = image->indexed || image_has_alpha(image) ? TEXEL_TRANSMIT : 0; // else red
    return clamp(mean_of(picture->colors, &patch)[term], 0, 1);
}

// The index is interpolated, not what it stands for.
static int index_in(const Picture *picture, const PixelPatch *patch) {
    return (int)clamp(255.0 * mean_of(picture->indices, patch)[0] + 1e-4, 0, 255);
}

int picture_index(const Picture *picture, Vec3 point) {
    PixelPatch patch;
    return find_patch(picture, &(Footprint){.center = point}, &patch) ? index_in(picture, &patch)
                                                                      : 0;
}

static double wrap(double place, int size) {
    return place < 0 ? place + size : place >= size ? place - size : place;
}

// Neighbours wrap round the edges, even with `once`.
static double height_beside(const Picture *picture, PixelPatch patch, int right, int down) {
    const Image *image = texels_image(picture->colors);
    patch.center = (PixelVector){wrap(patch.center.x + right, image->width),
                                 wrap(patch.center.y + down, image->height)};
    if (picture->channel == PICTURE_USE_INDEX && image->indexed)
        return index_in(picture, &patch);
    return brightness(picture, &patch);
}

// The slopes are those of a triangle of pixels. POV-Ray takes the picture's rows to be level,
// whatever the mapping.
Vec3 picture_bend(const Picture *picture, const Footprint *footprint, Vec3 normal, double amount) {
    PixelPatch patch;
    if (!find_patch(picture, footprint, &patch))
        return normal;
    const double here = height_beside(picture, patch, 0, 0),
                 left = height_beside(picture, patch, -1, 1),
                 right = height_beside(picture, patch, 1, 1);
    const Vec3 level = vec3_cross(normal, (Vec3){0, 1, 0});
    const Vec3 across = vec3_length(level) > 1e-9 ? vec3_unit(level) : (Vec3){1, 0, 0};
    const Vec3 bent = vec3_add_scaled(normal, across, amount * (left - right) / 2);
    return vec3_add_scaled(bent, vec3_unit(vec3_cross(across, normal)),
                           amount * ((left + right) / 2 - here));
}
