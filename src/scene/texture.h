// What a surface looks like. Equal textures are one object, so pointers can be compared.
#pragma once

#include "pattern/normal.h"
#include "pattern/pigment.h"

// A thin film, whose interference tints the light that the surface reflects.
typedef struct {
    double amount, thickness, turbulence;
} Film;

typedef struct {
    Vec3 ambient, emission;
    double diffuse, backlight, brilliance; // backlight: diffuse for light from behind
    double phong, phong_size;
    double specular, roughness;
    double metallic;
    double grain; // crand
    Film film;
    Unbuilt reflection;
} Finish;

static inline double finish_specular_exponent(const Finish *finish) {
    return finish->roughness != 0 ? 1 / finish->roughness : 0;
}

enum { TEXTURE_MAX_DEPTH = 1000 }; // of maps and layers together

typedef struct Texture {
    const Design *design; // if this is not null, it chooses among textures, and the rest is unused
    const Pigment *pigment;
    const Normal *normal; // may be null
    const Finish *finish;
    const struct Texture *below; // the next layer down; may be null
} Texture;

// Whether it looks the same everywhere, so that it need not be placed.
static inline bool texture_is_uniform(const Texture *texture) {
    return !texture->design && !texture->below && pigment_is_plain(texture->pigment) &&
           !normal_bends(texture->normal);
}

// Light gets through layers only if it gets through each.
Traits texture_traits(const Texture *texture);
Digest texture_digest(Digest digest, const Texture *texture);

// What prevents it from being drawn. Takes null, for none.
static inline Unbuilt texture_unbuilt(const Texture *texture) {
    const Traits traits = texture ? texture_traits(texture) : (Traits){0};
    return unbuilt_first(traits.unbuilt, traits.transparency);
}
