// Memory is owned by lifetime. What lives as long as a scene or a frame comes from that thing's
// arena; what grows is a list, freed by the struct that holds it. Allocation never returns null:
// when memory runs out, the process says so and ends.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

_Noreturn void memory_exhausted(void);

// Zeroed. Release with free().
void *memory_new(size_t count, size_t size);
void *memory_resize(void *memory, size_t count, size_t size);

// A zeroed Arena is an empty one.
typedef struct {
    struct ArenaChunk *chunks;
    char *next;
    size_t room, size; // left in the present chunk, and in all of them together
} Arena;

// Zeroed, and aligned for pointers and doubles.
void *arena_new(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
void arena_free(Arena *arena);

// An arena with several owners, which may be on different threads. Only its maker adds to it.
typedef struct {
    Arena arena;
    _Atomic size_t owners;
} SharedArena;

SharedArena *shared_arena_new(void);
SharedArena *shared_arena_retain(SharedArena *shared);
void shared_arena_release(SharedArena *shared);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_new(arena, count, sizeof(Type)))
#define ARENA_COPY(arena, value) arena_copy(arena, &(value), sizeof(value))
