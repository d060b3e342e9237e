#include "lang/blocks/blocks.h"
#include "lang/blocks/height_maps.h"

static const Property SURFACE[] = {
    {KW_smooth, PROPERTY_FLAG, offsetof(HeightField, smooth)},
    {KW_water_level, PROPERTY_FLOAT, offsetof(HeightField, water_level)},
    {0},
};

void height_field_read(Items *items, Node *node) {
    HeightField *field = ARENA_NEW(items->in->scene->arena, HeightField, 1);
    field->heights = height_map_of_picture(items);
    node->shape = (Shape){.type = &SHAPE_HEIGHT_FIELD, .parameters = field};
    while (items_property(items, SURFACE, field) || object_modifier(items, node))
        continue;
    node->shape.digest =
        digest_number(digest_join(field->heights->digest, field->smooth), field->water_level);
}
