// Uploads the batches, and draws those parts of them that a view can see.

#include "render/frame.h"
#include "render/horizon.h"

// As shaders/mesh.vert declares them.
enum { POSITION, NORMAL, UV, WEIGHTS, VERTEX_MATERIAL, INSTANCE_MATERIAL, INSTANCE_ROWS };

// Below this, culling a mesh's parts for each instance would cost more than it saved.
enum { LEAST_CULLED_TRIANGLES = 1024 };

// Such a mesh has its triangles picked out for each view, and is not given them all.
static bool is_sieved(const Batch *batch) {
    return batch->kind == BATCH_MESH && batch->clusters.count == 1 &&
           batch->mesh.triangle_count >= LEAST_CULLED_TRIANGLES;
}

static void bind_attribute(GLuint array, GLuint index, GLuint buffer, size_t offset, size_t stride,
                           GLint floats) {
    glEnableVertexArrayAttrib(array, index);
    glVertexArrayVertexBuffer(array, index, buffer, (GLintptr)offset, (GLsizei)stride);
    if (floats)
        glVertexArrayAttribFormat(array, index, floats, GL_FLOAT, GL_FALSE, 0);
    else
        glVertexArrayAttribIFormat(array, index, 1, GL_UNSIGNED_INT, 0);
    glVertexArrayBindingDivisor(array, index, index >= INSTANCE_MATERIAL);
}

// A mesh's own buffers, which are kept for as long as it appears in every frame.
typedef struct {
    GlPool pool;
    GLuint triangles, attributes[VERTEX_MATERIAL];
} MeshBuffers;

static void destroy_buffers(void *value) {
    MeshBuffers *buffers = value;
    gl_pool_free(&buffers->pool);
    free(buffers);
}

Cache draw_cache(void) {
    return (Cache){.destroy = destroy_buffers};
}

static GLint floats_in(GLuint attribute) {
    return attribute < UV ? 3 : 2;
}

static MeshBuffers *buffers_of(Cache *cache, const Batch *batch) {
    MeshBuffers *buffers = cache_find(cache, batch->mesh_digest);
    if (buffers)
        return buffers;
    const Mesh *mesh = &batch->mesh;
    buffers = memory_new(1, sizeof *buffers);
    const void *const attributes[] = {mesh->positions, mesh->normals, mesh->uvs, mesh->weights};
    for (GLuint i = 0; i < COUNT_OF(attributes); i++)
        if (attributes[i])
            buffers->attributes[i] = gl_buffer(&buffers->pool, attributes[i],
                                               mesh->vertex_count * sizeof(float) * floats_in(i));
    cache_add(cache, batch->mesh_digest, buffers, 0);
    return buffers;
}

static GLuint upload_mesh(Frame *frame, const Batch *batch) {
    GlPool *pool = &frame->pool;
    MeshBuffers *buffers = buffers_of(&frame->kept->buffers, batch);
    if (!buffers->triangles && !is_sieved(batch))
        buffers->triangles = gl_buffer(&buffers->pool, batch->mesh.triangles,
                                       batch->mesh.triangle_count * sizeof *batch->mesh.triangles);
    const GLuint array = gl_vertex_array(pool);
    glVertexArrayElementBuffer(array, buffers->triangles);
    for (GLuint i = 0; i < COUNT_OF(buffers->attributes); i++)
        if (buffers->attributes[i])
            bind_attribute(array, i, buffers->attributes[i], 0, sizeof(float) * floats_in(i),
                           floats_in(i));
    if (batch->vertex_materials)
        bind_attribute(
            array, VERTEX_MATERIAL,
            gl_buffer(pool, batch->vertex_materials, batch->mesh.vertex_count * sizeof(uint32_t)),
            0, sizeof(uint32_t), 0);
    const GLuint instances =
        gl_buffer(pool, batch->instances, batch->clusters.count * sizeof(Instance));
    bind_attribute(array, INSTANCE_MATERIAL, instances, offsetof(Instance, material),
                   sizeof(Instance), 0);
    for (GLuint row = 0; row < 3; row++)
        bind_attribute(array, INSTANCE_ROWS + row, instances, row * sizeof(vec4), sizeof(Instance),
                       4);
    return array;
}

const BatchBuffers *draw_upload(Frame *frame, const Geometry *geometry) {
    BatchBuffers *buffers = ARENA_NEW(&frame->arena, BatchBuffers, geometry->batches.count);
    for (size_t i = 0; i < geometry->batches.count; i++) {
        const Batch *batch = &geometry->batches.items[i];
        if (batch->kind == BATCH_MESH)
            buffers[i].vertex_array = upload_mesh(frame, batch);
        else
            buffers[i] = (BatchBuffers){frame->no_attributes,
                                        gl_table(&frame->pool, GL_RGBA32UI, batch->impostors,
                                                 batch->clusters.count * sizeof(Impostor))};
    }
    // What a mesh reads for the attributes that it lacks.
    glVertexAttrib3f(NORMAL, 0, 0, 0);
    glVertexAttrib2f(UV, NO_UV, NO_UV);
    glVertexAttrib2f(WEIGHTS, -1, -1);
    glVertexAttribI4ui(VERTEX_MATERIAL, 0, 0, 0, 0);
    return buffers;
}

// llvmpipe queues each triangle that it has yet to fill, at hundreds of bytes apiece and with
// gigabytes allowed. So triangles go in bursts, and no more than two bursts are ever waiting.
enum { BURST = 32768 };

static void pace(Frame *frame, uint32_t triangles) {
    frame->burst_triangles += triangles;
    if (frame->burst_triangles < BURST)
        return;
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (frame->last_burst)
        glClientWaitSync(frame->last_burst, GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
    glDeleteSync(frame->last_burst);
    frame->last_burst = fence;
    frame->burst_triangles = 0;
}

// Removes up to `most` items, and at least one, from the start of the run.
static Run take(Run *run, uint32_t most) {
    const Run taken = {run->first, (uint32_t)clamp(most, 1, run->count)};
    *run = (Run){run->first + taken.count, run->count - taken.count};
    return taken;
}

static void draw_impostors(Frame *frame, Run impostors) {
    while (impostors.count > 0) {
        const Run some = take(&impostors, BURST / 2);
        glDrawArrays(GL_TRIANGLES, (GLint)(6 * some.first), (GLsizei)(6 * some.count));
        pace(frame, 2 * some.count);
    }
}

static void draw_triangles(Frame *frame, Run triangles, Run instances) {
    while (triangles.count > 0) {
        const Run part = take(&triangles, BURST);
        const uintptr_t offset = 3 * sizeof(uint32_t) * part.first;
        for (Run left = instances; left.count > 0;) {
            const Run copies = take(&left, BURST / part.count);
            glDrawElementsInstancedBaseInstance(
                GL_TRIANGLES, (GLsizei)(3 * part.count), GL_UNSIGNED_INT,
                (const void *)offset, // NOLINT(performance-no-int-to-ptr)
                (GLsizei)copies.count, copies.first);
            pace(frame, part.count * copies.count);
        }
    }
}

static void draw_instances(Frame *frame, const Batch *batch, Run instances, vec4 planes[6]) {
    if (batch->mesh.triangle_count < LEAST_CULLED_TRIANGLES && batch->clusters.count > 1) {
        draw_triangles(frame, (Run){0, batch->mesh.triangle_count}, instances);
        return;
    }
    for (uint32_t i = instances.first; i < instances.first + instances.count; i++) {
        vec4 local[6];
        instance_planes(&batch->instances[i], planes, local);
        clusters_select(&batch->triangle_clusters, local, &frame->triangle_runs);
        for (size_t k = 0; k < frame->triangle_runs.count; k++)
            draw_triangles(frame, frame->triangle_runs.items[k], (Run){i, 1});
    }
}

// `winding` is as a Sieve has it.
static Sieve sieve_for(const Frame *frame, const Drawing *drawing, const Batch *batch,
                       int winding) {
    // In the usual pattern, each of a pixel's samples has a row and a column to itself.
    const int samples = drawing->mode == DRAW_HITS ? frame->samples : 1;
    double stray = 0;
    for (int i = 0; i < 2 * samples && samples > 1; i++)
        stray = greater(
            stray, fabs(fmod(samples * (double)frame->sample_positions[i / 2][i % 2], 1) - 0.5));
    const Affine placement = instance_transform(batch->instances);
    return (Sieve){projection_after(&placement, &drawing->kept),
                   samples * drawing->width,
                   samples * drawing->height,
                   stray,
                   winding,
                   winding && drawing->mode == DRAW_DEPTH && batch->mesh.is_upward &&
                       landscape_is_under(batch, &drawing->kept, drawing->least_depth)};
}

static void draw_sieved(Frame *frame, const Drawing *drawing, const Batch *batch, int winding,
                        GLuint array) {
    const Sieve sieve = sieve_for(frame, drawing, batch, winding);
    Corners kept = sieve_triangles(&sieve, batch);
    if (batch->mesh.is_upward && drawing->mode == DRAW_HITS)
        horizon_drop_hidden(&batch->mesh, &sieve.view, &kept);
    if (kept.count) {
        GlPool pool = {0};
        glVertexArrayElementBuffer(array,
                                   gl_buffer(&pool, kept.items, kept.count * sizeof *kept.items));
        draw_triangles(frame, (Run){0, (uint32_t)(kept.count / 3)}, (Run){0, 1});
        gl_pool_free(&pool);
    }
    free(kept.items);
}

static GLuint use_program(Frame *frame, const Batch *batch, DrawMode mode, const Projection *view) {
    const BatchKind kind = batch->kind;
    const bool is_faceted = kind == BATCH_MESH && mode == DRAW_HITS && !batch->mesh.normals;
    GLuint *known = &frame->batch_programs[is_faceted ? BATCH_KINDS : kind][mode];
    if (!*known) {
        const char *defines = arena_format(
            &frame->arena,
            "%s#define DEPTH_ONLY %d\n#define PEELS %d\n#define CONE %d\n#define ELLIPSOID %d\n"
            "#define FACETED %d\n",
            frame->defines, mode != DRAW_HITS, mode == DRAW_PEELED_DEPTH, kind == BATCH_CONES,
            kind == BATCH_ELLIPSOIDS, is_faceted);
        *known = kind == BATCH_MESH
                     ? programs_use(frame->programs, "mesh.vert", "mesh.frag", defines)
                     : programs_use(frame->programs, "impostor.vert", "impostor.frag", defines);
    }
    const GLuint program = *known;
    glUseProgram(program);
    mat4 matrix;
    projection_matrix(view, matrix);
    uniform_mat4(program, "projection", matrix[0]);
    uniform_vec4(program, "eye", view->eye, !view->parallel);
    if (!view->parallel) {
        const Affine rays = projection_rays(view);
        uniform_mat3(program, "rays", rays.x, rays.y, rays.z);
    }
    return program;
}

// Whether every ray of the view meets the top of a land before any of its underside.
static bool sees_only_top(const Batch *batch, const Drawing *drawing) {
    if (!batch->mesh.is_upward || batch->clusters.count > 1)
        return false;
    return drawing->mode == DRAW_HITS ||
           (drawing->mode == DRAW_DEPTH && landscape_is_lit_from_above(batch, &drawing->kept));
}

// The far side of a solid cannot be seen, unless the rays may start within it, and nor can the
// underside of land. Returns the winding that is left, as a Sieve has it.
static int cull(GLuint program, const Batch *batch, const Drawing *drawing) {
    const Projection *view = &drawing->view;
    vec4 start[6];
    projection_start_planes(view, start);
    const bool outside = batch->mesh.closed && !clusters_touch(&batch->clusters, start);
    const bool is_clockwise = projection_is_mirrored(view) != batch->mirrored;
    uniform_uint(program, "outside", outside);
    uniform_float(program, "handedness", projection_is_mirrored(view) ? -1 : 1);
    glFrontFace(is_clockwise ? GL_CW : GL_CCW);
    if (!outside && !sees_only_top(batch, drawing)) {
        glDisable(GL_CULL_FACE);
        return 0;
    }
    glEnable(GL_CULL_FACE);
    return is_clockwise ? -1 : 1;
}

void draw_batches(Frame *frame, const Drawing *drawing) {
    const Projector *projector = drawing->projector;
    const Geometry *geometry = projector ? &projector->geometry : &frame->geometry;
    const BatchBuffers *buffers = projector ? projector->buffers : frame->buffers;
    const unsigned role = drawing->mode == DRAW_HITS ? ROLE_SEEN : ROLE_CASTS;
    vec4 planes[6];
    projection_planes(&drawing->kept, planes);
    glEnable(GL_DEPTH_TEST);
    for (size_t index = 0; index < geometry->batches.count; index++) {
        const Batch *batch = &geometry->batches.items[index];
        if (!(batch->roles & role) || !batch_touches(batch, planes))
            continue;
        const int winding =
            cull(use_program(frame, batch, drawing->mode, &drawing->view), batch, drawing);
        glBindVertexArray(buffers[index].vertex_array);
        glBindTextureUnit(UNIT_IMPOSTORS, buffers[index].table);
        if (is_sieved(batch)) {
            draw_sieved(frame, drawing, batch, winding, buffers[index].vertex_array);
            continue;
        }
        clusters_select(&batch->clusters, planes, &frame->runs);
        for (size_t i = 0; i < frame->runs.count; i++) {
            const Run run = frame->runs.items[i];
            if (batch->kind == BATCH_MESH)
                draw_instances(frame, batch, run, planes);
            else
                draw_impostors(frame, run);
        }
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}
