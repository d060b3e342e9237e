// The scene graph: plain data, which the language writes and the renderer reads.
#pragma once

#include "base/digest.h"
#include "base/list.h"
#include "pattern/noise.h"
#include "scene/atmosphere.h"
#include "scene/node.h"

// The picture spans `right` and `up`, which need be neither unit nor square to each other.
typedef struct {
    bool orthographic;
    Vec3 location, direction, right, up;
    double range; // roughly how far off its subject is
} Camera;

typedef struct {
    Color color;
    double distance;
    bool ground; // thins out above `offset`, to a quarter at `offset + altitude`
    Vec3 up;
    double offset, altitude;
    Vec3 turbulence; // the frequency along each axis of the noise that thins it; zero for none
    double turbulence_depth;
    Octaves octaves;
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
    const Atmosphere *atmosphere; // null for none; else the first node is its light
    Sky sky;
    Color background;
    Vec3 ambient_light;
    Vec3 wavelengths;          // of the primaries, for thin films
    PatternSettings *patterns; // in the arena, where patterns point to it
    double gamma;              // of the space in which colours are given and light is summed
    double version;            // of the language, on which some of POV-Ray's behaviour depends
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
