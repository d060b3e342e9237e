#include "pattern/pigment.h"

#include "pattern/choice.h"

ColorMap pigment_colors(const Pigment *pigment) {
    static const ColorStop GRAYS[] = {{.position = 0}, {1, {.rgb = {1, 1, 1}}}};
    const PatternType *type = pigment->design->pattern.type;
    return pigment->colors.count ? pigment->colors
           : type->colors.count  ? type->colors
                                 : (ColorMap){2, GRAYS};
}

OVER_RUNS static void look_up_colors(ColorMap map, const double *values, size_t count,
                                     Color *colors) {
    Spans spans;
    spans_find(STOPS(map.stops, map.count), values, count, &spans);
    for (size_t i = 0; i < count; i++)
        colors[i] = color_lerp(map.stops[spans.from[i]].color, map.stops[spans.to[i]].color,
                               spans.share[i]);
}

static void paint_pattern(const Pigment *pigment, const Spots *spots, Color *colors) {
    SpotStore store;
    double values[RUN];
    const Spots inner = design_enter(pigment->design, spots, &store);
    design_values(pigment->design, &inner, values);
    look_up_colors(pigment_colors(pigment), values, spots->count, colors);
}

static void paint_picture(const Pigment *pigment, const Spots *spots, Color *colors) {
    Footprint footprints[RUN];
    design_footprints(pigment->design, spots, footprints);
    for (size_t i = 0; i < spots->count; i++)
        colors[i] = picture_color(pigment->design->picture, &footprints[i]);
}

static void paint_map(const Pigment *pigment, const Spots *spots, Color *colors) {
    memset(colors, 0, spots->count * sizeof *colors);
    for (Choice *choice = choice_first(pigment->design, spots); choice;
         choice = choice_next(choice)) {
        Color own[RUN];
        pigment_at(choice->part, &choice->spots, own);
        for (size_t i = 0; i < choice->spots.count; i++) {
            Color *sum = &colors[choice->indices[i]];
            *sum = color_add_scaled(*sum, own[i], choice->shares[i]);
        }
    }
}

static void paint_plain(const Pigment *pigment, const Spots *spots, Color *colors) {
    for (size_t i = 0; i < spots->count; i++) {
        const TerrainSetting *setting =
            pigment->is_unset && spots->sites ? spots->sites->each[i]->setting : NULL;
        colors[i] = setting ? (Color){.rgb = setting->cover} : pigment->color;
    }
}

void pigment_at(const Pigment *pigment, const Spots *spots, Color *colors) {
    (pigment_is_plain(pigment)  ? paint_plain
     : pigment_picture(pigment) ? paint_picture
     : pigment->design->map     ? paint_map
                                : paint_pattern)(pigment, spots, colors);
}

void pigment_at_places(const Pigment *pigment, const PatternPlaces *places, Color *colors) {
    pigment_at(pigment, &(Spots){places->count, places->points, .sites = places->sites}, colors);
}

Traits pigment_traits(const Pigment *pigment) {
    return traits_join(
        (Traits){.transparency = pigment->transparency,
                 .needs = pigment->is_unset && pigment_is_plain(pigment) ? NEEDS_COVER : 0},
        design_traits(pigment->design));
}

Digest pigment_digest(Digest digest, const Pigment *pigment) {
    digest = DIGEST_ADD(DIGEST_ADD(digest, pigment->color), pigment->transparency);
    return design_digest(color_map_digest(digest, pigment->colors), pigment->design);
}
