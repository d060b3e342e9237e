// The polygoniser's first half: samples of a field, as dense in each place as its surface needs.
//
// Cells are cubes in a lattice whose coordinates run from 0 to 1, halved again and again, and so
// exact. The container is the part of it below `extent`, so a flat one cuts its larger cells short.
#pragma once

#include "base/list.h"
#include "base/table.h"
#include "shapes/implicit.h"

typedef struct {
    Vec3 low;
    double size;
} Cell;

// A point of the lattice, and the field there.
typedef struct {
    Vec3 point;
    double value;
} Sample;

// A cell's points are numbered x + 3 y + 9 z, with each from 0 to 2.
enum { CELL_POINTS = 27 };
static const int POINT_STRIDES[] = {1, 3, 9};

// A face is numbered twice its axis, plus one for the high side.
enum { CELL_FACES = 6 };

// The signs that a set of samples has.
enum { SIGNS_INSIDE = 1, SIGNS_OUTSIDE = 2, SIGNS_BOTH = 3 };

static inline unsigned sign_of(double value) {
    return value < 0 ? SIGNS_INSIDE : SIGNS_OUTSIDE;
}

// A cell that has been split. Its children that are not branches are leaves.
typedef struct {
    uint32_t children[8];
    uint32_t weight;           // the number of branches, from this one down
    uint8_t signs[CELL_FACES]; // at least those on each face, at any depth
    uint8_t rough; // a bit for each child in which its samples may have missed something
    Cell cell;
    double values[CELL_POINTS];
} Branch;

// Its square is finite.
static const double FIELD_LIMIT = 1e150;

// Branch 0 stands for none, and has no children.
enum { OCTREE_ROOT = 1 };

typedef struct {
    const Implicit *implicit;
    const Detail *detail;
    Vec3 extent;     // powers of two
    Vec3 scale;      // the lengths in space of the lattice's unit
    bool is_cropped; // by the region
    LIST(Branch) branches;
    Table moved; // from points of the lattice to samples: see thin_parts.h
} Octree;

Octree octree_grow(const Implicit *implicit, const Detail *detail);
void octree_free(Octree *octree);

// From the lattice to the shape's space.
Vec3 octree_place(const Octree *octree, Vec3 point);
// A box that holds the cell, in the shape's space.
Bounds octree_cell_bounds(const Octree *octree, Cell cell);
// Whether the cell has a part in the container, and may have one in the region.
bool octree_wants(const Octree *octree, Cell cell);
// The field at points in the shape's space, within the limit. What is not a number is outside.
void octree_sample(const Octree *octree, const Vec3 *points, size_t count, double *values);

static inline bool is_below(Vec3 a, Vec3 b) {
    return a.x < b.x && a.y < b.y && a.z < b.z;
}

// Corners and children are numbered as in bounds_corner. This is the point at a child's corner.
static inline int child_point(int child, int corner) {
    static const int OFFSETS[8] = {0, 1, 3, 4, 9, 10, 12, 13};
    return OFFSETS[child] + OFFSETS[corner];
}

static inline Vec3 corner_offset(int corner) {
    return (Vec3){corner & 1, corner >> 1 & 1, corner >> 2};
}

static inline Cell cell_child(Cell cell, int child) {
    return (Cell){vec3_add_scaled(cell.low, corner_offset(child), cell.size / 2), cell.size / 2};
}

static inline Bounds octree_span(const Octree *octree, Cell cell) {
    const Vec3 high = vec3_add(cell.low, vec3_all(cell.size)), most = octree->extent;
    return (Bounds){cell.low,
                    {lesser(high.x, most.x), lesser(high.y, most.y), lesser(high.z, most.z)}};
}
