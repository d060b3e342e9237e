#include "base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/failure.h"

enum { FIRST_CHUNK = 1024, LARGEST_CHUNK = 256 * 1024, ALIGNMENT = 8 };

struct ArenaChunk {
    struct ArenaChunk *previous;
    double data[];
};

void memory_exhausted(void) {
    fputs("rmrender: error: out of memory\n", stderr);
    _Exit(STATUS_SCENE);
}

// Never zero, so that a null pointer from the allocator can only mean exhaustion.
static size_t byte_count(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        memory_exhausted();
    return bytes ? bytes : 1;
}

void *memory_new(size_t count, size_t size) {
    void *memory = calloc(byte_count(count, size), 1);
    if (!memory)
        memory_exhausted();
    return memory;
}

void *memory_resize(void *memory, size_t count, size_t size) {
    void *resized = realloc(memory, byte_count(count, size));
    if (!resized)
        memory_exhausted();
    return resized;
}

static char *add_chunk(Arena *arena, size_t bytes) {
    struct ArenaChunk *chunk = memory_new(1, sizeof *chunk + bytes);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->size += bytes;
    return (char *)chunk->data;
}

void *arena_new(Arena *arena, size_t count, size_t size) {
    const size_t bytes = (byte_count(count, size) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->room) {
        const size_t chunk =
            arena->size < LARGEST_CHUNK ? arena->size + FIRST_CHUNK : LARGEST_CHUNK;
        if (bytes > chunk / 4)
            return add_chunk(arena, bytes);
        arena->next = add_chunk(arena, chunk);
        arena->room = chunk;
    }
    void *memory = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_new(arena, size, 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        memory_exhausted();
    char *copy = arena_copy(arena, text, (size_t)length + 1);
    free(text);
    return copy;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        struct ArenaChunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
    *arena = (Arena){0};
}

SharedArena *shared_arena_new(void) {
    return shared_arena_retain(memory_new(1, sizeof(SharedArena)));
}

SharedArena *shared_arena_retain(SharedArena *shared) {
    shared->owners++;
    return shared;
}

void shared_arena_release(SharedArena *shared) {
    if (--shared->owners > 0)
        return;
    arena_free(&shared->arena);
    free(shared);
}
