// Works out how each leaf of the scene graph looks, and numbers the distinct results.
#pragma once

#include "mesh/builder.h"

typedef struct {
    const Texture *texture; // may be null
    const Affine *space;    // from the one that it is given in to the geometry's
} PlacedTexture;

// What a node inherits of its looks. A zeroed one is the world's.
typedef struct {
    PlacedTexture outer, inner;
    LightGroup *group;
    const Shape *relief; // these three are as a Surface has them, and are not inherited
    const Affine *to_relief;
    bool hides_facets;
    unsigned flags;
} Look;

// `space` maps the node's parent's space to the geometry's, and must outlast the result.
Look look_inherit(Builder *builder, const Look *parent, const Node *node, const Affine *space);
// The look of a leaf that is drawn as a relief. `space` maps the shape's space to the geometry's.
Look look_on_relief(Builder *builder, const Look *look, const Shape *shape, const Affine *space);
// For a face of a solid that is not a relief's own. If it cuts a terrain, which may be null, and
// has no pigment, it is of that terrain's rock.
Look look_off_relief(Builder *builder, const Look *look, const Shape *terrain);
// Whether the leaf must be a mesh with texture coordinates, if its shape has any.
bool look_needs_uv(const Look *look, const Shape *shape);

uint32_t materials_find(Builder *builder, const Look *look);
// A material that mixes three others, by the weights of a triangle's vertices.
uint32_t materials_blend(Builder *builder, const uint32_t corners[3]);
// The Batch.vertex_materials of a mesh of a shape that has textures of its own. `space` maps the
// shape's space to the geometry's.
const uint32_t *materials_of_vertices(Builder *builder, const Mesh *mesh, const Shape *shape,
                                      const Look *look, const Affine *space);
// Whether those depend on anything but the mesh, the shape's textures and the look's flags.
bool materials_vary(const Shape *shape, const Look *look);

// Makes the materials that every geometry begins with.
void materials_begin(Builder *builder);
// `space` maps the light's space to the geometry's.
void materials_add_light(Builder *builder, const Light *light, const Look *look,
                         const Affine *space);
