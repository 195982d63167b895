#include "checker/oclgrind/depth.h"

#include "checker/oclgrind/traffic.h"

#include <glib.h>

typedef struct {
    const void *instruction;
    uint64_t words;
} Link;

typedef struct {
    GArray *links;
    uint64_t words;
} Chain;

/* Since the last barrier: a chain for each work-item, and for each address that atomics queue at.
 */
static GHashTable *strands;
static Chain *group, *deepest;

static Chain *chain_new(void)
{
    Chain *chain = g_new0(Chain, 1);
    chain->links = g_array_new(FALSE, FALSE, sizeof(Link));
    return chain;
}

static void chain_free(void *chain)
{
    g_array_unref(((Chain *)chain)->links);
    g_free(chain);
}

static void restart(Chain **chain)
{
    g_clear_pointer(chain, chain_free);
    *chain = chain_new();
}

void depth_begin(void)
{
    g_clear_pointer(&strands, g_hash_table_unref);
    strands = g_hash_table_new_full(NULL, NULL, NULL, chain_free);
    restart(&group);
    restart(&deepest);
}

static void extend(const void *key, const Access *access)
{
    Chain *strand = g_hash_table_lookup(strands, key);
    if (!strand) {
        strand = chain_new();
        g_hash_table_insert(strands, (void *)key, strand);
    }
    const Link link = {access->instruction, words_in(access->size)};
    g_array_append_val(strand->links, link);
    strand->words += link.words;
}

void depth_access(const Access *access)
{
    if (access->lane != WHOLE_GROUP)
        extend(GUINT_TO_POINTER(access->lane), access);
    if (access->kind >= ACCESS_ATOMIC)
        extend(access->contents, access);
}

void depth_settle(void)
{
    const Chain *longest = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, strands);
    for (void *strand; g_hash_table_iter_next(&iterator, NULL, &strand);)
        if (!longest || ((Chain *)strand)->words > longest->words)
            longest = strand;
    if (longest) {
        g_array_append_vals(group->links, longest->links->data, longest->links->len);
        group->words += longest->words;
    }
    g_hash_table_remove_all(strands);
}

void depth_end_group(void)
{
    depth_settle();
    if (group->words > deepest->words) {
        chain_free(deepest);
        deepest = g_steal_pointer(&group);
    }
    restart(&group);
}

void depth_end_launch(void)
{
    for (size_t i = 0; i < deepest->links->len; i++) {
        const Link *link = &g_array_index(deepest->links, Link, i);
        traffic_charge(link->instruction, METRIC_DEPTH, link->words);
    }
    restart(&deepest);
}
