// What a surface looks like. Equal textures are one object, so pointers can be compared.
#pragma once

#include "pattern/pigment.h"

typedef struct {
    Vec3 ambient, emission;
    double diffuse, backlight, brilliance; // backlight: diffuse for light from behind
    double phong, phong_size;
    double specular, roughness;
    double metallic;
    Unbuilt reflection, irid, crand;
} Finish;

static inline double finish_specular_exponent(const Finish *finish) {
    return finish->roughness != 0 ? 1 / finish->roughness : 0;
}

typedef struct {
    const Pigment *pigment;
    const Finish *finish;
    Unbuilt normal, unbuilt;
} Texture;

static inline Unbuilt texture_unbuilt(const Texture *texture) {
    const Finish *finish = texture->finish;
    const Unbuilt marks[] = {texture->unbuilt,
                             pigment_unbuilt(texture->pigment),
                             texture->pigment->transparency,
                             texture->normal,
                             finish->reflection,
                             finish->irid,
                             finish->crand};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (marks[i].feature)
            return marks[i];
    return (Unbuilt){0};
}
