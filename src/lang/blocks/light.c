#include "lang/blocks/blocks.h"
#include "lang/report.h"
#include "shapes/bounds.h"

enum { MAX_AREA_SIDE = 1000 };

static const Property PROPERTIES[] = {
    {KW_point_at, PROPERTY_VECTOR, offsetof(Light, point_at)},
    {KW_radius, PROPERTY_FLOAT, offsetof(Light, radius)},
    {KW_falloff, PROPERTY_FLOAT, offsetof(Light, falloff)},
    {KW_tightness, PROPERTY_FLOAT, offsetof(Light, tightness)},
    {KW_fade_distance, PROPERTY_FLOAT, offsetof(Light, fade_distance)},
    {KW_fade_power, PROPERTY_FLOAT, offsetof(Light, fade_power)},
    {KW_parallel, PROPERTY_FLAG, offsetof(Light, parallel)},
    {KW_shadowless, PROPERTY_FLAG, offsetof(Light, shadowless)},
    {KW_jitter, PROPERTY_FLAG, offsetof(Light, area.jitter)},
    {KW_circular, PROPERTY_FLAG, offsetof(Light, area.circular)},
    {KW_orient, PROPERTY_FLAG, offsetof(Light, area.orient)},
    {KW_area_illumination, PROPERTY_FLAG, offsetof(Light, area.illuminates)},
    {KW_adaptive, PROPERTY_INERT, 0},
    {KW_media_interaction, PROPERTY_INERT, 0},
    {KW_photons, PROPERTY_INERT, 0},
    {0},
};

static void set_beam(Light *light, Beam beam, double radius, double falloff) {
    light->beam = beam;
    light->radius = radius;
    light->falloff = falloff;
    light->tightness = 0;
}

static bool read_kind(Items *items, Light *light) {
    if (items_accept(items, KW_spotlight)) {
        set_beam(light, BEAM_SPOT, 30, 45);
    } else if (items_accept(items, KW_cylinder)) {
        set_beam(light, BEAM_CYLINDER, 0.75, 1);
    } else if (items_accept(items, KW_area_light)) {
        light->area.axes[0] = items_vector(items);
        light->area.axes[1] = items_vector(items);
        light->area.counts[0] = items_integer(items, 1, MAX_AREA_SIDE);
        light->area.counts[1] = items_integer(items, 1, MAX_AREA_SIDE);
    } else {
        return false;
    }
    return true;
}

// An object, and more of its modifiers.
static Node *read_object(Items *items) {
    Node *node = ARENA_COPY(items->in->scene->arena, *object_take(items));
    while (!items_done(items))
        if (!object_modifier(items, node))
            items_reject(items);
    return node;
}

static const Node *read_projector(Items *items, Node *light) {
    Node *projector = read_object(items);
    projector->flags &= (uint16_t)~NODE_NO_SHADOW;
    light->unbuilt_shape = projector->unbuilt_shape;
    if (!light->unbuilt_shape.feature && bounds_is_endless(node_bounds(projector)))
        light->unbuilt_shape =
            (Unbuilt){"projected_through an endless object", items->block->where};
    return projector;
}

// The lamp is what `looks_like` shows at the light.
static Node *read_lamp(Items *items, const Light *light) {
    Node *lamp = read_object(items);
    const Affine to_light = affine_translation(light->location);
    object_transform(items->in, lamp, &to_light);
    lamp->flags |= NODE_NO_SHADOW;
    return lamp;
}

// Transforms move the light itself rather than its node, as a later point_at must not be moved.
static void move(Interpreter *in, Light *light, Node *lamp, const Affine *transform) {
    *light = light_transform(light, transform);
    if (lamp)
        object_transform(in, lamp, transform);
    if (light->projector) {
        Node *projector = ARENA_COPY(in->scene->arena, *light->projector);
        object_transform(in, projector, transform);
        light->projector = projector;
    }
}

void light_group_read(Items *items, Node *node) {
    union_read(items, node);
    node->flags |= NODE_LIGHT_GROUP;
    for (;;) {
        if (items_accept(items, KW_global_lights))
            node->flags = items_flag(items) ? node->flags | NODE_GLOBAL_LIGHTS
                                            : node->flags & (uint16_t)~NODE_GLOBAL_LIGHTS;
        else if (!object_modifier(items, node))
            return;
    }
}

void light_read(Items *items, Node *node) {
    Interpreter *in = items->in;
    Light light = {.point_at = {0, 0, 1}, .area.counts = {1, 1}};
    Node *lamp = NULL;
    *node = (Node){.leaves = 1};
    const Node *declared = items_declared(items, KW_object);
    if (!declared) {
        light.location = items_vector(items);
        light.color = items_color(items).rgb;
    } else if (declared->light) {
        light = *declared->light;
        lamp = declared->child_count ? ARENA_COPY(in->scene->arena, *declared->children[0]) : NULL;
        node->unbuilt_shape = declared->unbuilt_shape;
        move(in, &light, lamp, declared->transform ? declared->transform : &AFFINE_IDENTITY);
    } else {
        items_mismatch(in, items->next - 1, "a vector or a light");
    }

    while (!items_done(items)) {
        Affine transform;
        Items inner;
        const Position where = items_where(items);
        if (items_transform(items, &transform)) {
            move(in, &light, lamp, &transform);
        } else if (items_block(items, KW_looks_like, &inner)) {
            lamp = read_lamp(&inner, &light);
        } else if (items_block(items, KW_projected_through, &inner)) {
            light.projector = read_projector(&inner, node);
        } else if (items_accept(items, KW_media_attenuation)) {
            if (items_flag(items))
                in->settings.fog_attenuation = (Unbuilt){"media_attenuation in fog", where};
        } else if (!read_kind(items, &light) && !items_property(items, PROPERTIES, &light)) {
            items_reject(items);
        }
    }
    if ((light.parallel || light.beam != BEAM_NONE) &&
        vec3_is_zero(vec3_sub(light.point_at, light.location)))
        report_error(in, items->block->where,
                     "this light has no direction: its point_at is where it stands");
    node->light = ARENA_COPY(in->scene->arena, light);
    if (lamp)
        object_adopt(items, node,
                     arena_copy(in->scene->arena, (const Node *[]){lamp}, sizeof(Node *)), 1);
}
