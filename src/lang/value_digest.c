#include "lang/value_digest.h"

static Digest contents_digest(Digest digest, Keyword keyword, const void *contents, bool *known) {
    switch (keyword) {
    case KW_texture:
        return texture_digest(digest, contents);
    case KW_pigment:
        return pigment_digest(digest, contents);
    case KW_pigment_map:
    case KW_normal_map:
    case KW_texture_map:
        return digest_join(digest, ((const Map *)contents)->digest);
    case KW_color_map:
    case KW_slope_map:
        return color_map_digest(digest, *(const ColorMap *)contents);
    case KW_finish:
        return digest_add(digest, contents, sizeof(Finish));
    case KW_normal:
        return normal_digest(digest, contents);
    case KW_transform:
        return digest_add(digest, contents, sizeof(Affine));
    case KW_spline:
        return digest_add(digest, contents, spline_size(((const Spline *)contents)->count));
    case KW_function:
        return digest_join(digest, function_digest(contents));
    default:
        *known = false;
        return digest;
    }
}

Digest value_digest(Digest digest, const Value *value, bool *known) {
    digest = digest_join(digest,
                         value_is_defined(value) ? (uint64_t)value->keyword << 8 | value->kind : 0);
    if (value_is_numeric(value))
        return digest_add(digest, value->terms, value->size * sizeof *value->terms);
    switch (value->kind) {
    case VALUE_UNDEFINED:
    case VALUE_PENDING:
        return digest;
    case VALUE_STRING:
        return digest_add(digest, value->string->text, value->string->size);
    case VALUE_LIST:
        return digest_add(digest, value->box->data, value->count * sizeof(double));
    case VALUE_MACRO: // it lives in the library, as long as anything that is kept
        return digest_join(digest, (uintptr_t)value->macro);
    case VALUE_ARRAY:
        digest = DIGEST_ADD(digest, value->array->sizes);
        for (size_t i = 0; i < value->array->count && *known; i++)
            digest = value_digest(digest, &value->array->elements[i], known);
        return digest;
    case VALUE_PART:
    case VALUE_BOX:
        return contents_digest(digest, value->keyword, value_contents(value), known);
    default:
        *known = false;
        return digest;
    }
}
