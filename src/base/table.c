#include "base/table.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct TableSlot {
    char *record;
    uint32_t hash, key_size;
};

static void grow(Table *table) {
    const size_t capacity = table->capacity ? 2 * table->capacity : 64;
    struct TableSlot *slots = memory_new(capacity, sizeof *slots);
    for (size_t i = 0; i < table->capacity; i++) {
        if (!table->slots[i].record)
            continue;
        size_t place = table->slots[i].hash & (capacity - 1);
        while (slots[place].record)
            place = (place + 1) & (capacity - 1);
        slots[place] = table->slots[i];
    }
    free(table->slots);
    table->slots = slots;
    table->capacity = capacity;
}

// The key's slot, or the empty one where it would go.
static struct TableSlot *slot_for(const Table *table, uint32_t hash, const void *key,
                                  size_t key_size, size_t value_size) {
    for (size_t place = hash;; place++) {
        struct TableSlot *slot = &table->slots[place & (table->capacity - 1)];
        if (!slot->record || (slot->hash == hash && slot->key_size == key_size &&
                              memcmp(slot->record + value_size, key, key_size) == 0))
            return slot;
    }
}

void *table_record(Table *table, const void *key, size_t key_size, size_t value_size) {
    if (2 * table->count >= table->capacity)
        grow(table);
    const uint32_t hash = (uint32_t)XXH3_64bits(key, key_size);
    struct TableSlot *slot = slot_for(table, hash, key, key_size, value_size);
    if (!slot->record) {
        char *record = arena_new(table->arena, value_size + key_size + 1, 1);
        memcpy(record + value_size, key, key_size);
        *slot = (struct TableSlot){record, hash, (uint32_t)key_size};
        table->count++;
    }
    return slot->record;
}

void *table_find(const Table *table, const void *key, size_t key_size, size_t value_size) {
    const uint32_t hash = (uint32_t)XXH3_64bits(key, key_size);
    return table->count ? slot_for(table, hash, key, key_size, value_size)->record : NULL;
}

void table_free(Table *table) {
    free(table->slots);
    *table = (Table){0};
}
