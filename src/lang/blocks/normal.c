#include "lang/blocks/blocks.h"
#include "lang/blocks/designs.h"
#include "lang/blocks/pictures.h"
#include "lang/report.h"

static const Normal INITIAL = {.amount = 0.5, .accuracy = 0.02, .scales_bumps = true};

typedef struct {
    Normal normal;
    DesignDraft design;
    bool in_uv;
} NormalDraft;

static void adopt(const Interpreter *in, NormalDraft *draft, const Normal *normal) {
    draft->normal = *normal;
    draft->design = design_begin(in, normal->design);
}

static void read_picture(Items *items, NormalDraft *draft, DesignKind kind) {
    if (kind == DESIGN_NORMAL_IMAGE)
        draft->normal.amount = 1;
    design_set_picture(&draft->design, kind,
                       picture_read(items, PICTURE_DATA, &draft->normal.amount));
    items_finish(items);
}

static void read_item(Items *items, NormalDraft *draft) {
    Normal *normal = &draft->normal;
    Items inner;
    const Position where = items_where(items);
    const Normal *declared = items_declared(items, KW_normal);
    if (declared) {
        adopt(items->in, draft, declared);
    } else if (items_accept(items, KW_bump_size) || items_at(items, VALUE_FLOAT)) {
        normal->amount = items_float(items);
    } else if (items_accept(items, KW_accuracy)) {
        normal->accuracy = items_float(items);
        if (normal->accuracy == 0)
            report_error(items->in, where, "a normal's accuracy cannot be 0");
    } else if (items_accept(items, KW_no_bump_scale)) {
        normal->scales_bumps = false;
    } else if (items_block(items, KW_slope_map, &inner)) {
        normal->slopes = *color_map_read(&inner);
        draft->design.design.map = NULL;
    } else if (items_block(items, KW_bump_map, &inner)) {
        read_picture(&inner, draft, DESIGN_PICTURE);
    } else if (items_block(items, KW_normal_image, &inner)) {
        read_picture(&inner, draft, DESIGN_NORMAL_IMAGE);
    } else if (items_accept(items, KW_uv_mapping)) {
        draft->in_uv = true;
    } else if (items_block(items, KW_normal, &inner)) { // as after uv_mapping
        adopt(items->in, draft, NORMALS.read(&inner));
    } else if (!design_item(items, &draft->design, &NORMALS)) {
        items_reject(items);
    }
}

const Normal *normal_read(Items *items, const Normal *base) {
    NormalDraft draft = {0};
    adopt(items->in, &draft, base ? base : &INITIAL);
    while (!items_done(items))
        read_item(items, &draft);
    if (draft.design.design.picture)
        draft.design.design.map = NULL;
    draft.normal.design = design_finish(items, &draft.design, &NORMALS);
    if (draft.in_uv)
        draft.normal.design = design_in_uv(items, SHARE(items->in, draft.normal), &NORMALS);
    return SHARE(items->in, draft.normal);
}

const Normal *normal_transform(Interpreter *in, const Normal *normal, const Affine *transform) {
    Normal moved = *normal;
    moved.design = design_transform(in, normal->design, transform);
    return SHARE(in, moved);
}

static const void *read_part(Items *items) {
    return normal_read(items, items->in->settings.default_texture->normal);
}

static Traits part_traits(const void *part) {
    const Normal *normal = part;
    return design_traits(normal->design);
}

static Digest part_digest(const void *part) {
    return normal_digest(0, part);
}

const PartKind NORMALS = {KW_normal, KW_normal_map, read_part, part_traits, part_digest};
