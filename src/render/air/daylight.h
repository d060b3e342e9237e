// The colours of an atmosphere at one moment, all from the one model of the air, so that they
// agree. They are in a light_source's units, in which a white matt surface that faces a light of 1
// is 1.
#pragma once

#include "render/air/air.h"
#include "scene/atmosphere.h"

// The shaders take the air to be flat, and to be two layers: the air itself, and the haze.
typedef struct {
    Vec3 air;          // what a unit of length takes out of a ray, where the layers are even
    double air_height; // above that, over which the air thins by a factor of e
    double haze;
} Extinction;

Extinction daylight_extinction(const Haze *haze);

// Light that depends on a normal: `even`, and the others times its parts up and towards the sun.
typedef struct {
    Vec3 even, upward, sunward;
} Ambience;

typedef struct {
    // The colour that the air would have if it were deep enough to hide all that is beyond it, in
    // each direction of a SkyLight. Both the sky and the veil over the land are a share of this.
    float air[SKY_ROWS][SKY_COLUMNS][4];
    // These three are the sun's or the moon's, and are black when one takes over from the other.
    Vec3 light;       // at the ground, but for haze and clouds
    Vec3 cloud_light; // up at the clouds
    Vec3 disc;
    Vec3 haze_color;
    Vec3 cloud_ambient, haze_light; // from all round, before they colour it
    Vec3 sky;                       // its mean radiance, as level ground has it
    Ambience ambience;
    double stars;
} Daylight;

void daylight_find(Daylight *daylight, const Air *air, const Atmosphere *atmosphere);
