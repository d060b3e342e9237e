// All three come from Robinson's two golden triangles, each of which can be cut into one of both.
// Ten huge ones make a wheel about the origin, and the one that holds the point is cut again and
// again. Cuts of acute and of obtuse triangles take turns: the first leaves halves of rhombi, and
// the second halves of kites and darts, smaller by the golden ratio than the last time.
#include "pattern/penrose.h"

#include "base/memory.h"
#include "base/vector.h"

#define PHI 1.6180339887498949
#define COS_36 (PHI / 2)
#define COS_72 (COS_36 - 0.5)
#define SIN_36 0.58778525229247314
#define SIN_72 (SIN_36 * PHI)
#define SPAN (COS_36 / SIN_36) // between the middles of two pentagons that share a side

// A point in a triangle, as its distances from the three sides. The legs differ in how they may be
// matched, so a triangle and its mirror image have the same left leg.
typedef struct {
    bool obtuse;
    double base, left, right;
} Triangle;

// By halving the angle between the base and the left leg.
static Triangle cut_acute(Triangle whole) {
    const double cut = (whole.left - whole.base) / PHI;
    return cut > 0 ? (Triangle){false, whole.right, whole.base, cut}
                   : (Triangle){true, whole.left, -cut, whole.right};
}

// By a line from the apex, at 72 degrees to the left leg.
static Triangle cut_obtuse(Triangle whole) {
    const double cut = whole.right - whole.left / PHI;
    return cut > 0 ? (Triangle){false, cut, whole.base, whole.left}
                   : (Triangle){true, whole.right, whole.base, -cut};
}

// The wheel's triangle, whose legs are `leg` long, with the point mirrored into it.
static Triangle wheel_triangle(double x, double z, double leg) {
    // The normals of the spokes at 0, 108, 72 and 36 degrees, on the side that is mirrored away.
    static const double MIRRORS[][2] = {
        {0, -1}, {-SIN_72, -COS_72}, {-SIN_72, COS_72}, {-SIN_36, COS_36}};
    for (size_t i = 0; i < COUNT_OF(MIRRORS); i++) {
        const double beyond = greater(x * MIRRORS[i][0] + z * MIRRORS[i][1], 0);
        x -= 2 * beyond * MIRRORS[i][0];
        z -= 2 * beyond * MIRRORS[i][1];
    }
    return (Triangle){false, (leg - x) * SIN_72 - z * COS_72, x * SIN_36 - z * COS_36, z};
}

// The half of a rhombus that holds the point. `wheel` is the radius of some wheel of this tiling,
// and `cuts` how many times its acute triangles are cut.
static Triangle half_rhombus(double x, double z, double wheel, int cuts) {
    // Four rounds of cuts leave a small copy of the wheel in its middle.
    enum { ROUNDS = 4, MAX_CUTS = 80 }; // by then, doubles are further apart than tiles
    const double reach = sqrt(x * x + z * z) / SIN_72;
    for (; wheel < reach && cuts < MAX_CUTS; cuts += ROUNDS)
        wheel *= PHI * PHI * PHI * PHI;

    Triangle triangle = cut_acute(wheel_triangle(x, z, wheel));
    while (--cuts > 0) {
        if (triangle.obtuse)
            triangle = cut_obtuse(triangle);
        if (!triangle.obtuse)
            triangle = cut_acute(triangle);
    }
    return triangle;
}

TilePlace penrose_rhombi(double x, double z) {
    const Triangle half = half_rhombus(x, z, PHI, 1);
    return (TilePlace){!half.obtuse, lesser(half.left, half.right)};
}

TilePlace penrose_kites(double x, double z) {
    Triangle half = half_rhombus(x, z, PHI * PHI * PHI * PHI, 4);
    if (half.obtuse)
        half = cut_obtuse(half);
    return (TilePlace){half.obtuse, lesser(half.base, half.obtuse ? half.right : half.left)};
}

typedef struct {
    int kind;
    double x, z;
    double facing; // 1 or -1: the way along x in which it has a side rather than a corner
} Pentagon;

// What is drawn on half a rhombus, whose base runs along x from the foot of its left leg.
typedef struct {
    double sine, cosine; // of the angle there
    int count;
    Pentagon pentagons[6];
    struct {
        int kind;
        double end; // in x
    } gaps[3];      // between the pentagons
} Decoration;

enum { STAR = 3, BOAT, DIAMOND };

// clang-format off
static const Decoration ON_ACUTE = {
    SIN_72, COS_72, 4,
    {{1, COS_36 * SPAN, COS_36, -1},
     {2, 0.5 * SPAN, 0.5 + PHI, 1},
     {0, COS_36 * SPAN, 1 + 3 * COS_36, -1},
     {0, PHI * SPAN, 0, 1}},
    {{STAR, SPAN}, {DIAMOND, INFINITY}}};

static const Decoration ON_OBTUSE = {
    SIN_36, COS_36, 6,
    {{1, (1 + COS_36) * SPAN, COS_36, 1},
     {2, SPAN, 0, -1},
     {2, (0.5 + 3 * COS_36) * SPAN, 0.5 + COS_36, 1},
     {1, 2 * PHI * SPAN, 0, -1},
     {0, (0.5 + PHI) * SPAN, 0.5 + PHI, -1},
     {0, 0, 0, 1}},
    {{DIAMOND, PHI * SPAN}, {BOAT, 2 * PHI * SPAN}, {STAR, INFINITY}}};
// clang-format on

// Negative outside.
static double pentagon_depth(const Pentagon *pentagon, double x, double z) {
    x = (x - pentagon->x) * pentagon->facing;
    z = fabs(z - pentagon->z);
    return SPAN / 2 - greater(x, greater(z * SIN_72 + x * COS_72, z * SIN_36 - x * COS_36));
}

TilePlace penrose_pentagons(double x, double z) {
    const Triangle half = half_rhombus(x, z, SPAN * PHI * PHI * PHI * PHI, 2);
    const Decoration *drawn = half.obtuse ? &ON_OBTUSE : &ON_ACUTE;
    const double along = (half.left + half.base * drawn->cosine) / drawn->sine;

    double clearance = INFINITY;
    for (int i = 0; i < drawn->count; i++) {
        const double depth = pentagon_depth(&drawn->pentagons[i], along, half.base);
        if (depth >= 0)
            return (TilePlace){drawn->pentagons[i].kind, depth};
        clearance = lesser(clearance, -depth);
    }
    int gap = 0;
    while (along > drawn->gaps[gap].end)
        gap++;
    return (TilePlace){drawn->gaps[gap].kind, clearance};
}
