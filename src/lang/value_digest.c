#include "lang/value_digest.h"

// A pointer is followed, never hashed: a later frame may have something else at that address.
_Static_assert(sizeof(Pigment) == sizeof(Color) + 2 * sizeof(void *) + 2 * sizeof(Unbuilt) &&
                   sizeof(Texture) == 2 * sizeof(void *) + 2 * sizeof(Unbuilt),
               "a new member needs a place in its digest");

static Digest map_digest(Digest digest, const ColorMap *map) {
    return map ? digest_add(digest, map->stops, map->count * sizeof *map->stops) : digest;
}

static Digest pigment_digest(Digest digest, const Pigment *pigment) {
    const Unbuilt marks[] = {pigment->unbuilt_map, pigment->transparency};
    digest = map_digest(DIGEST_ADD(DIGEST_ADD(digest, pigment->color), marks), pigment->map);
    return pigment->pattern ? DIGEST_ADD(digest, *pigment->pattern) : digest;
}

Digest texture_digest(Digest digest, const Texture *texture) {
    const Unbuilt marks[] = {texture->normal, texture->unbuilt};
    return pigment_digest(DIGEST_ADD(DIGEST_ADD(digest, marks), *texture->finish),
                          texture->pigment);
}

static Digest function_digest(Digest digest, const Function *function) {
    digest = digest_join(digest_join(digest, function->kind), function->parameters);
    switch (function->kind) {
    case FUNCTION_STEPS:
        for (const Step *step = function->steps; step < function->steps + function->step_count;
             step++) {
            digest = digest_join(digest_join(digest, step->kind), step->index);
            if (step->kind == STEP_CALL)
                digest = function_digest(digest, step->callee);
            else if (step->kind == STEP_MATH)
                digest = digest_text(digest, step->math->name);
            else if (step->kind == STEP_CONSTANT)
                digest = digest_number(digest, step->constant);
        }
        return digest;
    case FUNCTION_PATTERN:
        return function->pattern ? DIGEST_ADD(digest, *function->pattern) : digest;
    case FUNCTION_PIGMENT:
        return pigment_digest(digest, function->pigment);
    case FUNCTION_TRANSFORM:
        return DIGEST_ADD(digest, *function->transform);
    case FUNCTION_SPLINE:
        return digest_add(digest, function->spline, spline_size(function->spline->count));
    default: // it cannot be called
        return digest;
    }
}

static Digest contents_digest(Digest digest, Keyword keyword, const void *contents, bool *known) {
    switch (keyword) {
    case KW_texture:
        return texture_digest(digest, contents);
    case KW_pigment:
        return pigment_digest(digest, contents);
    case KW_color_map:
        return map_digest(digest, contents);
    case KW_finish:
        return digest_add(digest, contents, sizeof(Finish));
    case KW_normal:
        return digest_add(digest, contents, sizeof(Unbuilt));
    case KW_transform:
        return digest_add(digest, contents, sizeof(Affine));
    case KW_spline:
        return digest_add(digest, contents, spline_size(((const Spline *)contents)->count));
    case KW_function:
        return function_digest(digest, contents);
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
