// What src/render/air/sky.c works out for daylight.glsl and clouds.glsl. Level directions are (x,
// z).

struct Clouds {
    // To the layer's space, where x and z are in tiles of the map and y runs from 0 to 1 through
    // it.
    vec2 scale; // along the level, and up
    vec3 shift;
    float threshold;  // of the map, above which there is cloud
    float mean_shade; // the share of the land that they shade
    vec3 light, ambient;
};

struct Haze {
    vec3 color;
    vec3 light, glow; // from all round, and from the sun or the moon
    float mixed;      // the share of `light` in its colour
    float depth;      // optical, straight up from the level
    float slant;      // how much each unit of such depth dims the sun
};

struct Daylight {
    vec3 to_light; // the sun by day, and the moon by night
    vec3 to_disc, disc;
    float disc_radius;
    vec2 heading, pole; // towards the sun, and the axis of its path
    float stars;
    vec3 even, upward, sunward; // as an Ambience has them

    vec4 extinction; // the air's, and in w the haze's
    vec2 thinning;   // of the air and of the haze: 1 / the height over which each thins
    float level;     // from which they do
    float air_share; // of the extinction at the eye
    Haze haze;
    Clouds clouds;
};

#if !defined RELAYS || !HAS_DAYLIGHT
uniform Daylight daylight;
#endif
