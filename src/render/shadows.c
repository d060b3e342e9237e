// Fills the atlas with a plan's pages, and uploads the table that leads to them.
//
// Each page is drawn into a texture of its own and then copied. Rasterisation rounds differently at
// different places in a target, and this way a page has the same bits whether it is new or was kept
// from an earlier frame. But land is meshed anew whenever the camera moves, so its pages are not
// worth keeping, and are drawn in place.
#include "render/frame.h"

// The viewport reaches this far beyond a page, so that few triangles have to be clipped.
enum { APRON = 256 };

// In pixels: the least penumbra on a terrain, which hides its facets.
static const float TERRAIN_PENUMBRA = 4;

// As shaders/shadow.glsl reads it. Places and sides in the atlas are multiples of eight.
static uint32_t table_entry(const ShadowPlan *plan, int32_t cell) {
    if (cell <= 0)
        return (uint32_t)cell;
    const ShadowPage *page = &plan->pages.items[cell - 1];
    const int level = 1 - ilogb(page->window.right - page->window.left);
    return (uint32_t)(page->x / 8 | page->y / 8 << 9 | page->texels / 8 << 19 | page->range << 24 |
                      level << 26);
}

static void upload_table(Frame *frame, const ShadowPlan *plan) {
    uint32_t *entries = memory_new(plan->table.count + 1, sizeof *entries);
    for (size_t i = 0; i < plan->table.count; i++)
        entries[i] = table_entry(plan, plan->table.items[i]);
    gl_pool_free(&frame->table_pool);
    glBindTextureUnit(UNIT_SHADOW_TABLE, gl_table(&frame->table_pool, GL_R32I, entries,
                                                  (plan->table.count + 1) * sizeof *entries));
    free(entries);
}

// The angular size of the widest light.
static double sun_size(const Frame *frame) {
    double size = 0;
    for (size_t i = 0; i < frame->emitters.count; i++)
        size = greater(size, frame->emitters.items[i].light->angular_size);
    return size;
}

void shadows_prepare(Frame *frame) {
    const Landscape landscape = landscape_of(&frame->geometry, frame->pixel);
    frame->features[HAS_SOFT_SHADOWS] = landscape.has_relief || sun_size(frame) > 0;
    float softness[8] = {[3] = landscape.has_terrain ? TERRAIN_PENUMBRA : 0,
                         (float)sun_size(frame)};
    vec3_to_floats(landscape.up, softness);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, gl_buffer(&frame->pool, softness, sizeof softness));
}

typedef struct {
    GlPool pool;
    GlTarget target;
} Page;

static void destroy_page(void *value) {
    Page *page = value;
    gl_pool_free(&page->pool);
    free(page);
}

Cache shadows_cache(void) {
    return (Cache){.destroy = destroy_page};
}

// What a page is of: the scene, a projector, or what of the scene lies beyond a projector.
typedef struct {
    const Projector *projector;
    DrawMode mode;
} Subject;

static int side_of(const ShadowPage *planned) {
    return planned->texels + 2 * PAGE_MARGIN;
}

// Draws it at that place in the present target.
static void draw_at(Frame *frame, Subject subject, const ShadowPage *planned, int x, int y,
                    double least_depth) {
    const int side = side_of(planned);
    glViewport(x - APRON, y - APRON, side + 2 * APRON, side + 2 * APRON);
    const double reach = 1 + 2.0 * APRON / side;
    draw_batches(frame,
                 &(Drawing){subject.mode == DRAW_DEPTH ? subject.projector : NULL, subject.mode,
                            projection_crop(&planned->view, (Window){-reach, -reach, reach, reach}),
                            planned->view, side, side, least_depth});
}

static Page *draw_page(Frame *frame, Subject subject, const ShadowPage *planned) {
    Page *page = memory_new(1, sizeof *page);
    page->target =
        gl_target(&page->pool, (GlTargetFormat){side_of(planned), side_of(planned), .depth = true});
    gl_target_use(&page->target);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_at(frame, subject, planned, 0, 0, -INFINITY); // it may be kept for other receivers
    return page;
}

static Page *draw_peeled_page(Frame *frame, const Projector *projector, const ShadowPage *planned) {
    glDepthFunc(GL_LESS);
    glClearDepth(1);
    glEnable(GL_DEPTH_CLAMP); // the view was fitted to the scene, not to the projector
    Page *farthest = draw_page(frame, (Subject){projector, DRAW_DEPTH}, planned);
    glDisable(GL_DEPTH_CLAMP);
    glDepthFunc(GL_GREATER);
    glClearDepth(0);
    glBindTextureUnit(UNIT_PEEL, farthest->target.depth);
    Page *page = draw_page(frame, (Subject){projector, DRAW_PEELED_DEPTH}, planned);
    destroy_page(farthest);
    return page;
}

// Sets *passing if the caller must destroy the page.
static Page *find_page(Frame *frame, Subject subject, const ShadowPage *planned, bool *passing) {
    const Projection *view = &planned->view;
    const Form forms[] = {view->x, view->y, view->z, view->w};
    const int side = side_of(planned);
    const Digest facts[] = {frame->geometry.casters_digest,
                            subject.projector ? subject.projector->geometry.casters_digest : 0,
                            subject.mode, (Digest)side};
    const Digest key = DIGEST_ADD(DIGEST_ADD(0, facts), forms);
    Page *page = cache_find(&frame->kept->pages, key);
    frame->stats->counts[page ? COUNTER_shadow_pages_kept : COUNTER_shadow_pages_drawn]++;
    const size_t size = (size_t)side * (size_t)side * sizeof(float);
    *passing = !page && frame->page_allowance < size;
    frame->page_allowance -= frame->page_allowance < size ? 0 : size;
    if (page)
        return page;
    page = subject.mode == DRAW_DEPTH ? draw_page(frame, subject, planned)
                                      : draw_peeled_page(frame, subject.projector, planned);
    if (!*passing)
        cache_add(&frame->kept->pages, key, page, size);
    return page;
}

static void copy_pages(Frame *frame, const ShadowPlan *plan, const Projector *projector,
                       size_t scene_pages) {
    glClearTexSubImage(frame->kept->atlas.depth, 0, 0, 0, 0, 2 * PAGE_MARGIN, 2 * PAGE_MARGIN, 1,
                       GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    // A copy waits for its page, so copies trail the drawing by some way.
    enum { LAG = 16 };
    Page *pages[LAG];
    bool passing[LAG];
    for (size_t i = 0; i < plan->pages.count + LAG; i++) {
        if (i >= LAG) {
            const ShadowPage *planned = &plan->pages.items[i - LAG];
            const GlTarget *target = &pages[i % LAG]->target;
            glCopyImageSubData(target->depth, GL_TEXTURE_2D, 0, 0, 0, 0, frame->kept->atlas.depth,
                               GL_TEXTURE_2D, 0, planned->x, planned->y, 0, target->width,
                               target->height, 1);
            if (passing[i % LAG])
                destroy_page(pages[i % LAG]);
        }
        const Subject subject = {projector,
                                 projector && i < scene_pages ? DRAW_PEELED_DEPTH : DRAW_DEPTH};
        if (i < plan->pages.count)
            pages[i % LAG] = find_page(frame, subject, &plan->pages.items[i], &passing[i % LAG]);
    }
}

static void draw_in_place(Frame *frame, const ShadowPlan *plan) {
    gl_target_use(&frame->kept->atlas);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    for (const ShadowPage *page = plan->pages.items; page < plan->pages.items + plan->pages.count;
         page++) {
        glScissor(page->x, page->y, side_of(page), side_of(page));
        draw_at(frame, (Subject){NULL, DRAW_DEPTH}, page, page->x, page->y, page->least_depth);
    }
    glDisable(GL_SCISSOR_TEST);
    frame->stats->counts[COUNTER_shadow_pages_drawn] += plan->pages.count;
}

void shadows_draw(Frame *frame, const ShadowPlan *plan, const Projector *projector,
                  size_t scene_pages) {
    Kept *kept = frame->kept;
    if (plan->atlas_height > kept->atlas.height) {
        gl_pool_free(&kept->atlas_pool);
        kept->atlas = gl_target(&kept->atlas_pool,
                                (GlTargetFormat){ATLAS_WIDTH, plan->atlas_height, .depth = true});
    }
    if (landscape_of(&frame->geometry, frame->pixel).has_relief && !projector)
        draw_in_place(frame, plan);
    else
        copy_pages(frame, plan, projector, scene_pages);
    glBindTextureUnit(UNIT_SHADOW_ATLAS, kept->atlas.depth);
    upload_table(frame, plan);
}
