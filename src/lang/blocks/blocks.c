#include "lang/blocks/blocks.h"

#include <string.h>

#include "lang/arrays.h"
#include "lang/blocks/daylight.h"
#include "lang/blocks/designs.h"
#include "lang/library.h"
#include "lang/report.h"

bool blocks_holds_objects(Keyword keyword) {
    static const Keyword HOLDERS[] = {KW_union,      KW_mesh,         KW_object,
                                      KW_difference, KW_intersection, KW_merge,
                                      KW_composite,  KW_light_group,  KW_NONE};
    return keyword_among(keyword, HOLDERS);
}

bool blocks_is_object(const Interpreter *in, Keyword keyword) {
    return keyword == KW_light_source || keyword == KW_mesh2 || keyword == KW_terrain ||
           keyword == KW_scatter || in->library->meanings[keyword].shape ||
           blocks_holds_objects(keyword);
}

Value blocks_build(Interpreter *in, const Value *block) {
    Items items = items_of(in, block);
    const Keyword keyword = block->keyword;
    const Texture *defaults = in->settings.default_texture;
    if (blocks_is_object(in, keyword))
        return value_part(KW_object, object_read(&items));
    switch (keyword) {
    case KW_array:
        return array_read(&items);
    case KW_spline:
        return spline_read(&items);
    case KW_transform: {
        const Affine transform = transform_read(&items);
        const Value value = value_box(keyword, sizeof transform);
        memcpy(value.box->data, &transform, sizeof transform);
        return value;
    }
    case KW_texture:
        return value_part(keyword, texture_read(&items));
    case KW_pigment:
        return value_part(keyword, pigment_read(&items, defaults->pigment));
    case KW_finish:
        return value_part(keyword, finish_read(&items, defaults->finish));
    case KW_color_map:
    case KW_colour_map:
        return value_part(KW_color_map, color_map_read(&items));
    case KW_slope_map:
        return value_part(keyword, color_map_read(&items));
    case KW_pigment_map:
        return value_part(keyword, map_read(&items, &PIGMENTS));
    case KW_normal_map:
        return value_part(keyword, map_read(&items, &NORMALS));
    case KW_texture_map:
        return value_part(keyword, map_read(&items, &TEXTURES));
    case KW_normal:
        return value_part(keyword, normal_read(&items, defaults->normal));
    case KW_interior: {
        const Unbuilt mark = interior_read(&items);
        return value_part(keyword, SHARE(in, mark));
    }
    case KW_material: {
        const Material material = material_read(&items);
        return value_part(keyword, SHARE(in, material));
    }
    case KW_camera:
        return value_part(keyword, camera_read(&items));
    case KW_fog:
        return value_part(keyword, fog_read(&items));
    case KW_atmosphere:
        return value_part(keyword, daylight_read(&items));
    case KW_sky_sphere:
        return value_part(keyword, sky_read(&items));
    // What uses one of these is marked as unbuilt, so only its type matters.
    case KW_density:
    case KW_density_map:
    case KW_media:
    case KW_rainbow:
        return value_part(keyword, keyword_name(keyword));
    default:
        report_error(in, block->where, "'%s' cannot be declared or passed to a macro",
                     keyword_name(keyword));
    }
}
