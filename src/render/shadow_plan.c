#include "render/shadow_plan.h"

#include <string.h>

enum {
    PAGE_TEXELS = 256 - 2 * PAGE_MARGIN,
    // Beyond these, a float cannot tell texels apart.
    MAX_LEVEL = 14,
    MAX_VAST_LEVEL = 22,
    NODE_LEVELS = 5,
    NODE_CELLS = TABLE_SIDE * TABLE_SIDE,
    ATLAS_TEXELS = ATLAS_WIDTH * 6144,
};

// Of pages with their margins. There are few, so that the next frame is likely to want the same.
static const int SIDES[] = {24, 32, 48, 64, 96, 128, 184, PAGE_TEXELS + 2 * PAGE_MARGIN};
// A page is taken if it has this share of the texels that are needed.
static const double NEAR_ENOUGH = 0.87;

// Texels to a pixel on a surface that faces the light. Under an area light, the other emitters'
// shadows blur each one's edges, the more so if they are many.
static const double DENSITY = 1, AREA_DENSITY = 0.6, BLURRED_DENSITY = 0.55;
// The same where there is a terrain, whose shadows are all a little soft.
static const double TERRAIN_DENSITY = 0.7;
// Where nothing stands on it, all shadows are of triangles that are many pixels wide.
static const double BARE_TERRAIN_DENSITY = 0.42;
// A slanting surface stretches texels, and is given up to so many times more of them.
static const double MAX_STRETCH = 2;
// A page's far plane lies at least so many of its sides beyond its last receiver.
static const double DEPTH_SLACK = 256;

// A receiver in an emitter's view.
typedef struct {
    float x, y, reach; // it stands for the square that reaches so far around it
    float need;        // texels to a unit of x
    float stretch, depth;
} Demand;

typedef struct {
    ShadowPlan *plan;
    const Geometry *geometry;
    ShadowView whole;
    double density;
    bool is_rough;        // there is land, which is aslant everywhere and hides stretched texels
    Projection view;      // of one face
    LIST(Demand) demands; // a stack: each square's are pushed above its parent's
} Planner;

typedef struct {
    int level;
    uint32_t column, row; // among the squares of its level
    uint32_t node;        // of the table
    int node_level;       // at which that node is one square
} Square;

// Light that falls aslant draws a texel out along the surface, but the camera may foreshorten it
// again. Only one of its two sides is longer, hence the root.
static double stretch_on_screen(Vec3 normal, Vec3 to_light, Vec3 sight) {
    const double cosine = vec3_dot(normal, to_light);
    const Vec3 along = vec3_unit(vec3_add_scaled(to_light, normal, -cosine));
    return clamp(sqrt(vec3_length(vec3_cross(along, sight)) / fabs(cosine)), 1, MAX_STRETCH);
}

static void gather_demands(Planner *planner, const Receivers *receivers) {
    const Projection *view = &planner->view;
    const double scale = vec3_length(view->y.gradient);
    planner->demands.count = 0;
    for (const Receiver *receiver = receivers->items;
         receiver < receivers->items + receivers->count; receiver++) {
        const Vec3 position = vec3_from_floats(receiver->position);
        const double w = form_at(view->w, position);
        if (!receiver->present || w <= 0)
            continue;
        const double x = form_at(view->x, position) / w, y = form_at(view->y, position) / w;
        const double distance = vec3_length(vec3_sub(position, receivers->eye));
        const Vec3 sight = vec3_unit(vec3_sub(position, receivers->eye));
        const double pixel = pixel_size_at(receivers->pixel, distance) * scale / w;
        const Vec3 normal = {receiver->normal[0] / 127.0, receiver->normal[1] / 127.0,
                             receiver->normal[2] / 127.0};
        // Receivers lie farther apart on a surface that the camera sees aslant.
        const double reach =
            receivers->spacing * pixel / greater(fabs(vec3_dot(normal, sight)), 0.1);
        if (fabs(x) - reach > 1 || fabs(y) - reach > 1)
            continue;
        const Vec3 to_light = view->parallel ? view->eye : vec3_unit(vec3_sub(view->eye, position));
        const double stretch = planner->is_rough ? 1 : stretch_on_screen(normal, to_light, sight);
        LIST_PUSH(planner->demands,
                  (Demand){(float)x, (float)y, (float)reach, (float)(planner->density / pixel),
                           (float)stretch, (float)(form_at(view->z, position) / w)});
    }
}

static Window window_of(Square square) {
    const double size = ldexp(2, -square.level);
    return (Window){square.column * size - 1, square.row * size - 1, (square.column + 1) * size - 1,
                    (square.row + 1) * size - 1};
}

static bool has_casters(const Geometry *geometry, const Projection *view) {
    vec4 planes[6];
    projection_planes(view, planes);
    for (size_t i = 0; i < geometry->batches.count; i++)
        if (geometry->batches.items[i].roles & ROLE_CASTS &&
            batch_touches(&geometry->batches.items[i], planes))
            return true;
    return false;
}

// Every curved surface is aslant somewhere, so the stretch that counts is the mean. The need is the
// mean too, but the neediest receiver gets most of what it asks for.
static double texels_needed(const Planner *planner, size_t first, Window window) {
    const double count = greater((double)(planner->demands.count - first), 1);
    double most = 0, need = 0, stretch = 0;
    for (size_t i = first; i < planner->demands.count; i++) {
        most = greater(most, planner->demands.items[i].need);
        need += planner->demands.items[i].need;
        stretch += planner->demands.items[i].stretch;
    }
    return greater(need / count, 0.8 * most) * stretch / count * (window.right - window.left);
}

static double least_depth(const Planner *planner, size_t first) {
    double least = first < planner->demands.count ? INFINITY : -INFINITY;
    for (size_t i = first; i < planner->demands.count; i++)
        least = lesser(least, planner->demands.items[i].depth);
    return least;
}

// Brings the far plane of a vast view's page as near as its receivers allow.
static void fit_depth(ShadowPage *page) {
    const double slack =
        DEPTH_SLACK * 2 * vec3_length(page->view.z.gradient) / vec3_length(page->view.x.gradient);
    page->range = 3;
    while (page->range > 1 && page->least_depth + shadow_depth_offset(page->range) < slack)
        page->range--;
    page->view.z.constant += shadow_depth_offset(page->range);
    page->least_depth += shadow_depth_offset(page->range);
}

static uint32_t add_node(ShadowPlan *plan) {
    memset(LIST_EXTEND(plan->table, NODE_CELLS), 0, NODE_CELLS * sizeof *plan->table.items);
    return (uint32_t)(plan->table.count / NODE_CELLS - 1);
}

static void fill_cells(ShadowPlan *plan, Square square, int32_t value) {
    const int shift = NODE_LEVELS - (square.level - square.node_level);
    const size_t left = (square.column << shift) % TABLE_SIDE,
                 top = (square.row << shift) % TABLE_SIDE;
    int32_t *cells = plan->table.items + (size_t)square.node * NODE_CELLS;
    for (size_t row = top; row < top + (1U << shift); row++)
        for (size_t column = left; column < left + (1U << shift); column++)
            cells[row * TABLE_SIDE + column] = value;
}

static void divide(Planner *planner, Square square, size_t first);

static void divide_quarters(Planner *planner, Square square, size_t first) {
    if (square.level - square.node_level == NODE_LEVELS) {
        const uint32_t node = add_node(planner->plan);
        fill_cells(planner->plan, square, -(int32_t)node);
        planner->plan->has_finer_nodes = true;
        square.node = node;
        square.node_level = square.level;
    }
    const size_t end = planner->demands.count;
    for (uint32_t i = 0; i < 4; i++) {
        const Square quarter = {square.level + 1, 2 * square.column + i % 2, 2 * square.row + i / 2,
                                square.node, square.node_level};
        const Window window = window_of(quarter);
        LIST_RESERVE(planner->demands, end - first);
        for (size_t k = first; k < end; k++) {
            const Demand demand = planner->demands.items[k];
            planner->demands.items[planner->demands.count] = demand;
            planner->demands.count +=
                (demand.x + demand.reach > window.left) & (demand.x - demand.reach < window.right) &
                (demand.y + demand.reach > window.top) & (demand.y - demand.reach < window.bottom);
        }
        divide(planner, quarter, end);
        planner->demands.count = end;
    }
}

// The square's demands are those from `first` on. A square with none still gets a small page,
// because the receivers are only a sample of what the camera sees.
static void divide(Planner *planner, Square square, size_t first) {
    const Window window = window_of(square);
    const double needed = NEAR_ENOUGH * texels_needed(planner, first, window);
    size_t size = 0;
    while (size + 1 < COUNT_OF(SIDES) && SIDES[size] - 2 * PAGE_MARGIN < needed)
        size++;
    const int side = SIDES[size];
    ShadowPage page = {.window = window,
                       .texels = side - 2 * PAGE_MARGIN,
                       .least_depth = least_depth(planner, first)};
    const double margin = PAGE_MARGIN * (window.right - window.left) / page.texels;
    page.view =
        projection_crop(&planner->view, (Window){window.left - margin, window.top - margin,
                                                 window.right + margin, window.bottom + margin});
    if (planner->whole.is_vast)
        fit_depth(&page);
    if (planner->plan->texels > ATLAS_TEXELS || !has_casters(planner->geometry, &page.view))
        return;
    if (needed > PAGE_TEXELS &&
        square.level < (planner->whole.is_vast ? MAX_VAST_LEVEL : MAX_LEVEL)) {
        divide_quarters(planner, square, first);
        return;
    }
    LIST_PUSH(planner->plan->pages, page);
    planner->plan->texels += (size_t)side * (size_t)side;
    fill_cells(planner->plan, square, (int32_t)planner->plan->pages.count);
}

static bool try_add(Planner planner, const Receivers *receivers) {
    ShadowPlan *plan = planner.plan;
    const ShadowPlan before = *plan;
    const ShadowMap map = {true, planner.whole.is_cube, planner.whole.view, add_node(plan)};
    const int faces = map.is_cube ? 6 : 1;
    for (int face = 1; face < faces; face++)
        add_node(plan);
    for (int face = 0; face < faces; face++) {
        planner.view = shadow_view_face(&planner.whole, face);
        gather_demands(&planner, receivers);
        divide(&planner, (Square){.node = map.root + (uint32_t)face}, 0);
    }
    free(planner.demands.items);
    if (plan->texels <= ATLAS_TEXELS) {
        LIST_PUSH(plan->maps, map);
        return true;
    }
    plan->pages.count = before.pages.count;
    plan->table.count = before.table.count;
    plan->texels = before.texels;
    return false;
}

static double finest_pixel(const Receivers *receivers) {
    double square = INFINITY;
    for (size_t i = 0; i < receivers->count; i++) {
        const Vec3 sight = vec3_sub(vec3_from_floats(receivers->items[i].position), receivers->eye);
        square = receivers->items[i].present ? lesser(square, vec3_dot(sight, sight)) : square;
    }
    return isfinite(square) ? pixel_size_at(receivers->pixel, sqrt(square)) : INFINITY;
}

static double density_for(const Emitter *emitter, const Geometry *geometry,
                          const Landscape *landscape) {
    if (emitter->share < 1)
        return emitter->only_shadows ? BLURRED_DENSITY : AREA_DENSITY;
    if (!landscape->has_terrain)
        return DENSITY;
    return geometry_is_all_relief(geometry, ROLE_CASTS) ? BARE_TERRAIN_DENSITY : TERRAIN_DENSITY;
}

bool shadow_plan_add(ShadowPlan *plan, const Emitter *emitter, const Geometry *geometry,
                     const Receivers *receivers) {
    if (!light_needs_map(emitter->light, geometry)) {
        LIST_PUSH(plan->maps, (ShadowMap){.present = false});
        return true;
    }
    const Landscape landscape = landscape_of(geometry, receivers->pixel);
    const double finest = emitter->light->parallel ? finest_pixel(receivers) : INFINITY;
    Planner planner = {plan, geometry, shadow_view_fit(emitter, geometry, &landscape, finest),
                       density_for(emitter, geometry, &landscape),
                       .is_rough = landscape.has_relief};
    // A map that would not fit even by itself is made coarser until it does.
    for (; !try_add(planner, receivers); planner.density *= 0.8)
        if (plan->texels > 0)
            return false;
    return true;
}

// In shelves, the largest first. The atlas's first texels stay empty, for where nothing casts.
void shadow_plan_pack(ShadowPlan *plan) {
    int x = SIDES[0], y = 0, shelf = SIDES[0];
    for (size_t size = COUNT_OF(SIDES); size-- > 0;)
        for (size_t i = 0; i < plan->pages.count; i++) {
            ShadowPage *page = &plan->pages.items[i];
            const int side = SIDES[size];
            if (page->texels + 2 * PAGE_MARGIN != side)
                continue;
            if (x + side > ATLAS_WIDTH) {
                y += shelf;
                x = shelf = 0;
            }
            page->x = x;
            page->y = y;
            x += side;
            shelf = side > shelf ? side : shelf;
        }
    plan->atlas_height = y + shelf;
}

void shadow_plan_free(ShadowPlan *plan) {
    free(plan->maps.items);
    free(plan->pages.items);
    free(plan->table.items);
}
