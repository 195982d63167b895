/* Growable arrays that keep their elements' type. All zeros is an empty list. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LIST_OF(Element) \
    struct {             \
        Element *items;  \
        size_t count;    \
    }

/* `item` points at each element in turn. */
#define LIST_EACH(item, list)                                                           \
    for (__typeof__((list).items + 0) item = (list).items, item##_end = list_end(list); \
         item != item##_end; item++)
#define list_end(list) ((list).count ? (list).items + (list).count : (list).items)

/* `item` is each pointer of a GPtrArray in turn. The array must not change meanwhile. */
#define PTR_EACH(Type, item, array)                                            \
    for (Type **item##_at = (Type **)(array)->pdata, *item;                    \
         (array)->len && item##_at < (Type **)(array)->pdata + (array)->len && \
         (item = *item##_at, true);                                            \
         item##_at++)

/* The first `item` for which the condition holds, or NULL. */
#define list_find(item, list, condition)                                               \
    __extension__({                                                                    \
        __typeof__((list).items + 0) item = (list).items, item##_end = list_end(list); \
        while (item != item##_end && !(condition))                                     \
            item++;                                                                    \
        item != item##_end ? item : NULL;                                              \
    })

/* NULL past the end. */
#define list_at(list, index) ((size_t)(index) < (list).count ? &(list).items[index] : NULL)

/* The room doubles whenever the count reaches a power of two. */
static inline void *list_grow(void *items, size_t count, size_t size)
{
    return count & (count - 1) ? items : g_realloc_n(items, MAX(2 * count, 1), size);
}

/* Returns the new element. Pointers to the others are stale afterwards. */
#define list_add(list, ...)                                                          \
    __extension__({                                                                  \
        const __typeof__(*(list).items) added_ = __VA_ARGS__;                        \
        (list).items = list_grow((void *)(list).items, (list).count, sizeof added_); \
        (list).items[(list).count] = added_;                                         \
        &(list).items[(list).count++];                                               \
    })
