// Cuts a relief's triangles until each is within its tolerance. A new vertex starts on the side
// that it cuts, and rises to the true surface as the need for it grows, so nothing pops.
#include "shapes/relief.h"

#include "base/parallel.h"
#include "shapes/bintree.h"
#include "shapes/bounds.h"
#include "shapes/leeway.h"

// Of tolerances, in pixels. They bound the worst error, and most of a mesh is several times closer.
static const double FINEST = 0.25, COARSEST = 5;
// A height field must look as it does in POV-Ray.
static const double COARSEST_GRID = 1.5;
// What leeways may multiply a tolerance by. They speak of a point, which a large wedge is not.
static const double MOST_SLACK = 12;
// A vertex is fully there when it is needed so many times over.
static const float FULL_NEED = 1.5F;

// Where only the typical error is known, the worst is taken to be so many times that.
static const float WORST = 3;
// Land that is so many times farther off than it is high is mostly hidden by what is nearer.
static const double REMOTE = 24;

// An outline still shows clearly when haze has halved its contrast so many times.
static const double HAZE_DEPTHS = 3.5;

// An affine function of a place on the lattice.
typedef struct {
    double x, z, constant;
} Ramp;

typedef struct {
    const Shape *shape;
    const Unevenness *unevenness;
    const ReliefView *view;
    Relief relief;
    Bintree tree;
    Vec3 corner; // of the lattice
    struct {
        int32_t x, z;
    } last; // the lattice may reach beyond the relief

    // Lengths here are the scene's.
    double eye_x, eye_z, step_x, step_z;
    double rise;      // from the relief's bounds to the eye
    double clearance; // from its surface
    double per_haze;
    double tolerance; // in pixels
    size_t needed;    // cuts that it has called for
    Ramp outside[4];
    Leeways *leeways; // may be null
    double radii[RELIEF_CUTS];

    float *heights; // of the joints
} Mesher;

static double distance_to(const Mesher *mesher, double x, double z) {
    const double across = x * mesher->step_x - mesher->eye_x,
                 along = z * mesher->step_z - mesher->eye_z;
    return sqrt(across * across + along * along + mesher->rise * mesher->rise);
}

static double pixel_at(const Mesher *mesher, double distance) {
    return mesher->view->pixel + mesher->view->pixel_growth * greater(distance, mesher->clearance);
}

// How many times over a wedge with that error needs cutting, at (x, z).
static double need_at(const Mesher *mesher, double x, double z, int cuts, double error) {
    const double radius = mesher->radii[cuts];
    const double distance = greater(distance_to(mesher, x, z) - radius, 0),
                 haze = distance * mesher->per_haze;
    double outside = radius;
    for (int i = 0; i < 4; i++)
        outside = greater(outside, mesher->outside[i].x * x + mesher->outside[i].z * z +
                                       mesher->outside[i].constant);
    const double leeway = unseen_leeway(pixel_at(mesher, distance), outside - radius);
    const double need =
        error * mesher->view->scale.y / (mesher->tolerance * leeway * (1 + haze * haze));
    if (!mesher->leeways || need <= 1 || need >= FULL_NEED * MOST_SLACK)
        return need;
    const double seen = leeways_at(mesher->leeways, (float)(x * mesher->step_x - mesher->eye_x),
                                   (float)(z * mesher->step_z - mesher->eye_z));
    return need / clamp(seen / leeway, 1, MOST_SLACK);
}

static bool is_beyond(const Mesher *mesher, const Joint *joint) {
    return joint->x > mesher->last.x || joint->z > mesher->last.z;
}

// Whether it holds nothing that is wanted.
static bool is_left_out(const Mesher *mesher, const Wedge *wedge) {
    const Joint *joints = mesher->tree.joints.items, *a = &joints[wedge->apex],
                *b = &joints[wedge->left], *c = &joints[wedge->right];
    return (a->x >= mesher->last.x && b->x >= mesher->last.x && c->x >= mesher->last.x) ||
           (a->z >= mesher->last.z && b->z >= mesher->last.z && c->z >= mesher->last.z);
}

// `inherited` is the error of the wedge that this is half of.
static float error_at(const Mesher *mesher, int32_t x, int32_t z, int cuts, float inherited) {
    const Unevenness *unevenness = mesher->unevenness;
    const float typical = unevenness->typical[cuts];
    if (!unevenness->local)
        return WORST * typical;
    const int finer = cuts - 2 * (RELIEF_LEVELS - unevenness->shift);
    if (mesher->relief.grid && finer >= 0) // one more cut makes room for either diagonal
        return finer == 0 ? inherited : 0;
    const float local =
        finer < 0 ? unevenness_at(unevenness, x >> unevenness->shift, z >> unevenness->shift)
                  : inherited * (float)M_SQRT1_2;
    return local > typical || mesher->relief.grid ? local : typical;
}

// A wedge is needed no more than the one that it is half of, so it cannot appear all at once.
static void refine(Mesher *mesher, uint32_t index, int cuts, float error, float most_need) {
    Bintree *tree = &mesher->tree;
    const Wedge *wedge = &tree->wedges.items[index];
    const Joint *left = &tree->joints.items[wedge->left],
                *right = &tree->joints.items[wedge->right];
    if (cuts == RELIEF_CUTS || tree->joints.count > MESH_VERTEX_BUDGET)
        return;
    float need = FULL_NEED;
    if (is_beyond(mesher, left) || is_beyond(mesher, right) ||
        is_beyond(mesher, &tree->joints.items[wedge->apex])) {
        if (is_left_out(mesher, wedge))
            return;
    } else {
        const int32_t x = left->x + (right->x - left->x) / 2,
                      z = left->z + (right->z - left->z) / 2;
        error = error_at(mesher, x, z, cuts, error);
        need = (float)lesser(need_at(mesher, x, z, cuts, error), most_need);
        if (!(need > 1))
            return;
        mesher->needed++;
    }
    const double to_left = fabs(left->x * mesher->step_x - mesher->eye_x) +
                           fabs(left->z * mesher->step_z - mesher->eye_z),
                 to_right = fabs(right->x * mesher->step_x - mesher->eye_x) +
                            fabs(right->z * mesher->step_z - mesher->eye_z);
    if (!wedge->halves)
        bintree_cut(tree, index);
    const uint32_t halves = tree->wedges.items[index].halves;
    Joint *middle = &tree->joints.items[tree->wedges.items[halves].apex];
    middle->presence = (float)greater(middle->presence, (need - 1) / (FULL_NEED - 1));
    refine(mesher, halves + (to_right < to_left), cuts + 1, error, need);
    refine(mesher, halves + !(to_right < to_left), cuts + 1, error, need);
}

static Vec3 place_of(const Mesher *mesher, const Joint *joint) {
    return (Vec3){mesher->corner.x + joint->x * mesher->unevenness->step_x, 0,
                  mesher->corner.z + joint->z * mesher->unevenness->step_z};
}

enum { TASK_JOINTS = 16 * GROUND_RUN };

static void sound_joints(void *context, size_t task) {
    const Mesher *mesher = context;
    const size_t count = mesher->tree.joints.count;
    Places places;
    for (size_t first = task * TASK_JOINTS; first < count && first < (task + 1) * TASK_JOINTS;
         first += GROUND_RUN) {
        places.count = count - first < GROUND_RUN ? count - first : GROUND_RUN;
        for (size_t i = 0; i < places.count; i++) {
            const Joint *joint = &mesher->tree.joints.items[first + i];
            const Vec3 place = place_of(mesher, joint);
            places.x[i] = place.x;
            places.z[i] = place.z;
            places.footprint[i] =
                (float)(pixel_at(mesher, distance_to(mesher, joint->x, joint->z)) /
                        mesher->view->scale.x);
        }
        mesher->shape->type->relief->heights(mesher->shape, &places, mesher->heights + first);
    }
}

static void add_vertices(Mesher *mesher, Mesh *mesh) {
    const size_t count = mesher->tree.joints.count;
    float *heights = mesher->heights = memory_resize(NULL, count + GROUND_RUN, sizeof *heights);
    parallel_for((count + TASK_JOINTS - 1) / TASK_JOINTS, sound_joints, mesher);
    for (size_t i = 0; i < count; i++) {
        const Joint *joint = &mesher->tree.joints.items[i];
        if (joint->presence < 1)
            heights[i] = (float)lerp((heights[joint->ends[0]] + heights[joint->ends[1]]) / 2,
                                     heights[i], joint->presence);
        Vec3 position = place_of(mesher, joint);
        position.y = heights[i];
        mesh_add_vertex(mesh, position, vec3_all(0));
    }
    free(heights);
}

// Wedges lie in the order in which they were made, which keeps neighbours close.
static void add_triangles(const Mesher *mesher, Mesh *mesh) {
    const Wedge *wedges = mesher->tree.wedges.items, *end = wedges + mesher->tree.wedges.count;
    const bool is_square = mesher->last.x == 1 << RELIEF_LEVELS && mesher->last.z == mesher->last.x;
    if (is_square && isinf(mesher->relief.floor)) {
        for (const Wedge *wedge = wedges + BINTREE_ROOT; wedge < end; wedge++) {
            mesh_add_triangle(mesh, wedge->apex, wedge->left, wedge->right);
            mesh->triangle_count -= wedge->halves != 0; // which is quicker than guessing
        }
        return;
    }
    for (const Wedge *wedge = wedges + BINTREE_ROOT; wedge < end; wedge++)
        if (!wedge->halves && !is_left_out(mesher, wedge))
            mesh_add_part_above(mesh, (uint32_t[]){wedge->apex, wedge->left, wedge->right},
                                mesher->relief.floor);
}

// About how far the eye is from the surface, which lies `drop` under it. A spiral of places is
// tried.
static double clearance_of(const Mesher *mesher, double drop) {
    const Vec3 eye = mesher->view->eye, scale = mesher->view->scale;
    Places places = {.count = GROUND_RUN};
    for (int i = 0; i < GROUND_RUN; i++) {
        const double radius = drop * i / GROUND_RUN, angle = i * M_PI * (3 - sqrt(5));
        places.x[i] = eye.x + radius * cos(angle) / scale.x;
        places.z[i] = eye.z + radius * sin(angle) / scale.z;
    }
    float heights[GROUND_RUN];
    mesher->shape->type->relief->heights(mesher->shape, &places, heights);
    double least = INFINITY;
    for (int i = 0; i < GROUND_RUN; i++)
        least = lesser(least, hypot(drop * i / GROUND_RUN, (eye.y - heights[i]) * scale.y));
    return least;
}

// An endless lattice follows the eye in steps so large that all the smaller wedges stay as they
// are.
static void lay_lattice(Mesher *mesher) {
    const Unevenness *unevenness = mesher->unevenness;
    const Vec3 eye = mesher->view->eye;
    mesher->corner = mesher->relief.bounds.low;
    mesher->last.x = mesher->last.z = 1 << RELIEF_LEVELS;
    if (mesher->relief.grid) {
        mesher->last.x = (unevenness->columns - 1) << unevenness->shift;
        mesher->last.z = (unevenness->rows - 1) << unevenness->shift;
    } else if (bounds_is_endless(mesher->relief.bounds)) {
        const double stride = ldexp(unevenness->step_x, RELIEF_LEVELS - 3);
        mesher->corner =
            (Vec3){(round(eye.x / stride) - 4) * stride, 0, (round(eye.z / stride) - 4) * stride};
    }
}

static void measure_view(Mesher *mesher) {
    const ReliefView *view = mesher->view;
    const Bounds *bounds = &mesher->relief.bounds;
    const Vec3 scale = view->scale, eye = view->eye;
    mesher->step_x = mesher->unevenness->step_x * scale.x;
    mesher->step_z = mesher->unevenness->step_z * scale.z;
    mesher->eye_x = (eye.x - mesher->corner.x) * scale.x;
    mesher->eye_z = (eye.z - mesher->corner.z) * scale.z;
    mesher->rise = fabs(eye.y - clamp(eye.y, bounds->low.y, bounds->high.y)) * scale.y;
    mesher->clearance =
        clearance_of(mesher, fabs(eye.y - relief_height_at(mesher->shape, eye)) * scale.y);

    mesher->per_haze = 1 / (HAZE_DEPTHS * view->haze);
    if (bounds_is_endless(*bounds))
        mesher->per_haze += 1 / (REMOTE * bounds_size(*bounds).y * scale.y);
    for (int i = 0; i < 4; i++) {
        const Vec3 outward = view->sides[i].outward;
        mesher->outside[i] = (Ramp){
            outward.x * mesher->unevenness->step_x, outward.z * mesher->unevenness->step_z,
            outward.x * mesher->corner.x + outward.z * mesher->corner.z - view->sides[i].offset +
                lesser(outward.y * bounds->low.y, outward.y * bounds->high.y)};
    }
    for (int cuts = 0; cuts < RELIEF_CUTS; cuts++)
        mesher->radii[cuts] =
            greater(mesher->step_x, mesher->step_z) * exp2(RELIEF_LEVELS - (cuts + 1) / 2.0);
}

// Returns about how many triangles the tolerance calls for: one for each cut, and some for the cuts
// that those force. A ragged lattice's border has more, whatever the tolerance.
static double divide(Mesher *mesher, double tolerance) {
    mesher->tolerance = tolerance;
    mesher->needed = 0;
    bintree_reset(&mesher->tree, 1 << RELIEF_LEVELS);
    const bool second_is_nearer = mesher->eye_z / mesher->step_z > mesher->eye_x / mesher->step_x;
    refine(mesher, BINTREE_ROOT + second_is_nearer, 0, INFINITY, FULL_NEED);
    refine(mesher, BINTREE_ROOT + !second_is_nearer, 0, INFINITY, FULL_NEED);
    return 1.3 * (double)mesher->needed;
}

// The finest that the view's triangles allow, judged from a much coarser mesh. Halving a fractal's
// tolerance makes three or four times as many.
static double affordable_tolerance(Mesher *mesher) {
    if (unevenness_is_jagged(mesher->unevenness, mesher->view->scale))
        return FINEST;
    const double allowed = mesher->view->triangles;
    const double coarsest = mesher->relief.grid ? COARSEST_GRID : COARSEST;
    double tolerance = 3 * coarsest, count = divide(mesher, tolerance);
    while (8 * count < allowed && tolerance > 2 * FINEST)
        count = divide(mesher, tolerance /= 2);
    return clamp(tolerance * pow(count / allowed, 0.55), FINEST, coarsest);
}

Mesh *relief_mesh(const Shape *shape, const Unevenness *unevenness, const ReliefView *view,
                  Arena *arena) {
    Mesher mesher = {shape, unevenness, view, .relief = shape->type->relief->describe(shape)};
    lay_lattice(&mesher);
    measure_view(&mesher);
    const Bounds *bounds = &mesher.relief.bounds;
    const Vec3 eye = view->eye, origin = {clamp(eye.x, bounds->low.x, bounds->high.x), 0,
                                          clamp(eye.z, bounds->low.z, bounds->high.z)};
    const bool is_solid = view->is_whole && view->pixel_growth > 0,
               stands_over = is_solid && origin.x == eye.x && origin.z == eye.z &&
                             eye.y > relief_height_at(shape, eye);
    const bool is_small = vec3_length(vec3_mul(bounds_size(*bounds), view->scale)) <
                          vec3_length(vec3_mul(vec3_sub(eye, origin), view->scale));
    if (!is_small && (stands_over || (is_solid && eye.y > bounds->high.y)))
        mesher.leeways =
            leeways_new(shape, unevenness, view, power_below(mesher.clearance / 4 + 1e-30));
    double tolerance =
        mesher.relief.tolerance ? mesher.relief.tolerance : affordable_tolerance(&mesher);
    for (divide(&mesher, tolerance); mesher.tree.joints.count > MESH_VERTEX_BUDGET;)
        divide(&mesher, tolerance *= 2);

    const size_t joints = mesher.tree.joints.count;
    const bool is_flooded = !isinf(mesher.relief.floor);
    Mesh *mesh = mesh_new(arena, origin, (is_flooded ? 5 : 1) * joints,
                          (is_flooded ? 4 : 2) * joints, false);
    add_vertices(&mesher, mesh);
    add_triangles(&mesher, mesh);
    mesh->is_upward = stands_over && !is_flooded;
    bintree_free(&mesher.tree);
    free(mesher.leeways);
    return mesh;
}
