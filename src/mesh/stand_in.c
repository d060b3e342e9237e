// The object's triangles are drawn into small pictures, from three sides and from above.
#include "mesh/stand_in.h"

#include "mesh/materials.h"
#include "mesh/raster.h"
#include "pattern/choice.h"
#include "shapes/bounds.h"
#include "shapes/scatter.h"

enum { SIDE = 32, SIDE_VIEWS = 3, TRIANGLES_TO_AN_IMPOSTOR = 8 };

typedef struct {
    double depth;
    Vec3 normal;
    uint32_t material;
    unsigned roles; // none where it is empty
} Speck;

// What the pictures show, with each pixel weighed by its area.
typedef struct {
    const Builder *builder;
    Bounds box;
    double widths[SIDE]; // at each height, as a mean of the sides
    double top_area;
    Vec3 color;
    double colored_area, bare_area;
    double *areas; // of each material
    unsigned roles;
} Likeness;

typedef struct {
    Speck (*picture)[SIDE];
    Speck speck;
} Brush;

static void paint(void *context, int x, int y, double depth) {
    Brush *brush = context;
    brush->speck.depth = depth;
    if (!brush->picture[y][x].roles || depth < brush->picture[y][x].depth)
        brush->picture[y][x] = brush->speck;
}

static void draw(Speck picture[SIDE][SIDE], const Prototype *prototype, const Placement *placement,
                 const Affine *to_picture) {
    const Mesh *mesh = prototype->mesh;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        Vec3 placed[3], corners[3];
        for (int k = 0; k < 3; k++) {
            placed[k] = affine_point(&placement->transform,
                                     vec3_from_floats(mesh->positions[mesh->triangles[i][k]]));
            corners[k] = affine_point(to_picture, placed[k]);
        }
        const uint32_t *own = prototype->vertex_materials;
        const uint32_t material = own ? own[mesh->triangles[i][0]] % (1U << MATERIAL_BITS) : 0;
        const Vec3 normal =
            vec3_cross(vec3_sub(placed[1], placed[0]), vec3_sub(placed[2], placed[0]));
        Brush brush = {picture,
                       {0, normal, material ? material : placement->material, prototype->roles}};
        raster_triangle(corners, SIDE, SIDE, paint, &brush);
    }
}

// At one spot. Also gives the finish that has the most say in it.
static Vec3 color_of(const Texture *texture, const Spots *spot, const Finish **finish) {
    Color top = {0};
    const Finish *other;
    if (texture->design) {
        for (Choice *choice = choice_first(texture->design, spot); choice;
             choice = choice_next(choice))
            top.rgb = vec3_add_scaled(top.rgb, color_of(choice->part, &choice->spots, finish),
                                      choice->shares[0]);
    } else {
        pigment_at(texture->pigment, spot, &top);
        *finish = texture->finish;
    }
    if (!texture->below || color_is_opaque(top))
        return top.rgb;
    return vec3_add_scaled(vec3_mul(color_passed(top), color_of(texture->below, spot, &other)),
                           top.rgb, 1 - top.filter - top.transmit);
}

static Vec3 surface_color(const Geometry *geometry, uint32_t material, const Site *site,
                          const Finish **finish) {
    const Surface *surface = &geometry->materials.items[material];
    if (!surface->texture)
        return surface_color(geometry, surface->corners[0], site, finish);
    const Affine *map = surface->to_texture ? surface->to_texture : &AFFINE_IDENTITY;
    Vec3s points;
    Sites sites;
    vec3s_set(&points, 0, affine_point(map, site->position));
    sites_set(&sites, 0, site);
    return color_of(surface->texture, &(Spots){1, &points, .sites = &sites, .map = map}, finish);
}

// `view` maps the picture's pixels and depths to the object's space.
static void look_from(Likeness *likeness, const Affine *view, bool is_top) {
    const Builder *builder = likeness->builder;
    const Affine to_picture = affine_inverse(view);
    Speck picture[SIDE][SIDE] = {0};
    for (size_t i = 0; i < builder->prototypes.count; i++)
        for (size_t k = 0; k < builder->prototypes.items[i]->placements.count; k++)
            draw(picture, builder->prototypes.items[i],
                 &builder->prototypes.items[i]->placements.items[k], &to_picture);
    const double width = vec3_length(view->x), area = width * vec3_length(view->y);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE, column = i % SIDE;
        const Speck *speck = &picture[row][column];
        if (!speck->roles)
            continue;
        likeness->roles |= speck->roles;
        *(is_top ? &likeness->top_area : &likeness->widths[row]) +=
            is_top ? area : width / SIDE_VIEWS;
        *(speck->material ? &likeness->colored_area : &likeness->bare_area) += area;
        if (!speck->material)
            continue;
        const Vec3 normal = vec3_unit(speck->normal);
        const Site site = {affine_point(view, (Vec3){column, row, speck->depth}),
                           vec3_scale(normal, vec3_dot(normal, view->z) > 0 ? -1 : 1),
                           .ray = view->z};
        const Finish *finish;
        likeness->color = vec3_add_scaled(
            likeness->color, surface_color(builder->geometry, speck->material, &site, &finish),
            area);
        likeness->areas[speck->material] += area;
    }
}

static Affine view_of(Vec3 center, Vec3 across, Vec3 up) {
    const Vec3 corner = vec3_add_scaled(center, vec3_add(across, up), 0.5 / SIDE - 0.5);
    return (Affine){vec3_scale(across, 1.0 / SIDE), vec3_scale(up, 1.0 / SIDE),
                    vec3_unit(vec3_cross(across, up)), corner};
}

static void look_around(Likeness *likeness) {
    const Vec3 size = bounds_size(likeness->box), center = bounds_center(likeness->box);
    look_from(likeness, (Affine[]){view_of(center, (Vec3){size.x, 0, 0}, (Vec3){0, 0, size.z})},
              true);
    for (int i = 0; i < SIDE_VIEWS; i++) {
        const Vec3 across = {cos(i * M_PI / SIDE_VIEWS), 0, sin(i * M_PI / SIDE_VIEWS)};
        const Affine view = view_of(center, vec3_scale(across, vec3_dot(vec3_abs(across), size)),
                                    (Vec3){0, size.y, 0});
        look_from(likeness, &view, false);
    }
}

static double width_of(const ExactShape *shape, double y) {
    if (shape->kind == EXACT_CONE) {
        const double t = (y - shape->base.y) / (shape->cap.y - shape->base.y);
        return t < 0 || t > 1 ? 0 : 2 * lerp(shape->base_radius, shape->cap_radius, t);
    }
    const double t = (y - shape->ellipsoid.origin.y) / shape->ellipsoid.y.y;
    return 2 * shape->ellipsoid.x.x * sqrt(greater(1 - t * t, 0));
}

static ExactShape upright_cone(Vec3 base, double height, double base_radius, double cap_radius) {
    return (ExactShape){EXACT_CONE, base, vec3_add(base, (Vec3){0, height, 0}), base_radius,
                        .cap_radius = cap_radius};
}

static ExactShape upright_ellipsoid(Vec3 center, double radius, double half_height) {
    return (ExactShape){EXACT_ELLIPSOID,
                        .ellipsoid = {{radius, 0, 0}, {0, half_height, 0}, {0, 0, radius}, center}};
}

// Each candidate's outline has the object's area, and its volume the same mean and spread in
// height. By volume, a thin trunk does not draw a crown out.
static void fit_shape(StandIn *stand_in, const Likeness *likeness) {
    const double step = bounds_size(likeness->box).y / SIDE,
                 lowest = likeness->box.low.y + step / 2;
    double area = 0, volume = 0, first = 0, second = 0;
    for (int i = 0; i < SIDE; i++) {
        area += likeness->widths[i] * step;
        const double slice = likeness->widths[i] * likeness->widths[i];
        volume += slice;
        first += slice * i;
        second += slice * (i * i + 1.0 / 12);
    }
    Vec3 center = bounds_center(likeness->box);
    if (area < likeness->top_area / 4) { // so flat that it is seen mostly from above
        const double radius = sqrt(likeness->top_area / M_PI);
        stand_in->shape =
            upright_ellipsoid(center, radius, greater(area / (M_PI * radius), radius / 64));
        stand_in->breadth = radius;
        return;
    }
    const double mean = first / volume, spread = step * sqrt(second / volume - mean * mean);
    center.y = lowest + step * mean;
    const double oval = sqrt(5) * spread, cone = sqrt(80.0 / 3) * spread,
                 cylinder = sqrt(12) * spread;
    const ExactShape candidates[] = {
        upright_ellipsoid(center, area / (M_PI * oval), oval),
        upright_cone(vec3_sub(center, (Vec3){0, cone / 4, 0}), cone, area / cone, 0),
        upright_cone(vec3_sub(center, (Vec3){0, cylinder / 2, 0}), cylinder, area / cylinder / 2,
                     area / cylinder / 2)};
    double least = INFINITY;
    for (size_t k = 0; k < COUNT_OF(candidates); k++) {
        double misfit = 0;
        for (int i = 0; i < SIDE; i++)
            misfit += fabs(width_of(&candidates[k], lowest + step * i) - likeness->widths[i]);
        stand_in->shape = misfit < least ? candidates[k] : stand_in->shape;
        least = lesser(misfit, least);
    }
    stand_in->breadth = sqrt(area);
}

static const Texture *mean_texture(const Likeness *likeness, Arena *arena) {
    const Geometry *geometry = likeness->builder->geometry;
    if (likeness->bare_area > likeness->colored_area)
        return NULL;
    uint32_t commonest = 0;
    for (uint32_t i = 0; i < geometry->materials.count; i++)
        commonest = likeness->areas[i] > likeness->areas[commonest] ? i : commonest;
    const Pigment pigment = {.color.rgb = vec3_scale(likeness->color, 1 / likeness->colored_area)};
    Texture texture = {.pigment = ARENA_COPY(arena, pigment)};
    const Site site = {bounds_center(likeness->box), {0, 1, 0}, .ray = {0, -1, 0}};
    surface_color(geometry, commonest, &site, &texture.finish);
    return ARENA_COPY(arena, texture);
}

static double cost_of(const Node *node) {
    const Shape *shape = &node->shape;
    const Mesh *given = shape_is_given_mesh(shape) ? shape->type->mesh(shape, NULL, NULL) : NULL;
    double cost =
        given ? (double)given->triangle_count / TRIANGLES_TO_AN_IMPOSTOR : shape->type != NULL;
    for (uint32_t i = 0; i < node->child_count; i++)
        cost += cost_of(node->children[i]);
    return cost;
}

static Bounds box_of(const Builder *builder) {
    Bounds box = bounds_empty();
    for (size_t i = 0; i < builder->prototypes.count; i++) {
        const Prototype *prototype = builder->prototypes.items[i];
        const Mesh *mesh = prototype->mesh;
        for (size_t k = 0; k < prototype->placements.count; k++)
            for (uint32_t v = 0; v < mesh->vertex_count; v++)
                box = bounds_with(box, affine_point(&prototype->placements.items[k].transform,
                                                    vec3_from_floats(mesh->positions[v])));
    }
    return bounds_is_empty(box) ? box : bounds_padded(box, 1e-3 * bounds_diagonal(box));
}

static StandIn stand_in_make(Builder *builder, const Node *node) {
    StandIn stand_in = {.cost = cost_of(node)};
    const double size = bounds_diagonal(scatter_object_box(node));
    if (!isnormal(size))
        return stand_in;
    Geometry geometry = {.eye = vec3_all(1024 * size)};
    Builder sketch = {&geometry,      builder->scene, {size / SIDE, 0},
                      builder->cache, builder->stats, .has_only_triangles = true};
    builder_begin(&sketch);
    builder_add(&sketch, node, 0);
    Likeness likeness = {&sketch, box_of(&sketch),
                         .areas = ARENA_NEW(&geometry.arena, double, geometry.materials.count)};
    if (isnormal(bounds_diagonal(likeness.box)))
        look_around(&likeness);
    if (likeness.roles) {
        fit_shape(&stand_in, &likeness);
        stand_in.texture = mean_texture(&likeness, &builder->geometry->arena);
        stand_in.box = bounds_padded(likeness.box, bounds_diagonal(likeness.box) / 8);
        stand_in.roles = likeness.roles;
    }
    builder_free(&sketch);
    geometry_free(&geometry);
    return stand_in;
}

const StandIn *stand_in_find(Builder *builder, const Node *node) {
    StandIn *stand_in =
        table_record(&builder->stand_ins, &node, sizeof(const Node *), sizeof *stand_in);
    if (stand_in->cost == 0)
        *stand_in = stand_in_make(builder, node);
    return stand_in;
}
