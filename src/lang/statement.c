#include "lang/statement.h"

#include "lang/blocks/blocks.h"
#include "lang/blocks/daylight.h"
#include "lang/machine.h"
#include "lang/report.h"

static void add_object(Interpreter *in, const Node *node, Position where) {
    // The default texture is the one in force when an object is placed, not when it is declared.
    if (node->needs_texture && !node->texture) {
        Node *textured = ARENA_COPY(in->scene->arena, *node);
        textured->texture = in->settings.default_texture;
        node = textured;
    }
    report_if_undrawable(in, object_unbuilt(node), where);
    in->settings.leaves += node->leaves;
    if (in->settings.leaves > SCENE_MAX_LEAVES)
        report_error(in, where, "the scene has more than %d shapes", SCENE_MAX_LEAVES);
    LIST_PUSH(in->scene->nodes, node);
}

static void add_block(Interpreter *in, const Value *block) {
    Items items = items_of(in, block);
    switch (block->keyword) {
    case KW_camera: {
        const CameraSetup *setup = camera_read(&items);
        in->scene->camera = setup->camera;
        in->settings.camera = camera_unbuilt(setup);
        break;
    }
    case KW_fog: {
        const Fog *fog = fog_read(&items);
        if (fog->distance != 0)
            LIST_PUSH(in->scene->fogs, *fog);
        break;
    }
    case KW_atmosphere:
        daylight_place(in, daylight_read(&items), block->where);
        break;
    case KW_sky_sphere:
        in->scene->sky = *sky_read(&items);
        break;
    case KW_background:
        background_read(&items);
        break;
    case KW_global_settings:
        settings_read(&items);
        break;
    case KW_default: // early scenes leave out its '#'
        defaults_read(&items);
        break;
    case KW_media:
    case KW_rainbow:
        report_if_undrawable(in, (Unbuilt){keyword_name(block->keyword), block->where}, 0);
        break;
    default:
        report_error(in, block->where, "'%s' cannot stand on its own in a scene",
                     keyword_name(block->keyword));
    }
}

void statement_run(Interpreter *in, size_t slot) {
    const Value *value = &in->stack.items[slot];
    if (value->kind == VALUE_BLOCK)
        add_block(in, value);
    else if (value_is(value, KW_object))
        add_object(in, value->part, value->where);
    else
        report_error(in, value->where, "%s cannot stand on its own in a scene",
                     value_describe(&in->arena, value));
    stack_cut(in, slot);
}
