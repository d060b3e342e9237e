#include "lang/blocks/shape_reader.h"

#include <stdarg.h>

#include "base/file.h"
#include "lang/blocks/blocks.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/source.h"

enum { MAX_NESTING = 4 };

struct ShapeReader {
    Items blocks[MAX_NESTING], *items; // the shape's own block, and those entered within it
    Node *node;
    Digest digest;
};

Arena *reader_arena(ShapeReader *reader) {
    return reader->items->in->scene->arena;
}

void reader_fail(ShapeReader *reader, const char *format, ...) {
    char message[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report_error(reader->items->in, reader->blocks->block->where, "%s", message);
}

static double noted(ShapeReader *reader, double number) {
    reader->digest = digest_number(reader->digest, number);
    return number;
}

void reader_note(ShapeReader *reader, double number) {
    noted(reader, number);
}

double reader_number(ShapeReader *reader) {
    return noted(reader, items_float(reader->items));
}

int reader_integer(ShapeReader *reader, int least, int most) {
    return (int)noted(reader, items_integer(reader->items, least, most));
}

int reader_count(ShapeReader *reader, int least) {
    const Position where = items_where(reader->items);
    const int count = reader_integer(reader, least, INT32_MAX);
    if (count > reader->items->end - reader->items->next)
        report_error(reader->items->in, where, "this promises %d entries, but fewer follow", count);
    return count;
}

Vec3 reader_vector(ShapeReader *reader) {
    const Vec3 vector = items_vector(reader->items);
    reader->digest = DIGEST_ADD(reader->digest, vector);
    return vector;
}

void reader_terms(ShapeReader *reader, double *terms, size_t count) {
    Interpreter *in = reader->items->in;
    const char *expected = arena_format(&in->arena, "a vector of %zu terms", count);
    const Value *item = items_take(reader->items, expected);
    if (count > MAX_TERMS ? item->kind != VALUE_LIST || item->count != count
                          : !value_is_numeric(item) || item->size > count)
        items_mismatch(in, item, expected);
    for (size_t i = 0; i < count; i++) {
        terms[i] = noted(reader, count > MAX_TERMS ? item->box->data[i] : value_term(item, (int)i));
        if (!isfinite(terms[i]))
            report_error(in, item->where, "this vector has a term that is not a finite number");
    }
}

const char *reader_string(ShapeReader *reader) {
    const char *text = items_string(reader->items)->text;
    reader->digest = digest_text(reader->digest, text);
    return text;
}

const Function *reader_function(ShapeReader *reader) {
    const Value *item = items_take(reader->items, "a function");
    const Function *function = item->part;
    if (!value_is(item, KW_function) || function->terms != 1)
        items_mismatch(reader->items->in, item, "a function that gives a float");
    reader->node->unbuilt_shape = unbuilt_first(reader->node->unbuilt_shape, function->unbuilt);
    reader->digest = digest_join(reader->digest, function_digest(function));
    return function;
}

bool reader_at_number(const ShapeReader *reader) {
    return items_at_number(reader->items) || items_at(reader->items, VALUE_LIST);
}

static bool is_at(ShapeReader *reader, ValueKind kind, const char *keyword) {
    const bool fits = items_at(reader->items, kind) &&
                      strcmp(keyword_name(items_keyword(reader->items)), keyword) == 0;
    if (fits)
        reader->digest = digest_text(reader->digest, keyword);
    return fits;
}

bool reader_word(ShapeReader *reader, const char *keyword) {
    return is_at(reader, VALUE_KEYWORD, keyword) &&
           items_accept(reader->items, items_keyword(reader->items));
}

bool reader_enter(ShapeReader *reader, const char *keyword) {
    if (!is_at(reader, VALUE_BLOCK, keyword))
        return false;
    items_block(reader->items, items_keyword(reader->items), reader->items + 1);
    reader->items++;
    return true;
}

void reader_leave(ShapeReader *reader) {
    items_finish(reader->items--);
}

bool reader_modifier(ShapeReader *reader) {
    return object_modifier(reader->items, reader->node);
}

bool reader_part_modifier(ShapeReader *reader, Affine *transform, const Texture **texture) {
    Node part = {.texture = *texture};
    Affine step;
    if (items_transform(reader->items, &step)) {
        *transform = affine_then(transform, &step);
        look_transform(reader->items->in, &part, &step);
        reader->digest = DIGEST_ADD(reader->digest, step);
    } else if (look_modifier(reader->items, &part)) {
        reader->node->unbuilt_look =
            unbuilt_first(reader->node->unbuilt_look, texture_unbuilt(part.texture));
        reader->digest = digest_text(reader->digest, "texture");
    } else {
        return false;
    }
    *texture = part.texture;
    return true;
}

const char *reader_file(ShapeReader *reader, const char *name) {
    Interpreter *in = reader->items->in;
    const char *path = source_require(in, name, reader->blocks->block->where);
    source_depend(in, file_stamp(path));
    reader->digest = digest_join(reader->digest, file_stamp(path));
    return path;
}

void *reader_memo(ShapeReader *reader, Digest key, size_t size) {
    return table_record(&reader->items->in->parts, (const uint64_t[]){key, size},
                        2 * sizeof(uint64_t), size);
}

void reader_compose(ShapeReader *reader, const Node *const *children, size_t count) {
    *reader->node = (Node){.leaves = count == 0};
    object_adopt(reader->blocks, reader->node, children, count);
}

static void read_signature(Items *items, Shape *shape) {
    double *next = arena_new(items->in->scene->arena, 1, shape_parameters_size(shape->type));
    shape->parameters = next;
    for (const char *letter = shape->type->signature; *letter; letter++) {
        if (*letter == 'v') {
            const Vec3 vector = items_vector(items);
            next = mempcpy(next, &vector, sizeof vector);
        } else {
            *next++ = *letter == 'o' ? items_float_or(items, 0) : items_float(items);
        }
    }
}

void shape_read(Items *items, Node *node) {
    const ShapeType *type = items->in->library->meanings[items->block->keyword].shape;
    node->shape.type = type;
    if (type->signature) {
        read_signature(items, &node->shape);
    } else {
        ShapeReader reader = {.blocks = {*items}, .node = node};
        reader.items = reader.blocks;
        type->read(&reader, &node->shape);
        node->shape.digest = reader.digest;
        *items = reader.blocks[0];
    }
    const char *fault = type->fault ? type->fault(&node->shape) : NULL;
    if (fault)
        report_error(items->in, items->block->where, "this %s has no shape: %s", type->name, fault);
}
