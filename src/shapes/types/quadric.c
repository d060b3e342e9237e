// A quadric whose cross-sections are ellipses is a stretched surface of revolution, and takes far
// fewer triangles as such. Saddles, troughs and planes are left to the polygoniser.
#include "base/list.h"

#include "shapes/implicit.h"

// Eigenvalues and constants that are smaller than their peers by this much are rounding errors.
static const double NEGLIGIBLE = 1e-12;

enum { MAX_HALVINGS = 60, MAX_RINGS = 2048 };

// The equation is p . form(p) + linear . p + constant = 0.
typedef struct {
    Affine form;
    Vec3 linear;
    double constant;
    double steepest; // the size of the largest eigenvalue

    // If it has an axis: in a space that `frame` maps to the shape's, the surface is
    // x^2 + y^2 = bow z^2 + rise z + waist. The frame's z is unit, and its x is longer than its y.
    bool has_axis, is_inside_out;
    Affine frame;
    double bow, rise, waist;
} Quadric;

typedef struct {
    const Quadric *quadric;
    const Detail *detail;
    Vec3 eye;         // in the frame
    double sharpness; // the greatest ratio of a ring's radius to the tolerance there
    LIST(OutlinePoint) points;
} Outline;

// Jacobi's method: turns pairs of axes until the form has no mixed terms.
static void find_principal_axes(const Affine *form, Vec3 axes[3], double values[3]) {
    for (int i = 0; i < 3; i++)
        axes[i] = (Vec3){i == 0, i == 1, i == 2};
    for (int turn = 0; turn < 24; turn++) {
        const Vec3 a = axes[turn % 3], b = axes[(turn + 1) % 3], image = affine_direction(form, a);
        const double mixed = vec3_dot(b, image),
                     gap = vec3_dot(a, image) - vec3_dot(b, affine_direction(form, b));
        if (mixed == 0)
            continue;
        const double angle = atan(2 * mixed / gap) / 2;
        axes[turn % 3] = vec3_add_scaled(vec3_scale(a, cos(angle)), b, sin(angle));
        axes[(turn + 1) % 3] = vec3_add_scaled(vec3_scale(b, cos(angle)), a, -sin(angle));
    }
    for (int i = 0; i < 3; i++)
        values[i] = vec3_dot(axes[i], affine_direction(form, axes[i]));
}

// Completes the squares. The two axes across have eigenvalues of one sign.
static void set_frame(Quadric *quadric, const Vec3 axes[3], const double values[3], int along) {
    const int next = (along + 1) % 3, last = (along + 2) % 3;
    const int wide = fabs(values[next]) <= fabs(values[last]) ? next : last,
              narrow = next + last - wide;
    const double sign = copysign(1, values[wide]);
    Vec3 center = vec3_all(0);
    for (int i = 0; i < 3; i++)
        if (values[i] != 0)
            center = vec3_add_scaled(center, axes[i],
                                     -vec3_dot(quadric->linear, axes[i]) / (2 * values[i]));
    const Vec3 axis = vec3_cross(axes[wide], axes[narrow]);
    const double level = quadric->constant + vec3_dot(quadric->linear, center) / 2,
                 slope = values[along] == 0 ? vec3_dot(quadric->linear, axis) : 0;
    quadric->has_axis = true;
    quadric->is_inside_out = sign < 0;
    quadric->frame =
        (Affine){vec3_scale(axes[wide], 1 / sqrt(fabs(values[wide]))),
                 vec3_scale(axes[narrow], 1 / sqrt(fabs(values[narrow]))), axis, center};
    quadric->bow = -sign * values[along];
    quadric->rise = fabs(slope) > NEGLIGIBLE * vec3_length(quadric->linear) ? -sign * slope : 0;
    quadric->waist = fabs(level) > NEGLIGIBLE * fabs(quadric->constant) ? -sign * level : 0;
}

static void quadric_read(ShapeReader *reader, Shape *shape) {
    Quadric *quadric = ARENA_NEW(reader_arena(reader), Quadric, 1);
    const Vec3 squares = reader_vector(reader), mixed = vec3_scale(reader_vector(reader), 0.5);
    quadric->form = (Affine){.x = {squares.x, mixed.x, mixed.y},
                             {mixed.x, squares.y, mixed.z},
                             {mixed.y, mixed.z, squares.z}};
    quadric->linear = reader_vector(reader);
    quadric->constant = reader_number(reader);
    shape->parameters = quadric;

    Vec3 axes[3];
    double values[3];
    find_principal_axes(&quadric->form, axes, values);
    quadric->steepest = greater(fabs(values[0]), greater(fabs(values[1]), fabs(values[2])));
    for (int i = 0; i < 3 && !vec3_is_zero(mixed); i++)
        if (fabs(values[i]) < NEGLIGIBLE * quadric->steepest)
            values[i] = 0;
    for (int i = 0; i < 3 && !quadric->has_axis; i++)
        if (values[(i + 1) % 3] * values[(i + 2) % 3] > 0)
            set_frame(quadric, axes, values, i);
}

static bool is_ellipsoid(const Quadric *quadric) {
    return quadric->has_axis && !quadric->is_inside_out && quadric->bow < 0 && quadric->waist > 0;
}

// Makes it from the unit sphere.
static Affine ellipsoid_map(const Quadric *quadric) {
    const double radius = sqrt(quadric->waist);
    const Affine sized = affine_scaling((Vec3){radius, radius, radius / sqrt(-quadric->bow)});
    return affine_then(&sized, &quadric->frame);
}

// Endless along each axis that the cylinder is not square to.
static Bounds cylinder_bounds(const Quadric *quadric, const Affine *transform) {
    const Affine map = affine_then(&quadric->frame, transform);
    const Vec3 axis = vec3_unit(map.z);
    const double radius = sqrt(quadric->waist), endless = 2 * EVERYWHERE.high.x;
    const Vec3 reach = {fabs(axis.x) > NEGLIGIBLE ? endless : radius * hypot(map.x.x, map.y.x),
                        fabs(axis.y) > NEGLIGIBLE ? endless : radius * hypot(map.x.y, map.y.y),
                        fabs(axis.z) > NEGLIGIBLE ? endless : radius * hypot(map.x.z, map.y.z)};
    return bounds_meet(bounds_around(map.origin, reach), EVERYWHERE);
}

// POV-Ray bounds only an ellipsoid that lies along the axes, and a cylinder that planes cut short.
static Bounds quadric_bounds(const Shape *shape, const Affine *transform) {
    const Quadric *quadric = shape->parameters;
    const Affine *form = &quadric->form;
    if (quadric->has_axis && !quadric->is_inside_out && quadric->bow == 0 && quadric->rise == 0 &&
        quadric->waist > 0)
        return cylinder_bounds(quadric, transform);
    if (!is_ellipsoid(quadric) || form->x.y != 0 || form->x.z != 0 || form->y.z != 0)
        return EVERYWHERE;
    const Affine map = ellipsoid_map(quadric);
    return affine_bounds(transform, affine_bounds(&map, bounds_around(vec3_all(0), vec3_all(1))));
}

static ExactShape quadric_exact(const Shape *shape, const Affine *transform) {
    if (!is_ellipsoid(shape->parameters))
        return (ExactShape){.kind = EXACT_NONE};
    const Affine map = ellipsoid_map(shape->parameters);
    return (ExactShape){EXACT_ELLIPSOID, .ellipsoid = affine_then(&map, transform)};
}

static double value_at(const Quadric *quadric, Vec3 point) {
    return vec3_dot(point, vec3_add(affine_direction(&quadric->form, point), quadric->linear)) +
           quadric->constant;
}

// A step of length t changes the value by at most slope t + steepest t^2. This solves for t.
static double quadric_field(const Shape *shape, Vec3 point) {
    const Quadric *quadric = shape->parameters;
    const double value = value_at(quadric, point),
                 slope = vec3_length(
                     vec3_add_scaled(quadric->linear, affine_direction(&quadric->form, point), 2)),
                 divisor = slope + sqrt(slope * slope + 4 * quadric->steepest * fabs(value));
    return divisor > 0 ? 2 * value / divisor : value;
}

static OutlinePoint ring_at(const Quadric *quadric, double height, bool is_tip) {
    const double square = (quadric->bow * height + quadric->rise) * height + quadric->waist,
                 radius = is_tip ? 0 : sqrt(greater(square, 0));
    return (OutlinePoint){radius, height, radius, -(quadric->bow * height + quadric->rise / 2)};
}

static double gap_to_range(double value, double a, double b) {
    return value - clamp(value, lesser(a, b), greater(a, b));
}

// Adds the rings after `low`, as far as `high`.
static void add_rings(Outline *outline, OutlinePoint low, OutlinePoint high, int halvings) {
    const Quadric *quadric = outline->quadric;
    const OutlinePoint middle = ring_at(quadric, (low.height + high.height) / 2, false);
    const double wide = vec3_length(quadric->frame.x), narrow = vec3_length(quadric->frame.y),
                 across = hypot(outline->eye.x, outline->eye.y),
                 distance = hypot(narrow * gap_to_range(across, low.radius, high.radius),
                                  gap_to_range(outline->eye.z, low.height, high.height)),
                 tolerance = detail_tolerance_at(outline->detail, distance) / 2;
    const double tall = high.height - low.height,
                 length = hypot(tall, wide * (high.radius - low.radius)),
                 sag = wide * fabs(middle.radius - (low.radius + high.radius) / 2) * tall / length;
    // A band from near the eye to far away would have too many segments, and too few digits.
    const double excess = length - 2 * wide * lesser(low.radius, high.radius);
    const bool is_long = outline->detail->growth * excess > 2 * tolerance;
    if ((sag > 0.8 * tolerance || is_long) && halvings < MAX_HALVINGS &&
        outline->points.count < MAX_RINGS) {
        add_rings(outline, low, middle, halvings + 1);
        add_rings(outline, middle, high, halvings + 1);
        return;
    }
    outline->sharpness =
        greater(outline->sharpness, wide * greater(low.radius, high.radius) / tolerance);
    LIST_PUSH(outline->points, high);
}

// The sheet that lies between two heights, at each of which it closes, as far as it is in `box`.
static void add_sheet(Outline *outline, Bounds box, double from, double to) {
    const double low = greater(from, box.low.z), high = lesser(to, box.high.z);
    if (!(low < high))
        return;
    const OutlinePoint first = ring_at(outline->quadric, low, low == from);
    LIST_PUSH(outline->points, first);
    add_rings(outline, first, ring_at(outline->quadric, high, high == to), 0);
}

static void add_sheets(Outline *outline, Bounds box) {
    const double bow = outline->quadric->bow, rise = outline->quadric->rise,
                 waist = outline->quadric->waist;
    if (rise != 0) {
        add_sheet(outline, box, rise > 0 ? -waist / rise : -INFINITY,
                  rise > 0 ? INFINITY : -waist / rise);
    } else if (waist > 0) {
        const double tip = bow < 0 ? sqrt(-waist / bow) : INFINITY;
        add_sheet(outline, box, -tip, tip);
    } else if (bow > 0) {
        add_sheet(outline, box, -INFINITY, -sqrt(-waist / bow));
        add_sheet(outline, box, sqrt(-waist / bow), INFINITY);
    }
}

static void turn_inside_out(Mesh *mesh) {
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t first = mesh->triangles[i][0];
        mesh->triangles[i][0] = mesh->triangles[i][1];
        mesh->triangles[i][1] = first;
    }
}

static Mesh *revolve(const Outline *outline, Arena *arena) {
    const Quadric *quadric = outline->quadric;
    double widest = 0;
    for (size_t i = 0; i < outline->points.count; i++)
        widest = greater(widest, outline->points.items[i].radius);
    Mesh *mesh = mesh_revolve(arena, &AFFINE_IDENTITY, outline->points.items,
                              (int)outline->points.count, widest / outline->sharpness);
    const Affine normals = affine_for_normals(&quadric->frame);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const Vec3 normal = affine_direction(&normals, vec3_from_floats(mesh->normals[i]));
        vec3_to_floats(affine_direction(&quadric->frame, vec3_from_floats(mesh->positions[i])),
                       mesh->positions[i]);
        vec3_to_floats(vec3_scale(vec3_unit(normal), quadric->is_inside_out ? -1 : 1),
                       mesh->normals[i]);
    }
    mesh->origin = quadric->frame.origin;
    mesh->closed = is_ellipsoid(quadric) && outline->points.count &&
                   outline->points.items[0].radius == 0 && LIST_LAST(outline->points).radius == 0;
    if (quadric->is_inside_out)
        turn_inside_out(mesh);
    return mesh;
}

// Null if whole rings would be too many or too fine, as when a small part of each is wanted.
static const Mesh *revolved_mesh(const Quadric *quadric, const Detail *detail, Arena *arena) {
    const Affine into_frame = affine_inverse(&quadric->frame);
    Outline outline = {quadric, detail, .eye = affine_point(&into_frame, detail->eye)};
    const Bounds box = affine_bounds(&into_frame, detail->region);
    add_sheets(&outline, bounds_around(bounds_center(box), vec3_scale(bounds_size(box), 0.501)));
    const bool fits = outline.points.count < MAX_RINGS &&
                      circle_segments(outline.sharpness, 1) < MAX_CIRCLE_SEGMENTS;
    const Mesh *mesh = fits ? revolve(&outline, arena) : NULL;
    free(outline.points.items);
    return mesh;
}

static void quadric_values(const void *quadric, const Vec3 *points, size_t count, double *values) {
    for (size_t i = 0; i < count; i++)
        values[i] = value_at(quadric, points[i]);
}

static const Mesh *quadric_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Quadric *quadric = shape->parameters;
    const Mesh *mesh = quadric->has_axis ? revolved_mesh(quadric, detail, arena) : NULL;
    const Implicit implicit = {quadric, quadric_values, .container = implicit_room(detail)};
    return mesh ? mesh : implicit_mesh(&implicit, detail, arena);
}

const ShapeType SHAPE_QUADRIC = {
    .name = "quadric",
    .read = quadric_read,
    .is_curved = true,
    .is_graded = true,
    .is_distance = true,
    .bounds = quadric_bounds,
    .exact = quadric_exact,
    .mesh = quadric_mesh,
    .field = quadric_field,
};
