#include "pattern/pigment.h"

ColorMap pigment_colors(const Pigment *pigment) {
    static const ColorStop GRAYS[] = {{.position = 0}, {1, {.rgb = {1, 1, 1}}}};
    const PatternType *type = pigment->design->pattern.type;
    return pigment->colors.count ? pigment->colors
           : type->colors.count  ? type->colors
                                 : (ColorMap){2, GRAYS};
}

Color pigment_at(const Pigment *pigment, const Spot *spot) {
    if (pigment_is_plain(pigment))
        return pigment->color;
    const Design *design = pigment->design;
    const Spot inner = design_enter(design, spot);
    if (design->kind == DESIGN_PICTURE) {
        const Footprint footprint = spot_footprint(&inner);
        return picture_color(design->picture, &footprint);
    }
    if (!design->map)
        return color_map_at(pigment_colors(pigment), design_value(design, &inner));
    const Choice choice = design_choose(design, &inner);
    Color sum = {0};
    for (size_t i = 0; i < choice.count; i++)
        sum = color_add_scaled(sum, pigment_at(choice.first[i].part, &inner),
                               choice_share(&choice, i));
    return sum;
}

Color pigment_color(const Pigment *pigment, Vec3 point, const Site *site) {
    return pigment_at(pigment, &(Spot){.point = point, .site = site});
}

Traits pigment_traits(const Pigment *pigment) {
    return traits_join((Traits){.transparency = pigment->transparency},
                       design_traits(pigment->design));
}

Digest pigment_digest(Digest digest, const Pigment *pigment) {
    digest = DIGEST_ADD(DIGEST_ADD(digest, pigment->color), pigment->transparency);
    return design_digest(color_map_digest(digest, pigment->colors), pigment->design);
}
