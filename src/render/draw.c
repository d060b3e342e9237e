// Draws the batches into any number of views, culling for each.
#include <cglm/frustum.h>

#include "render/frame.h"

// As shaders/mesh.vert declares them.
enum { POSITION, NORMAL, VERTEX_MATERIAL, INSTANCE_MATERIAL, INSTANCE_ROWS };

// Below this, culling a mesh's parts for each instance would cost more than it saved.
enum { LEAST_CULLED_TRIANGLES = 1024 };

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

static void upload_attribute(GlPool *pool, GLuint array, GLuint index, const void *data,
                             size_t count, GLint floats) {
    const size_t stride = floats ? (size_t)floats * sizeof(float) : sizeof(uint32_t);
    if (data)
        bind_attribute(array, index, gl_buffer(pool, data, count * stride), 0, stride, floats);
}

static GLuint upload_mesh(GlPool *pool, const Batch *batch) {
    const Mesh *mesh = &batch->mesh;
    const GLuint array = gl_vertex_array(pool);
    glVertexArrayElementBuffer(
        array, gl_buffer(pool, mesh->triangles, mesh->triangle_count * sizeof *mesh->triangles));
    upload_attribute(pool, array, POSITION, mesh->positions, mesh->vertex_count, 3);
    upload_attribute(pool, array, NORMAL, mesh->normals, mesh->vertex_count, 3);
    upload_attribute(pool, array, VERTEX_MATERIAL, batch->vertex_materials, mesh->vertex_count, 0);
    const GLuint instances =
        gl_buffer(pool, batch->instances, batch->clusters.count * sizeof(Instance));
    bind_attribute(array, INSTANCE_MATERIAL, instances, offsetof(Instance, material),
                   sizeof(Instance), 0);
    for (GLuint row = 0; row < 3; row++)
        bind_attribute(array, INSTANCE_ROWS + row, instances, row * sizeof(vec4), sizeof(Instance),
                       4);
    return array;
}

void draw_upload(Frame *frame) {
    frame->buffers = ARENA_NEW(&frame->arena, BatchBuffers, frame->geometry.batches.count);
    for (size_t i = 0; i < frame->geometry.batches.count; i++) {
        const Batch *batch = &frame->geometry.batches.items[i];
        if (batch->kind == BATCH_MESH)
            frame->buffers[i].vertex_array = upload_mesh(&frame->pool, batch);
        else
            frame->buffers[i] = (BatchBuffers){frame->no_attributes,
                                               gl_table(&frame->pool, GL_RGBA32UI, batch->impostors,
                                                        batch->clusters.count * sizeof(Impostor))};
    }
    // What a mesh reads for the attributes that it lacks.
    glVertexAttrib3f(NORMAL, 0, 0, 0);
    glVertexAttribI4ui(VERTEX_MATERIAL, 0, 0, 0, 0);
}

static void draw_triangles(Run triangles, Run instances) {
    const uintptr_t offset = 3 * sizeof(uint32_t) * triangles.first;
    glDrawElementsInstancedBaseInstance(GL_TRIANGLES, (GLsizei)(3 * triangles.count),
                                        GL_UNSIGNED_INT,
                                        (const void *)offset, // NOLINT(performance-no-int-to-ptr)
                                        (GLsizei)instances.count, instances.first);
}

static void draw_instances(Frame *frame, const Batch *batch, Run instances, vec4 planes[6]) {
    if (batch->mesh.triangle_count < LEAST_CULLED_TRIANGLES && batch->clusters.count > 1) {
        draw_triangles((Run){0, batch->mesh.triangle_count}, instances);
        return;
    }
    for (uint32_t i = instances.first; i < instances.first + instances.count; i++) {
        vec4 local[6];
        instance_planes(&batch->instances[i], planes, local);
        clusters_select(&batch->triangle_clusters, local, &frame->triangle_runs);
        for (size_t k = 0; k < frame->triangle_runs.count; k++)
            draw_triangles(frame->triangle_runs.items[k], (Run){i, 1});
    }
}

static void use_view(GLuint program, const DrawView *view) {
    glViewport(view->x - view->apron, view->y - view->apron, view->width + 2 * view->apron,
               view->height + 2 * view->apron);
    glScissor(view->x, view->y, view->width, view->height);
    mat4 matrix;
    projection_matrix(&view->drawn, matrix);
    uniform_mat4(program, "projection", matrix[0]);
    uniform_vec4(program, "eye", view->drawn.eye, !view->drawn.parallel);
    if (!view->drawn.parallel) {
        const Affine rays = projection_rays(&view->drawn);
        uniform_mat3(program, "rays", rays.x, rays.y, rays.z);
    }
}

static GLuint use_program(Frame *frame, BatchKind kind, unsigned role) {
    const char *defines = arena_format(&frame->arena, "%s#define DEPTH_ONLY %d\n#define CONE %d\n",
                                       frame->defines, role == ROLE_CASTS, kind == BATCH_CONES);
    return kind == BATCH_MESH
               ? programs_use(frame->programs, "mesh.vert", "mesh.frag", defines)
               : programs_use(frame->programs, "impostor.vert", "impostor.frag", defines);
}

static void draw_batch(Frame *frame, size_t index, unsigned role, const DrawView *views,
                       size_t count) {
    const Batch *batch = &frame->geometry.batches.items[index];
    const GLuint program = use_program(frame, batch->kind, role);
    glBindVertexArray(frame->buffers[index].vertex_array);
    glBindTextureUnit(UNIT_IMPOSTORS, frame->buffers[index].table);
    for (const DrawView *view = views; view < views + count; view++) {
        vec4 planes[6];
        projection_planes(&view->kept, planes);
        clusters_select(&batch->clusters, planes, &frame->runs);
        if (frame->runs.count)
            use_view(program, view);
        for (size_t i = 0; i < frame->runs.count; i++) {
            const Run run = frame->runs.items[i];
            if (batch->kind == BATCH_MESH)
                draw_instances(frame, batch, run, planes);
            else
                glDrawArrays(GL_TRIANGLES, (GLint)(6 * run.first), (GLsizei)(6 * run.count));
        }
    }
}

void draw_batches(Frame *frame, unsigned role, const DrawView *views, size_t count) {
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < frame->geometry.batches.count && count > 0; i++)
        if (frame->geometry.batches.items[i].roles & role)
            draw_batch(frame, i, role, views, count);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_DEPTH_TEST);
}
