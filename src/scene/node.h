// The objects of the scene graph.
// Nodes are immutable and shared, so a copy of an object costs one node however large it is.
#pragma once

#include "base/digest.h"
#include "scene/light.h"
#include "scene/texture.h"

// Textures that parts of a shape have for themselves, in the shape's own space.
typedef struct {
    size_t count;
    const Texture *const *items;
} TextureList;

typedef struct {
    const struct ShapeType *type;
    const void *parameters;      // the type knows their layout
    const TextureList *textures; // may be null
    Digest digest;               // of the parameters, where the type has no signature for them
    bool open;                   // without end caps
} Shape;

enum {
    // These pass from a node to everything below it.
    NODE_NO_SHADOW = 1 << 0,
    NODE_NO_IMAGE = 1 << 1,
    NODE_DOUBLE_ILLUMINATE = 1 << 2,
    NODE_HOLLOW = 1 << 3,
    NODE_INVERSE = 1 << 4,
    NODE_UV_MAPPING = 1 << 5,
    // These concern only the node itself.
    NODE_LIGHT_GROUP = 1 << 6,
    NODE_GLOBAL_LIGHTS = 1 << 7,
    NODE_CUTAWAY = 1 << 8,
    // This passes up from a node to everything above it.
    NODE_HOLDS_SCATTER = 1 << 9,
};

// A difference is an intersection whose children after the first are inverted.
typedef enum { COMBINE_UNION, COMBINE_MERGE, COMBINE_INTERSECTION } Combination;

enum { SCENE_MAX_DEPTH = 2000, SCENE_MAX_LEAVES = 50 * 1000 * 1000 };

// A shape, a light, or a combination of children.
typedef struct Node {
    Shape shape; // none if its type is null
    const Light *light;
    const struct Node *const *children;
    const Affine *transform; // to the parent's space; null for none
    const Affine *spread;    // how much a series of transforms has swollen its extent; may be null
    // Both are in the parent's space, are for all below that have none, and may be null.
    const Texture *texture, *interior_texture;
    // What clipped_by and bounded_by give, in the node's own space. Either may be null.
    const struct Node *clip, *bound;
    struct NodeIndex *index; // speeds up queries of many children; may be null
    uint32_t child_count;
    uint32_t leaves, depth; // of the whole subtree, with every copy counted
    uint16_t flags;
    uint8_t combination;
    bool needs_texture; // something here or below has no nearer texture than this node's
    Unbuilt unbuilt_shape, unbuilt_look; // here or below, apart from this node's own texture
} Node;
