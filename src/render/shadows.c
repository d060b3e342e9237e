// Draws a plan's pages into the atlas, and uploads the table that leads to them.
#include "render/frame.h"

// The viewport reaches this far beyond a page, so that few triangles have to be clipped.
enum { APRON = 256 };

// Each texel maps a point of the emitter's view to the atlas, as xy * scale + offset. Its w, where
// it is not zero, is a finer node instead.
static void upload_table(Frame *frame, const ShadowPlan *plan) {
    float(*texels)[4] = memory_new(plan->table.count + 1, sizeof *texels);
    for (size_t i = 0; i < plan->table.count; i++) {
        const int32_t cell = plan->table.items[i];
        texels[i][0] = texels[i][1] = PAGE_MARGIN;
        texels[i][3] = cell < 0 ? (float)-cell : 0;
        if (cell <= 0)
            continue;
        const ShadowPage *page = &plan->pages.items[cell - 1];
        const double scale = page->texels / (page->window.right - page->window.left);
        texels[i][0] = (float)(page->x + PAGE_MARGIN - page->window.left * scale);
        texels[i][1] = (float)(page->y + PAGE_MARGIN - page->window.top * scale);
        texels[i][2] = (float)scale;
    }
    gl_pool_free(&frame->table_pool);
    glBindTextureUnit(UNIT_SHADOW_TABLE, gl_table(&frame->table_pool, GL_RGBA32F, texels,
                                                  (plan->table.count + 1) * sizeof *texels));
    free(texels);
}

void shadows_draw(Frame *frame, const ShadowPlan *plan) {
    if (plan->atlas_height > frame->atlas.height) {
        gl_pool_free(&frame->atlas_pool);
        frame->atlas = gl_target(&frame->atlas_pool,
                                 (GlTargetFormat){ATLAS_WIDTH, plan->atlas_height, .depth = true});
    }
    DrawView *views = memory_new(plan->pages.count, sizeof *views);
    for (size_t i = 0; i < plan->pages.count; i++) {
        const ShadowPage *page = &plan->pages.items[i];
        const int side = page->texels + 2 * PAGE_MARGIN;
        const double reach = 1 + 2.0 * APRON / side;
        views[i] = (DrawView){projection_crop(&page->view, (Window){-reach, -reach, reach, reach}),
                              page->view,
                              page->x,
                              page->y,
                              side,
                              side,
                              APRON};
    }
    gl_target_use(&frame->atlas);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_batches(frame, ROLE_CASTS, views, plan->pages.count);
    free(views);
    glBindTextureUnit(UNIT_SHADOW_ATLAS, frame->atlas.depth);
    upload_table(frame, plan);
}
