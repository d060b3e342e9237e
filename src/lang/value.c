#include "lang/value.h"

#include <string.h>

Value value_from_terms(const double *terms, int size) {
    const ValueKind kind = size == 1 ? VALUE_FLOAT : size < MAX_TERMS ? VALUE_VECTOR : VALUE_COLOR;
    Value value = {.kind = kind, .size = (uint8_t)size};
    for (int i = 0; i < MAX_TERMS; i++)
        value.terms[i] = i < size ? terms[i] : 0;
    return value;
}

Value value_box(Keyword keyword, size_t size) {
    Box *box = memory_new(1, sizeof *box + size);
    box->references = 1;
    return (Value){.kind = VALUE_BOX, .keyword = keyword, .box = box};
}

Value value_string(const char *text, size_t size) {
    String *string = memory_new(1, sizeof *string + size + 1);
    string->references = 1;
    string->size = size;
    if (text)
        memcpy(string->text, text, size);
    return (Value){.kind = VALUE_STRING, .string = string};
}

Value value_array(const size_t *sizes, size_t dimensions) {
    size_t count = 1;
    for (size_t i = 0; i < dimensions; i++)
        count *= sizes[i];
    Array *array = memory_new(1, sizeof *array + count * sizeof(Value));
    *array = (Array){.references = 1, .count = count, .dimensions = dimensions};
    memcpy(array->sizes, sizes, dimensions * sizeof *sizes);
    return (Value){.kind = VALUE_ARRAY, .array = array};
}

void value_destroy(Value *value) {
    if (value->kind == VALUE_ARRAY || value->kind == VALUE_REFERENCE)
        for (size_t i = 0; i < value->array->count; i++)
            if (value->array->elements[i].kind >= VALUE_BOX)
                value_release(&value->array->elements[i]);
    free(value->box);
}

void value_unshare(Value *value) {
    if (value->kind != VALUE_ARRAY || value->array->references == 1)
        return;
    Array *original = value->array;
    original->references--;
    value->array = value_array(original->sizes, original->dimensions).array;
    for (size_t i = 0; i < original->count; i++) {
        if (!value_is_defined(&original->elements[i]))
            continue;
        Value *element = &value->array->elements[i];
        *element = original->elements[i];
        value_retain(element);
        value_unshare(element);
    }
}

const char *value_describe(Arena *arena, const Value *value) {
    static const char *const KINDS[] = {
        [VALUE_UNDEFINED] = "nothing", [VALUE_PENDING] = "nothing", [VALUE_FLOAT] = "a float",
        [VALUE_COLOR] = "a colour",    [VALUE_MACRO] = "a macro",   [VALUE_FILE] = "a file",
        [VALUE_STRING] = "a string",   [VALUE_ARRAY] = "an array",
    };
    switch (value->kind) {
    case VALUE_VECTOR:
    case VALUE_LIST:
        return arena_format(arena, "a vector of %zu terms",
                            value->kind == VALUE_LIST ? value->count : value->size);
    case VALUE_KEYWORD:
    case VALUE_BLOCK:
        return arena_format(arena, "'%s'", keyword_name(value->keyword));
    case VALUE_PART:
    case VALUE_BOX: {
        const char *name = keyword_name(value->keyword);
        return arena_format(arena, "%s %s", strchr("aeio", name[0]) ? "an" : "a", name);
    }
    case VALUE_REFERENCE:
        return value_describe(arena, value->slot);
    default:
        return KINDS[value->kind];
    }
}
