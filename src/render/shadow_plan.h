// Decides which shadow maps to draw, and how finely. This file knows nothing of OpenGL.
//
// An emitter's view is divided as a quadtree. A square is split until one page of texels gives
// every visible surface in it the detail that its pixels need, and a square with no casters gets no
// page at all. So a pebble at the camera's feet and a hill on the horizon are both sharp, and each
// caster is drawn about once. Pages are packed into one atlas, and a table leads to them.
#pragma once

#include "render/shadow_view.h"

enum {
    ATLAS_WIDTH = 4096 + 16, // with a power of two, all the rows of a page share a few cache sets
    PAGE_MARGIN = 4,         // texels around each page, for the filter
    TABLE_SIDE = 32,         // a node of the table spans five levels of the quadtree
};

// What a page of a vast view adds to its depths, which brings the far plane near and so makes
// floats finer. shaders/shadow.glsl has the same.
static inline double shadow_depth_offset(int range) {
    return range ? ldexp(1, 4 - 5 * range) : 0;
}

// A point that the camera sees, laid out as shaders/receivers.frag writes it.
typedef struct {
    vec3 position;
    int8_t normal[3];
    int8_t present;
} Receiver;

typedef struct {
    Receiver *items;
    size_t count;
    Vec3 eye;
    PixelSize pixel;
    double spacing; // pixels between them
} Receivers;

typedef struct {
    Projection view;    // of the page with its margins
    Window window;      // of the page without them, in its emitter's view
    int texels;         // along a side, without margins
    int x, y;           // in the atlas
    int range;          // from 0 to 3, for shadow_depth_offset
    double least_depth; // of its receivers, if any are known; and else -INFINITY
} ShadowPage;

typedef struct {
    bool present;
    bool is_cube; // it has six views, which are `view` with its x, y and w exchanged
    Projection view;
    uint32_t root; // the node of the table for its first view
} ShadowMap;

// A zeroed plan is an empty one.
typedef struct {
    LIST(ShadowMap) maps;
    LIST(ShadowPage) pages;
    // Nodes of TABLE_SIDE x TABLE_SIDE cells. A cell is 0 where nothing casts, 1 + the index of a
    // page, or the negated index of a finer node.
    LIST(int32_t) table;
    bool has_finer_nodes;
    size_t texels;    // that the pages take in the atlas
    int atlas_height; // once it is packed
} ShadowPlan;

// Whether the emitter's map would have six views.
static inline bool shadow_plan_needs_cube(const Emitter *emitter, const Geometry *geometry) {
    return shadow_view_needs_cube(emitter, geometry);
}
// Adds the emitter's map. False, with nothing added, if the atlas has no room; an empty one has.
bool shadow_plan_add(ShadowPlan *plan, const Emitter *emitter, const Geometry *geometry,
                     const Receivers *receivers);
// Gives each page its place.
void shadow_plan_pack(ShadowPlan *plan);
void shadow_plan_free(ShadowPlan *plan);
