#include "pattern/pigment.h"

Unbuilt pigment_unbuilt(const Pigment *pigment) {
    return pigment->pattern ? unbuilt_first(pigment->pattern->unbuilt, pigment->unbuilt_map)
                            : (Unbuilt){0};
}

Color pigment_color(const Pigment *pigment, Vec3 point, const Site *site) {
    if (pigment_is_plain(pigment))
        return pigment->color;
    const Pattern *pattern = pigment->pattern;
    return color_map_at(pigment->colors,
                        pattern_value(pattern, pattern_warp(pattern, point), site));
}

Digest pigment_digest(Digest digest, const Pigment *pigment) {
    const Unbuilt marks[] = {pigment->unbuilt_map, pigment->transparency};
    digest =
        color_map_digest(DIGEST_ADD(DIGEST_ADD(digest, pigment->color), marks), pigment->colors);
    return pigment->pattern ? pattern_digest(digest, pigment->pattern) : digest;
}
