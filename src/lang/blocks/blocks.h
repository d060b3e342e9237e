// Readers that turn a block's items into a part of the scene. Each reads its block to the end, and
// reports an item that it has no use for at the place where it was written.
#pragma once

#include "lang/items.h"

// blocks.c

// The value of a block that is being declared, passed or put in an array.
Value blocks_build(Interpreter *in, const Value *block);
bool blocks_is_object(const Interpreter *in, Keyword keyword);
// Whether the objects directly inside such a block are ordinary ones, unlike a blob's spheres.
bool blocks_holds_objects(Keyword keyword);

// The one shared copy of a texture or of a part of one.
#define SHARE(in, value) table_intern(&(in)->parts, &(value), sizeof(value))

// transform.c, spline.c

Affine transform_read(Items *items);
Value spline_read(Items *items);
bool spline_kind_named(Keyword keyword, SplineKind *kind);

// object.c

const Node *object_read(Items *items);
// Takes an object, built or not.
const Node *object_take(Items *items);
bool object_is_next(const Items *items);
// Takes one modifier, if the next item is one.
bool object_modifier(Items *items, Node *node);
void object_transform(Interpreter *in, Node *node, const Affine *transform);
// Sets the node's children, and all that it derives from them.
void object_adopt(const Items *items, Node *node, const Node *const *children, size_t count);
// Adds to the node what it derives from one object within it.
void object_count_child(const Items *items, Node *node, const Node *child);
// What prevents the object from being drawn.
Unbuilt object_unbuilt(const Node *node);

// These read what is particular to their kind of object, and leave its modifiers.
typedef void ObjectReader(Items *items, Node *node);
ObjectReader union_read, mesh_read, mesh2_read, height_field_read, terrain_read, light_read,
    light_group_read, scatter_read;

// mesh.c: takes what only a triangle may have, if it is next.
bool mesh_triangle_modifier(Items *items, Node *node);

// look.c

// Takes one modifier that concerns an object's looks, if the next item is one.
bool look_modifier(Items *items, Node *node);
// Moves the node's own textures.
void look_transform(Interpreter *in, Node *node, const Affine *transform);
// What prevents the looks of the node, or of anything below it, from being drawn.
Unbuilt look_unbuilt(const Node *node);

typedef struct {
    const Texture *texture, *interior_texture; // may be null
    Unbuilt unbuilt;                           // its interior
} Material;

Material material_read(Items *items);
Unbuilt interior_read(Items *items);

// displace.c: takes a displace block, if one is next, and applies it to every shape of the object,
// which must have been read whole.
bool displace_modifier(Items *items, Node *node);

// pigment.c, normal.c

// `base` is what the block modifies. For a normal it may be null.
const Pigment *pigment_read(Items *items, const Pigment *base);
const Normal *normal_read(Items *items, const Normal *base);
const Pigment *pigment_of_color(const Items *items, Color color);
const Pigment *pigment_transform(Interpreter *in, const Pigment *pigment, const Affine *transform);
const Normal *normal_transform(Interpreter *in, const Normal *normal, const Affine *transform);
// finish.c

const Finish *finish_initial(Interpreter *in);
const Finish *finish_read(Items *items, const Finish *base);

// texture.c

const Texture *texture_initial(Interpreter *in);
const Texture *texture_read(Items *items);
// Takes a texture block or a declared texture.
const Texture *texture_take(Items *items);
// `below` may be null.
const Texture *texture_layer(Interpreter *in, const Texture *top, const Texture *below,
                             Position where);
// Takes null, for none.
const Texture *texture_transform(Interpreter *in, const Texture *texture, const Affine *transform);
// Takes a pigment, normal or finish block, if one is next, and applies it to *texture, which is
// null for the default.
bool texture_modifier(Items *items, const Texture **texture);
void defaults_read(Items *items);

// camera.c

typedef struct CameraSetup {
    Camera camera;
    Vec3 sky, look_at;
    bool has_blur_samples;
    Unbuilt projection, blur, normal;
} CameraSetup;

CameraSetup camera_initial(const Interpreter *in);
const CameraSetup *camera_read(Items *items);
Unbuilt camera_unbuilt(const CameraSetup *setup);

// atmosphere.c

const Fog *fog_read(Items *items);
const Sky *sky_read(Items *items);
void background_read(Items *items);

// settings.c

void settings_read(Items *items);
// The scene's gamma, as far as it has been read.
double settings_gamma(const Interpreter *in);
// An exponent, or srgb.
double settings_read_gamma(Items *items);
