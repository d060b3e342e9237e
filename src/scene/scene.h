// The scene graph: plain data, which the language writes and the renderer reads.
// Nodes are immutable and shared, so a copy of an object costs one node however large it is.
#pragma once

#include "base/digest.h"
#include "base/list.h"
#include "scene/texture.h"

// The picture spans `right` and `up`, which need be neither unit nor square to each other.
typedef struct {
    bool orthographic;
    Vec3 location, direction, right, up;
    double range; // roughly how far off its subject is
} Camera;

typedef enum { BEAM_NONE, BEAM_SPOT, BEAM_CYLINDER } Beam;

// A grid of point lights, which spans the two axes and is centred on the light.
typedef struct {
    Vec3 axes[2];
    int counts[2];
    bool jitter, circular, orient;
    bool illuminates; // the grid shades as well as shadows
} LightArea;

typedef struct {
    Vec3 location, point_at, color;
    Beam beam;
    double radius, falloff, tightness; // degrees for a spot, lengths for a cylinder
    double fade_distance, fade_power;
    bool parallel, shadowless;
    LightArea area;
} Light;

static inline Light light_transform(const Light *light, const Affine *transform) {
    Light moved = *light;
    moved.location = affine_point(transform, light->location);
    moved.point_at = affine_point(transform, light->point_at);
    for (int i = 0; i < 2; i++)
        moved.area.axes[i] = affine_direction(transform, light->area.axes[i]);
    return moved;
}

typedef struct {
    const struct ShapeType *type;
    const void *parameters; // the type knows their layout
    Digest digest;          // of the parameters, where the type has no signature for them
    bool open;              // without end caps
} Shape;

// These pass from a node to everything below it.
enum {
    NODE_NO_SHADOW = 1 << 0,
    NODE_NO_IMAGE = 1 << 1,
    NODE_DOUBLE_ILLUMINATE = 1 << 2,
    NODE_HOLLOW = 1 << 3,
    NODE_INVERSE = 1 << 4,
};

enum { SCENE_MAX_DEPTH = 2000, SCENE_MAX_LEAVES = 50 * 1000 * 1000 };

// A shape, a light, or a union of children.
typedef struct Node {
    Shape shape; // none if its type is null
    const Light *light;
    const struct Node *const *children;
    const Affine *transform; // to the parent's space; null for none
    const Texture *texture;  // in the parent's space, for all below that have none; may be null
    uint32_t child_count;
    uint32_t leaves, depth; // of the whole subtree, with every copy counted
    uint8_t flags;
    bool needs_texture; // something here or below has no nearer texture than this node's
    Unbuilt unbuilt_shape, unbuilt_look; // here or below, apart from this node's own texture
} Node;

typedef struct {
    Color color;
    double distance;
    bool ground; // thins out above `offset`, to a quarter at `offset + altitude`
    Vec3 up;
    double offset, altitude;
} Fog;

typedef struct {
    const Pigment *const *layers; // the lowest first
    size_t count;
    Vec3 emission;
} Sky;

// What a quick preview leaves out.
typedef struct {
    bool unlit, no_shadows, no_areas;
} Preview;

// A file that the scene read, or looked for.
typedef struct {
    const char *path;
    Digest stamp; // as file_stamp gave it then
    bool is_read; // not only looked for
    bool written; // by the scene itself
} SceneInput;

typedef struct {
    Arena *arena;               // its own, which is the first of `arenas`
    LIST(SharedArena *) arenas; // the others hold parts that earlier frames made
    LIST(const SceneInput *) inputs;
    Digest fingerprint; // of all that the scene was made from

    Camera camera;
    Preview preview;
    LIST(const Node *) nodes; // each has a texture if it needs one
    LIST(Fog) fogs;
    Sky sky;
    Color background;
    Vec3 ambient_light;
    double gamma;   // of the space in which colours are given and light is summed
    double version; // of the language, on which some of POV-Ray's behaviour depends
} Scene;

static inline void scene_free(Scene *scene) {
    free(scene->nodes.items);
    free(scene->fogs.items);
    free(scene->inputs.items);
    for (size_t i = 0; i < scene->arenas.count; i++)
        shared_arena_release(scene->arenas.items[i]);
    free(scene->arenas.items);
    *scene = (Scene){0};
}
