#include "lang/mesh_memo.h"

#include "lang/blocks/blocks.h"
#include "lang/library.h"
#include "lang/machine.h"
#include "lang/scope.h"
#include "lang/source.h"
#include "lang/value_digest.h"
#include "parser.h"

// What a run of tokens mentions. It is worked out once, as the run may be millions long.
typedef struct {
    Token *end;
    bool impure, reads_clock, random;
    size_t count;
    const Token **mentions; // one token for each distinct name, and the string of each #include
} Span;

typedef struct Dependency {
    Symbol *symbol;
    Digest before;
} Dependency;

typedef struct MeshMemo {
    Digest key;
    bool pure, random;
    size_t dependency_count;
    Dependency *dependencies;
    size_t block, input_serial, conditionals;
} MeshMemo;

typedef struct {
    Symbol *symbol;
    Value value;
    bool local;
} Assignment;

typedef struct {
    const Node *node;
    size_t assignment_count, stream_count;
    const Assignment *assignments;
    const uint32_t *streams;
} KeptMesh;

static Token *geometry_end(Token *token, const Token *limit) {
    static const Keyword GEOMETRY[] = {
        KW_triangle,     KW_smooth_triangle, KW_vertex_vectors, KW_normal_vectors, KW_uv_vectors,
        KW_texture_list, KW_face_indices,    KW_normal_indices, KW_uv_indices,     KW_NONE};
    for (int depth = 0; token < limit; token++) {
        if (depth == 0 &&
            (token->kind == TOKEN_CLOSE_BRACE ||
             (token->kind == TOKEN_KEYWORD && !keyword_among(token->keyword, GEOMETRY))))
            break;
        depth += (token->kind == TOKEN_OPEN_BRACE) - (token->kind == TOKEN_CLOSE_BRACE);
    }
    return token;
}

static bool is_pure(const Token *token) {
    static const Keyword DIRECTIVES[] = {
        KW_if,     KW_ifdef, KW_ifndef, KW_else,  KW_elseif, KW_end,     KW_while, KW_for,
        KW_switch, KW_case,  KW_range,  KW_break, KW_error,  KW_declare, KW_local, KW_NONE};
    static const Keyword READS_FILES[] = {KW_file_exists,  KW_height_field, KW_terrain,
                                          KW_now,          KW_image_map,    KW_image_pattern,
                                          KW_bump_map,     KW_material_map, KW_normal_image,
                                          KW_density_file, KW_text,         KW_NONE};
    if (token->kind == TOKEN_DIRECTIVE)
        return token->keyword == KW_include ? token[1].kind == TOKEN_STRING
                                            : keyword_among(token->keyword, DIRECTIVES);
    return !keyword_among(token->keyword, READS_FILES);
}

static void scan(Library *library, Span *span, const Token *first) {
    Arena scratch = {0};
    Table seen = {.arena = &scratch};
    LIST(const Token *) mentions = {0};
    for (const Token *token = first; token < span->end; token++) {
        if (token->kind != TOKEN_DIRECTIVE && !token_is_word(token))
            continue;
        span->impure |= !is_pure(token);
        span->reads_clock |= token->keyword == KW_clock || token->keyword == KW_clock_on;
        span->random |= token->keyword == KW_rand || token->keyword == KW_seed;
        if (token->kind == TOKEN_DIRECTIVE && token->keyword == KW_include)
            LIST_PUSH(mentions, token + 1);
        if (token->kind == TOKEN_NAME && table_is_new(&seen, &token->symbol, sizeof(Symbol *)))
            LIST_PUSH(mentions, token);
    }

    span->count = mentions.count;
    span->mentions = arena_copy(&library->arena, mentions.items, mentions.count * sizeof(Token *));
    free(mentions.items);
    table_free(&seen);
    arena_free(&scratch);
}

// With `to_modifiers`, the span ends where a mesh's geometry does, if that is before `limit`.
static const Span *span_at(Interpreter *in, Token *first, Token *limit, bool to_modifiers) {
    const uintptr_t key[] = {(uintptr_t)first, (uintptr_t)limit, to_modifiers};
    Span *span = table_record(&in->library->spans, key, sizeof key, sizeof *span);
    if (!span->end) {
        span->end = to_modifiers ? geometry_end(first, limit) : limit;
        scan(in->library, span, first);
    }
    return span;
}

// Where the name is bound matters as well as its value, since an assignment goes there.
static Digest state_of(const Interpreter *in, const Symbol *symbol, bool *known) {
    const Binding *binding = scope_binding(symbol);
    const Value *value = scope_find(symbol);
    const Digest digest = digest_join(0, binding ? in->inputs.count - binding->depth : 0);
    return value ? value_digest(digest, value, known) : digest;
}

// Follows the span's names and includes, each once.
static void add_dependencies(Interpreter *in, MeshMemo *memo, const Span *span) {
    memo->pure &= !span->impure;
    memo->random |= span->random;
    if (span->reads_clock)
        memo->key = digest_number(digest_number(memo->key, in->options->time.clock),
                                  in->options->time.clock_on);
    for (size_t i = 0; i < span->count && memo->pure; i++) {
        const Token *token = span->mentions[i];
        if (token->kind == TOKEN_STRING) {
            const char *path = source_find(in, token->string->text, token->where);
            Source *source = path ? source_load(in, path, token->where) : NULL;
            memo->key = digest_join(memo->key, source ? source->digest : 0);
            if (source && source->visit != in->library->visit) {
                source->visit = in->library->visit;
                add_dependencies(
                    in, memo,
                    span_at(in, source->tokens, source->tokens + source->token_count - 1, false));
            }
        } else if (token->symbol->visit != in->library->visit) {
            token->symbol->visit = in->library->visit;
            const Digest state = state_of(in, token->symbol, &memo->pure);
            LIST_PUSH(in->dependencies, (Dependency){token->symbol, state});
            memo->key = digest_join(memo->key, state);
            const Value *value = scope_find(token->symbol);
            if (value && value->kind == VALUE_MACRO)
                add_dependencies(in, memo,
                                 span_at(in, value->macro->body, value->macro->end, false));
        }
    }
}

static void repeat_effects(Interpreter *in, const KeptMesh *kept) {
    for (size_t i = 0; i < kept->assignment_count; i++) {
        const Assignment *assignment = &kept->assignments[i];
        Value *slot = assignment->local ? scope_local(in, assignment->symbol)
                                        : scope_declared(assignment->symbol);
        value_release(slot);
        *slot = assignment->value;
    }
    if (kept->stream_count) {
        in->streams.count = 0;
        memcpy(LIST_EXTEND(in->streams, kept->stream_count), kept->streams,
               kept->stream_count * sizeof *kept->streams);
    }
}

void mesh_memo_begin(Interpreter *in, Phrase *phrase) {
    Input *input = input_top(in);
    const Span *span = span_at(in, input->next, input->end, true);
    const double settings[] = {in->settings.version, settings_gamma(in), in->options->quality};
    MeshMemo memo = {.key = digest_join(DIGEST_ADD(0, settings), (uintptr_t)span),
                     .pure = true,
                     .block = in->open_block,
                     .input_serial = input->serial,
                     .conditionals = in->conditionals.count};
    memo.key = texture_digest(memo.key, in->settings.default_texture);
    in->library->visit++;
    in->dependencies.count = 0;
    add_dependencies(in, &memo, span);
    if (!memo.pure)
        return;
    if (memo.random)
        memo.key =
            digest_add(memo.key, in->streams.items, in->streams.count * sizeof *in->streams.items);

    const KeptMesh *kept = library_recall(in, memo.key);
    if (kept) {
        repeat_effects(in, kept);
        stack_replace(in, in->stack.count, value_part(KW_mesh, kept->node), phrase->token->where);
        input->next = span->end;
        return;
    }
    memo.dependency_count = in->dependencies.count;
    memo.dependencies =
        arena_copy(&in->arena, in->dependencies.items, memo.dependency_count * sizeof(Dependency));
    phrase->memo = ARENA_COPY(&in->arena, memo);
    phrase->memo_end = span->end;
}

// False if the span has changed something other than a number.
static bool note_effects(Interpreter *in, const MeshMemo *memo, KeptMesh *kept) {
    Assignment *assignments = ARENA_NEW(in->scene->arena, Assignment, memo->dependency_count);
    bool known = true;
    for (size_t i = 0; i < memo->dependency_count; i++) {
        Symbol *symbol = memo->dependencies[i].symbol;
        if (state_of(in, symbol, &known) == memo->dependencies[i].before && known)
            continue;
        const Binding *binding = scope_binding(symbol);
        // What a reference leads to may have another name, and need not be the same next time.
        if (!binding || !value_is_numeric(binding->slot) || binding->slot != &binding->own)
            return false;
        assignments[kept->assignment_count++] =
            (Assignment){symbol, *binding->slot, binding->depth == in->inputs.count - 1};
    }
    kept->assignments = assignments;
    kept->stream_count = memo->random ? in->streams.count : 0;
    kept->streams =
        arena_copy(in->scene->arena, in->streams.items, kept->stream_count * sizeof *kept->streams);
    return true;
}

void mesh_memo_end(Interpreter *in, Phrase *phrase) {
    const MeshMemo *memo = phrase->memo;
    phrase->memo_end = NULL;
    // The span's end was a guess from its text. It holds only if all is now as it was at its start.
    if (in->open_block != memo->block || input_top(in)->serial != memo->input_serial ||
        in->conditionals.count != memo->conditionals || phrase->previous != TOKEN_CLOSE_BRACE)
        return;
    const Value *block = &in->stack.items[memo->block];
    Items items = items_on_top(in, block, in->stack.count - memo->block - 1);
    Node *node = ARENA_NEW(in->scene->arena, Node, 1);
    *node = (Node){.leaves = 1, .needs_texture = true};
    (block->keyword == KW_mesh ? mesh_read : mesh2_read)(&items, node);
    KeptMesh kept = {.node = node};
    if (!items_done(&items) || !note_effects(in, memo, &kept))
        return;
    library_keep(in, memo->key, ARENA_COPY(in->scene->arena, kept));
    stack_replace(in, memo->block + 1, value_part(KW_mesh, node), block->where);
}
