// Growing arrays. A zeroed list is an empty one; release it with free(list.items).
// The macros evaluate `list` more than once, and growth moves the items.
#pragma once

#include <stdlib.h>

#include "base/memory.h"

#define LIST(Type)              \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

// Makes room for `more` items beyond the present ones.
#define LIST_RESERVE(list, more)                                                          \
    ((list).count + (more) > (list).capacity                                              \
         ? (void)((list).capacity = 2 * (list).count + (more),                            \
                  (list).items =                                                          \
                      memory_resize((list).items, (list).capacity, sizeof *(list).items)) \
         : (void)0)

// Appends `count` uninitialised items, and points to the first.
#define LIST_EXTEND(list, more) \
    (LIST_RESERVE(list, more), (list).count += (more), (list).items + (list).count - (more))

#define LIST_PUSH(list, ...) \
    ((void)(LIST_RESERVE(list, 1), (list).items[(list).count] = (__VA_ARGS__), (list).count++))

#define LIST_LAST(list) ((list).items[(list).count - 1])
