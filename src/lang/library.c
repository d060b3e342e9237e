#include "lang/library.h"

// Keeping a thing keeps the whole arena of the scene that made it.
typedef struct {
    SharedArena *arena;
    const void *data;
} Kept;

// Files that are no longer read may take this much, beyond as much as those that are.
enum { SPARE_BYTES = 4 * 1024 * 1024 };

static void destroy_kept(void *value) {
    Kept *kept = value;
    shared_arena_release(kept->arena);
    free(kept);
}

static void reset(Library *library, bool keeps_meshes) {
    for (size_t i = 0; i < library->sources.count; i++) {
        free(library->sources.items[i]->text);
        free(library->sources.items[i]->tokens);
    }
    free(library->sources.items);
    free(library->all_symbols.items);
    cache_free(&library->kept);
    Table *const tables[] = {&library->symbols, &library->sources_by_file, &library->warned,
                             &library->spans};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(tables[i]);
    arena_free(&library->arena);

    *library = (Library){.keeps_meshes = keeps_meshes, .kept.destroy = destroy_kept};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        tables[i]->arena = &library->arena;
}

Library *library_new(bool keeps_meshes) {
    Library *library = memory_new(1, sizeof *library);
    reset(library, keeps_meshes);
    return library;
}

void library_free(Library *library) {
    reset(library, false);
    free(library);
}

// Tokens, symbols and recordings point at each other freely, so they can only be dropped together.
void library_begin_run(Library *library) {
    size_t used = 0, unused = 100 * library->warned.count;
    for (size_t i = 0; i < library->sources.count; i++) {
        const Source *source = library->sources.items[i];
        const size_t bytes = 256 + source->size + source->token_count * sizeof(Token);
        *(source->last_run == library->run ? &used : &unused) += bytes;
    }
    if (unused > used + SPARE_BYTES)
        reset(library, library->keeps_meshes);
    cache_sweep(&library->kept, 1, SIZE_MAX);
    library->run++;
}

const void *library_recall(Interpreter *in, Digest key) {
    const Kept *kept = cache_find(&in->library->kept, key);
    if (!kept)
        return NULL;
    if (LIST_LAST(in->scene->arenas) != kept->arena)
        LIST_PUSH(in->scene->arenas, shared_arena_retain(kept->arena));
    in->stats->counts[COUNTER_shapes_recalled]++;
    return kept->data;
}

void library_keep(Interpreter *in, Digest key, const void *data) {
    if (cache_find(&in->library->kept, key))
        return;
    Kept *kept = memory_new(1, sizeof *kept);
    *kept = (Kept){shared_arena_retain(in->scene->arenas.items[0]), data};
    cache_add(&in->library->kept, key, kept, 0);
}
