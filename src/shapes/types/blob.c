#include "shapes/blob.h"

#include "base/table.h"
#include "shapes/implicit.h"

enum { PACKET = 21 }; // points that search the tree together

// A component as the scene gives it.
typedef struct Part {
    const struct Part *previous;
    Vec3 base, cap;
    double radius, strength;
    Affine transform;
    Affine measured; // what POV-Ray's bounds take for the transform
    const Texture *texture;
} Part;

// POV-Ray's frame for a cylinder: the shortest turn from z to its axis.
static Affine turn_towards(Vec3 axis) {
    const Vec3 pivot = {-axis.y, axis.x, 0};
    return vec3_is_zero(pivot)
               ? AFFINE_IDENTITY
               : affine_axis_rotation(pivot, atan2(vec3_length(pivot), axis.z) / radians(1));
}

static void read_geometry(ShapeReader *reader, Part *part, bool is_cylinder) {
    part->base = part->cap = reader_vector(reader);
    if (is_cylinder) {
        part->cap = reader_vector(reader);
        if (vec3_is_zero(vec3_sub(part->cap, part->base)))
            reader_fail(reader, "a cylinder of this blob has both ends at one point");
        part->measured = turn_towards(vec3_sub(part->cap, part->base));
    }
    part->radius = fabs(reader_number(reader));
    reader_word(reader, "strength");
    part->strength = reader_number(reader);

    // Until a sphere is stretched, turning it does not loosen its bounds.
    bool is_round = !is_cylinder;
    for (Affine step = AFFINE_IDENTITY; reader_part_modifier(reader, &step, &part->texture);
         step = AFFINE_IDENTITY) {
        part->transform = affine_then(&part->transform, &step);
        is_round = is_round && affine_is_similarity(&step);
        part->measured = is_round ? affine_scaling(vec3_all(affine_stretch(&part->transform)))
                                  : affine_then(&part->measured, &step);
    }
    reader_leave(reader);
}

static bool read_part(ShapeReader *reader, Part *part) {
    *part = (Part){.transform = AFFINE_IDENTITY, .measured = AFFINE_IDENTITY};
    if (reader_word(reader, "component")) {
        part->strength = reader_number(reader);
        part->radius = fabs(reader_number(reader));
        part->base = part->cap = reader_vector(reader);
        return true;
    }
    const bool is_cylinder = reader_enter(reader, "cylinder");
    if (!is_cylinder && !reader_enter(reader, "sphere"))
        return false;
    read_geometry(reader, part, is_cylinder);
    return true;
}

// POV-Ray puts a ball around each end, and one around the tube between them.
static Bounds loose_bounds(const Part *part) {
    const Vec3 unit =
        bounds_size(affine_bounds(&part->measured, bounds_around(vec3_all(0), vec3_all(0.5))));
    const double stretch = greater(unit.x, greater(unit.y, unit.z)),
                 tube = hypot(part->radius, vec3_length(vec3_sub(part->cap, part->base)) / 2);
    const Vec3 base = affine_point(&part->transform, part->base),
               cap = affine_point(&part->transform, part->cap),
               end = vec3_all(stretch * part->radius);
    return bounds_join(bounds_around(vec3_lerp(base, cap, 0.5), vec3_all(stretch * tube)),
                       bounds_join(bounds_around(base, end), bounds_around(cap, end)));
}

// Gershgorin's bound on the largest singular value.
static double greatest_stretch(const Affine *map) {
    const double xy = fabs(vec3_dot(map->x, map->y)), xz = fabs(vec3_dot(map->x, map->z)),
                 yz = fabs(vec3_dot(map->y, map->z));
    return sqrt(
        greater(vec3_dot(map->x, map->x) + xy + xz,
                greater(vec3_dot(map->y, map->y) + xy + yz, vec3_dot(map->z, map->z) + xz + yz)));
}

static Component component_of(const Part *part) {
    const Vec3 axis = vec3_sub(part->cap, part->base);
    const Affine sized = affine_scaling(vec3_all(part->radius)),
                 frame = affine_facing(part->base, vec3_is_zero(axis) ? AFFINE_IDENTITY.z : axis),
                 placed = affine_then(&sized, &frame), map = affine_then(&placed, &part->transform);
    const Vec3 squares =
        vec3_add(vec3_mul(map.x, map.x), vec3_add(vec3_mul(map.y, map.y), vec3_mul(map.z, map.z)));
    // A little wide, so that rounding cannot make a field depend on the box that found it.
    const Vec3 reach = vec3_scale((Vec3){sqrt(squares.x), sqrt(squares.y), sqrt(squares.z)}, 1.001);
    const Affine into_unit = affine_inverse(&map);
    return (Component){
        into_unit, vec3_length(axis) / part->radius, part->strength, greatest_stretch(&into_unit),
        .bounds = bounds_join(bounds_around(map.origin, reach),
                              bounds_around(affine_point(&part->transform, part->cap), reach))};
}

// Gives each different texture a number.
static void list_textures(ShapeReader *reader, const Part *last, Component *components,
                          size_t count, Shape *shape) {
    const Texture **textures = ARENA_NEW(reader_arena(reader), const Texture *, count);
    TextureList list = {.items = textures};
    Table numbers = {.arena = reader_arena(reader)};
    for (const Part *part = last; part; part = part->previous, components++) {
        if (!part->texture)
            continue;
        uint32_t *number =
            table_record(&numbers, &part->texture, sizeof part->texture, sizeof *number);
        if (!*number) {
            textures[list.count++] = part->texture;
            *number = (uint32_t)list.count;
        }
        components->texture = *number;
        reader_note(reader, *number);
    }
    table_free(&numbers);
    shape->textures = list.count ? ARENA_COPY(reader_arena(reader), list) : NULL;
}

static void set_components(ShapeReader *reader, const Part *last, size_t count, Blob *blob,
                           Shape *shape) {
    Component *components = ARENA_NEW(reader_arena(reader), Component, count), *next = components;
    for (const Part *part = last; part; part = part->previous, next++) {
        *next = component_of(part);
        if (!isfinite(affine_determinant(&next->into_unit) * bounds_diagonal(next->bounds)))
            reader_fail(reader, "a component of this blob is too large or too small");
        if (part->strength > 0)
            blob->loose_bounds = bounds_join(blob->loose_bounds, loose_bounds(part));
    }
    if (bounds_is_empty(blob->loose_bounds))
        blob->loose_bounds = (Bounds){0};
    list_textures(reader, last, components, count, shape);
    blob_index(blob, components, count, reader_arena(reader));
}

static void blob_read(ShapeReader *reader, Shape *shape) {
    Blob *blob = ARENA_NEW(reader_arena(reader), Blob, 1);
    *blob = (Blob){.threshold = 1, .loose_bounds = bounds_empty()};
    shape->parameters = blob;
    const Part *last = NULL;
    size_t given = 0, count = 0;
    for (Part part;;) {
        if (reader_word(reader, "threshold")) {
            blob->threshold = reader_number(reader);
            continue;
        }
        if (!read_part(reader, &part))
            break;
        given++;
        if (part.radius > 0 && part.strength != 0) {
            part.previous = last;
            last = ARENA_COPY(reader_arena(reader), part);
            count++;
        }
    }
    if (!given)
        reader_fail(reader, "a blob needs at least one sphere or cylinder");
    set_components(reader, last, count, blob, shape);
}

static Bounds blob_bounds(const Shape *shape, const Affine *transform) {
    const Blob *blob = shape->parameters;
    return affine_bounds(transform, blob->loose_bounds);
}

typedef struct {
    const Vec3 *points;
    size_t count;
    double *values;
} Packet;

static void subtract_density(void *context, const Component *component) {
    const Packet *packet = context;
    const Component copy = *component; // which the values cannot overlap
    for (size_t i = 0; i < packet->count; i++)
        packet->values[i] -= component_density(&copy, component_distance(&copy, packet->points[i]));
}

static void blob_values(const void *shape, const Vec3 *points, size_t count, double *values) {
    const Blob *blob = shape;
    for (size_t first = 0; first < count; first += PACKET) {
        Packet packet = {points + first, count - first < PACKET ? count - first : PACKET,
                         values + first};
        Bounds box = bounds_empty();
        for (size_t i = first; i < first + packet.count; i++) {
            box = bounds_with(box, points[i]);
            values[i] = blob->threshold;
        }
        blob_visit(blob, box, subtract_density, &packet);
    }
}

static double blob_field(const Shape *shape, Vec3 point) {
    double value;
    blob_values(shape->parameters, &point, 1, &value);
    return value;
}

typedef struct {
    Vec3 center;
    double radius;
    Range density;
    bool has_small; // a component that could lie between samples
} Estimate;

static void estimate_density(void *context, const Component *component) {
    Estimate *estimate = context;
    const double distance = sqrt(component_distance(component, estimate->center)),
                 reach = component->steepest * estimate->radius,
                 nearest = greater(distance - reach, 0), farthest = distance + reach,
                 near = component_density(component, nearest * nearest),
                 far = component_density(component, farthest * farthest);
    estimate->density.low += lesser(near, far);
    estimate->density.high += greater(near, far);
    estimate->has_small |= nearest < 1 && reach > 1;
}

static Survey blob_survey(const void *shape, Bounds box) {
    const Blob *blob = shape;
    Estimate estimate = {bounds_center(box), .radius = bounds_diagonal(box) / 2};
    blob_visit(blob, box, estimate_density, &estimate);
    if (estimate.density.high <= blob->threshold || estimate.density.low > blob->threshold)
        return SURVEY_CLEAR;
    return estimate.has_small ? SURVEY_SUSPECT : SURVEY_PLAIN;
}

static const Mesh *blob_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Blob *blob = shape->parameters;
    Implicit implicit = {blob, blob_values, blob_survey, bounds_empty(),
                         .is_whole = blob->threshold >= 0};
    for (size_t i = 0; i < blob->count; i++)
        if (blob->components[i].strength > 0)
            implicit.container = bounds_join(implicit.container, blob->components[i].bounds);
    if (!shape->textures)
        return implicit_mesh(&implicit, detail, arena);
    Arena passing = {0};
    const Mesh *mesh = blob_texture_mesh(blob, implicit_mesh(&implicit, detail, &passing), arena);
    arena_free(&passing);
    return mesh;
}

const ShapeType SHAPE_BLOB = {
    .name = "blob",
    .read = blob_read,
    .is_curved = true,
    .is_graded = true,
    .bounds = blob_bounds,
    .mesh = blob_mesh,
    .field = blob_field,
};
