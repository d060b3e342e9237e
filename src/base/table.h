// A hash table keyed by bytes. Records live in an arena, so they never move.
#pragma once

#include <stdbool.h>

#include "base/memory.h"

// Start from `(Table){.arena = ...}`.
typedef struct {
    Arena *arena;
    struct TableSlot *slots;
    size_t count, capacity;
} Table;

// The record for `key`: a value of `value_size` bytes, zeroed when the key is new, directly
// followed by a copy of the key and a zero byte. Keys that are structs must have no padding.
void *table_record(Table *table, const void *key, size_t key_size, size_t value_size);

// The same, but null if the key is absent. Several threads may look at once.
void *table_find(const Table *table, const void *key, size_t key_size, size_t value_size);

// The one shared copy of these bytes, so that equal things compare equal as pointers.
static inline const void *table_intern(Table *table, const void *data, size_t size) {
    return table_record(table, data, size, 0);
}

// For a table that is a set: adds the key, and says whether it was absent.
static inline bool table_is_new(Table *table, const void *key, size_t size) {
    const size_t before = table->count;
    table_intern(table, key, size);
    return table->count > before;
}

// Frees the index. The records stay for as long as their arena does.
void table_free(Table *table);
