#include "lang/blocks/blocks.h"
#include "lang/report.h"

static Affine read_scale(Items *items) {
    const Position where = items_where(items);
    const Vec3 given = items_vector(items);
    if (given.x == 0 || given.y == 0 || given.z == 0)
        report_warning(items->in, where, "a scale of 0 is taken as 1");
    return affine_scaling(
        (Vec3){given.x == 0 ? 1 : given.x, given.y == 0 ? 1 : given.y, given.z == 0 ? 1 : given.z});
}

static Affine read_matrix(Items *items) {
    const Value *list = items_take(items, "a vector of 12 terms");
    if (list->kind != VALUE_LIST || list->count != 12)
        items_mismatch(items->in, list, "a vector of 12 terms");
    const double *m = list->box->data;
    const Affine matrix = {
        {m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}, {m[9], m[10], m[11]}};
    if (!isnormal(affine_determinant(&matrix)) || !isfinite(vec3_length(matrix.origin)))
        report_error(items->in, list->where, "this matrix has no inverse");
    return matrix;
}

bool items_transform(Items *items, Affine *transform) {
    Items inner;
    if (items_accept(items, KW_translate)) {
        *transform = affine_translation(items_vector(items));
    } else if (items_accept(items, KW_rotate)) {
        *transform = affine_rotation(items_vector(items));
    } else if (items_accept(items, KW_scale)) {
        *transform = read_scale(items);
    } else if (items_accept(items, KW_matrix)) {
        *transform = read_matrix(items);
    } else if (items_block(items, KW_transform, &inner)) {
        *transform = transform_read(&inner);
    } else if (items_accept(items, KW_transform)) {
        const Affine *declared = items_declared(items, KW_transform);
        if (!declared)
            items_mismatch(items->in, items_take(items, "a transform"), "a transform");
        *transform = *declared;
    } else {
        return false;
    }
    return true;
}

Affine transform_read(Items *items) {
    Affine whole = AFFINE_IDENTITY;
    bool inverse = false;
    while (!items_done(items)) {
        const Affine *declared = items_declared(items, KW_transform);
        Affine step;
        if (declared || items_transform(items, &step))
            whole = affine_then(&whole, declared ? declared : &step);
        else if (items_accept(items, KW_inverse))
            inverse = true;
        else
            items_reject(items);
    }
    return inverse ? affine_inverse(&whole) : whole;
}
