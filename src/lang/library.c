#include "lang/library.h"

// Keeping a thing keeps the whole arena of the scene that made it, and those that the scene had
// recalled by then, into which the thing may point.
typedef struct {
    const void *data;
    size_t arena_count;
    SharedArena *arenas[];
} Kept;

// If each frame kept something while it held what the frame before had kept, no arena would ever
// go.
enum { MOST_ARENAS = 8 };

// Files that are no longer read may take this much, beyond as much as those that are.
enum { SPARE_BYTES = 4 * 1024 * 1024 };

static void destroy_kept(void *value) {
    Kept *kept = value;
    for (size_t i = 0; i < kept->arena_count; i++)
        shared_arena_release(kept->arenas[i]);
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
    tracer_free(&library->tracer);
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
    tracer_sweep(&library->tracer);
    library->run++;
}

static void share_arena(Scene *scene, SharedArena *arena) {
    for (size_t i = scene->arenas.count; i-- > 0;)
        if (scene->arenas.items[i] == arena)
            return;
    LIST_PUSH(scene->arenas, shared_arena_retain(arena));
}

const void *library_recall(Interpreter *in, Digest key) {
    const Kept *kept = cache_find(&in->library->kept, key);
    if (!kept)
        return NULL;
    for (size_t i = 0; i < kept->arena_count; i++)
        share_arena(in->scene, kept->arenas[i]);
    in->stats->counts[COUNTER_shapes_recalled]++;
    return kept->data;
}

void library_keep(Interpreter *in, Digest key, const void *data) {
    const size_t count = in->scene->arenas.count;
    if (count > MOST_ARENAS || cache_find(&in->library->kept, key))
        return;
    Kept *kept = memory_new(1, sizeof *kept + count * sizeof(SharedArena *));
    *kept = (Kept){data, count};
    for (size_t i = 0; i < count; i++)
        kept->arenas[i] = shared_arena_retain(in->scene->arenas.items[i]);
    cache_add(&in->library->kept, key, kept, 0);
}
