/* A match counts only if it is unique. */
#pragma once

#include <glib.h>

/* Stands for more than one. */
#define SEVERAL GINT_TO_POINTER(1)

/* Either may be NULL, for none. */
static inline void *unique(void *so_far, void *another)
{
    return !so_far || so_far == another ? another : another ? SEVERAL : so_far;
}

static inline void unique_add(GHashTable *table, void *key, void *value)
{
    g_hash_table_insert(table, key, unique(g_hash_table_lookup(table, key), value));
}
