// Puts a contour's vertices on the surface, and fills its loops with triangles.
#include "shapes/implicit.h"

#include "base/parallel.h"
#include "shapes/contour.h"
#include "shapes/thin_parts.h"

enum {
    PIECE_BRANCHES = 1024, // for each task
    BATCH = 256,
    MAX_STEPS = 48,
    LONGEST_EARED_LOOP = 6,
};

// Both in tolerances: how near to the surface a vertex is put, and the step for its gradient.
static const double PRECISION = 1.0 / 16, GRADIENT_STEP = 1.0 / 16;

typedef struct {
    Vec3 position, normal;
} Vertex;

typedef struct {
    uint32_t corners[3];
} Triangle;

typedef struct {
    LIST(Vertex) vertices;
    LIST(Triangle) triangles;
} Piece;

typedef struct {
    const Octree *octree;
    Piece *pieces;
} Job;

// The search for a zero along a crossing's edge, which runs from 0 inside to 1 outside.
typedef struct {
    const Crossing *crossing;
    double ends[2], values[2]; // the bracket
    double tolerance, precision;
    double guess;
    Sample last; // in the shape's space
    bool is_jump;
} Search;

static Vec3 point_along(const Octree *octree, const Crossing *crossing, double part) {
    return octree_place(octree, vec3_lerp(crossing->inside.point, crossing->outside.point, part));
}

static double secant(const Search *search) {
    return lerp(search->ends[0], search->ends[1],
                search->values[0] / (search->values[0] - search->values[1]));
}

static Search search_begin(const Octree *octree, const Crossing *crossing) {
    const Vec3 edge = vec3_sub(crossing->outside.point, crossing->inside.point),
               offset = vec3_sub(point_along(octree, crossing, 0), octree->detail->eye);
    const double length = vec3_length(vec3_mul(edge, octree->scale)),
                 nearest = greater(vec3_length(offset) - length, 0),
                 tolerance = lesser(detail_tolerance_at(octree->detail, nearest), length / 2);
    Search search = {crossing,
                     {0, 1},
                     {crossing->inside.value, crossing->outside.value},
                     tolerance,
                     .precision = PRECISION * tolerance / length};
    search.guess = secant(&search);
    return search;
}

// Takes the field at the guess, and says whether that was near enough.
static bool search_step(Search *search, Sample found, int step) {
    const int side = found.value >= 0;
    // By the slope to the end on its own side, which a jump in the field cannot make steep.
    const double moved = fabs(search->guess - search->ends[side]),
                 gained = fabs(search->values[side]) - fabs(found.value);
    const bool is_near = found.value == 0 || fabs(found.value) * moved < search->precision * gained;
    search->last = found;
    search->ends[side] = search->guess;
    search->values[side] = found.value;
    const double width = search->ends[1] - search->ends[0];
    if (is_near || width < search->precision) {
        const double first_rise = search->crossing->outside.value - search->crossing->inside.value;
        search->is_jump = !is_near && search->values[1] - search->values[0] > first_rise / 4;
        search->guess = search->is_jump ? search->ends[0] + width / 2 : secant(search);
        return true;
    }
    // Secants are quickest while they gain, and halving is sure.
    const bool is_slow = gained < fabs(found.value) || step % 4 == 3;
    search->guess = is_slow ? search->ends[0] + width / 2 : secant(search);
    return false;
}

static void find_zeros(const Octree *octree, Search *searches, size_t count) {
    Search *open[BATCH];
    Vec3 points[BATCH];
    double values[BATCH];
    for (size_t i = 0; i < count; i++)
        open[i] = &searches[i];
    for (int step = 0; count && step < MAX_STEPS; step++) {
        for (size_t i = 0; i < count; i++)
            points[i] = point_along(octree, open[i]->crossing, open[i]->guess);
        octree_sample(octree, points, count, values);
        size_t left = 0;
        for (size_t i = 0; i < count; i++)
            if (!search_step(open[i], (Sample){points[i], values[i]}, step))
                open[left++] = open[i];
        count = left;
    }
}

// A jump has no gradient. Its normal is zero, which leaves its triangles flat.
static void find_normals(const Implicit *implicit, const Search *searches, size_t count,
                         Vec3 *normals) {
    // A step along each axis, and then the point itself if the search did not sample this field.
    const size_t each = implicit->shading ? 4 : 3;
    Vec3 points[4 * BATCH], *next = points;
    for (const Search *search = searches; search < searches + count; search++)
        for (size_t axis = 0; axis < each; axis++)
            *next++ = vec3_add_scaled(search->last.point, corner_offset(1 << axis & 7),
                                      GRADIENT_STEP * search->tolerance);
    double values[4 * BATCH];
    implicit->values(implicit->shading ? implicit->shading : implicit->shape, points, each * count,
                     values);
    for (size_t i = 0; i < count; i++) {
        const double *found = &values[each * i];
        const Vec3 rise = vec3_sub((Vec3){found[0], found[1], found[2]},
                                   vec3_all(implicit->shading ? found[3] : searches[i].last.value));
        const bool is_smooth = !searches[i].is_jump && vec3_length(rise) < FIELD_LIMIT / 2;
        normals[i] = is_smooth ? vec3_unit(rise) : vec3_all(0);
    }
}

static Vec3 cap_normal(const Implicit *implicit, Vec3 position, int face) {
    return implicit->is_round ? vec3_unit(vec3_sub(position, bounds_center(implicit->container)))
                              : vec3_scale(corner_offset(1 << face / 2), face & 1 ? 1 : -1);
}

// For at most a batch.
static void place_vertices(const Octree *octree, const Crossing *crossings, size_t count,
                           Vertex *vertices) {
    Search searches[BATCH];
    size_t search_count = 0;
    for (size_t i = 0; i < count; i++)
        if (crossings[i].outside.value >= 0)
            searches[search_count++] = search_begin(octree, &crossings[i]);
    Vec3 normals[BATCH];
    if (search_count) {
        find_zeros(octree, searches, search_count);
        find_normals(octree->implicit, searches, search_count, normals);
    }
    for (size_t i = 0; i < count; i++)
        vertices[i] = (Vertex){.position = octree_place(octree, crossings[i].inside.point)};
    for (size_t i = 0; i < search_count; i++)
        vertices[searches[i].crossing - crossings] =
            (Vertex){point_along(octree, searches[i].crossing, searches[i].guess), normals[i]};
    for (size_t i = 0; i < count; i++)
        if (crossings[i].face != NO_FACE)
            vertices[i].normal =
                cap_normal(octree->implicit, vertices[i].position, crossings[i].face);
}

// Cuts off the corner with the shortest chord, until none is left.
static void fill_by_ears(Piece *piece, uint32_t *corners, uint32_t count) {
    for (; count >= 3; count--) {
        uint32_t best = 0;
        double shortest = INFINITY;
        for (uint32_t i = 0; i < count && count > 3; i++) {
            const Vec3 chord = vec3_sub(piece->vertices.items[corners[i]].position,
                                        piece->vertices.items[corners[(i + 2) % count]].position);
            if (vec3_dot(chord, chord) < shortest) {
                shortest = vec3_dot(chord, chord);
                best = i;
            }
        }
        const uint32_t ear = (best + 1) % count;
        LIST_PUSH(piece->triangles,
                  (Triangle){{corners[best], corners[ear], corners[(best + 2) % count]}});
        memmove(&corners[ear], &corners[ear + 1], (count - ear - 1) * sizeof *corners);
    }
}

// A loop beside finer leaves has corners almost in line, whose ears would be slivers on edge.
static void fill_by_fan(Piece *piece, const uint32_t *corners, uint32_t count) {
    Vertex sum = {0};
    double length = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = corners[(i + 1) % count];
        const Vertex a = piece->vertices.items[corners[i]], b = piece->vertices.items[next];
        const double weight = vec3_length(vec3_sub(a.position, b.position)) + 1e-100;
        sum.position = vec3_add_scaled(sum.position, vec3_add(a.position, b.position), weight);
        sum.normal = vec3_add_scaled(sum.normal, vec3_add(a.normal, b.normal), weight);
        length += 2 * weight;
        LIST_PUSH(piece->triangles,
                  (Triangle){{corners[i], next, (uint32_t)piece->vertices.count}});
    }
    LIST_PUSH(piece->vertices,
              (Vertex){vec3_scale(sum.position, 1 / length), vec3_unit(sum.normal)});
}

static void make_piece(void *context, size_t index) {
    const Job *job = context;
    Piece *piece = &job->pieces[index];
    Contour contour = contour_trace(job->octree, index * PIECE_BRANCHES, PIECE_BRANCHES);
    for (size_t i = 0; i < contour.crossings.count; i++) {
        Crossing *crossing = &contour.crossings.items[i];
        crossing->inside = thin_parts_sample(job->octree, crossing->inside);
        crossing->outside = thin_parts_sample(job->octree, crossing->outside);
    }
    for (size_t first = 0; first < contour.crossings.count; first += BATCH) {
        const size_t left = contour.crossings.count - first, count = left < BATCH ? left : BATCH;
        place_vertices(job->octree, &contour.crossings.items[first], count,
                       LIST_EXTEND(piece->vertices, count));
    }
    for (size_t i = 0; i < contour.loops.count; i++) {
        const Loop loop = contour.loops.items[i];
        if (loop.count <= (loop.face == NO_FACE ? LONGEST_EARED_LOOP : 4))
            fill_by_ears(piece, &contour.corners.items[loop.first], loop.count);
        else
            fill_by_fan(piece, &contour.corners.items[loop.first], loop.count);
    }
    contour_free(&contour);
}

// Frees the pieces' lists.
static Mesh *join_pieces(Piece *pieces, size_t count, Vec3 origin, Arena *arena) {
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < count; i++) {
        vertices += pieces[i].vertices.count;
        triangles += pieces[i].triangles.count;
    }
    Mesh *mesh = mesh_new(arena, origin, vertices, triangles, true);
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        const uint32_t first = mesh->vertex_count;
        for (size_t i = 0; i < piece->vertices.count; i++)
            mesh_add_vertex(mesh, piece->vertices.items[i].position,
                            piece->vertices.items[i].normal);
        for (size_t i = 0; i < piece->triangles.count; i++) {
            const uint32_t *corners = piece->triangles.items[i].corners;
            mesh_add_triangle(mesh, first + corners[0], first + corners[1], first + corners[2]);
        }
        free(piece->vertices.items);
        free(piece->triangles.items);
    }
    return mesh;
}

// Floats are densest about a mesh's origin, so that is where the tolerance is least.
static Vec3 origin_for(Bounds box, const Detail *detail) {
    const Vec3 wanted = detail->growth > 0 ? detail->eye : bounds_center(detail->region);
    return (Vec3){clamp(wanted.x, box.low.x, box.high.x), clamp(wanted.y, box.low.y, box.high.y),
                  clamp(wanted.z, box.low.z, box.high.z)};
}

Mesh *implicit_mesh(const Implicit *implicit, const Detail *detail, Arena *arena) {
    const Bounds box = implicit->container;
    const Vec3 size = bounds_size(box);
    const double shortest = lesser(size.x, lesser(size.y, size.z));
    if (!(shortest > 1e-100 * vec3_length(size)))
        return mesh_new(arena, vec3_all(0), 0, 0, true);

    Octree octree = octree_grow(implicit, detail);
    const size_t count = (octree.branches.count - OCTREE_ROOT - 1) / PIECE_BRANCHES + 1;
    Job job = {&octree, memory_new(count, sizeof(Piece))};
    parallel_for(count, make_piece, &job);
    octree_free(&octree);
    Mesh *mesh = join_pieces(job.pieces, count, origin_for(box, detail), arena);
    free(job.pieces);

    mesh->closed = (implicit->is_capped || implicit->is_whole) && !octree.is_cropped;
    return mesh;
}
