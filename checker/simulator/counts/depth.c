#include "checker/simulator/counts/depth.h"

#include "checker/simulator/counts/lines.h"
#include "checker/simulator/counts/traffic.h"

typedef struct {
    int line;
    uint64_t words;
} Share;

typedef struct {
    LIST_OF(Share) shares; /* one for each line */
    uint64_t words;
} Chain;

/* Since the last barrier: a chain for each work-item, and for each address that atomics queue at.
 */
static Chain by_lane[MOST_GROUP_SIZE];
static size_t lanes_used;
static GHashTable *by_address;
static GPtrArray *queues; /* the latter, in the order in which they began */

static Chain group, deepest;

static void chain_empty(Chain *chain)
{
    chain->shares.count = chain->words = 0;
}

static void chain_free(void *chain)
{
    g_free(((Chain *)chain)->shares.items);
    g_free(chain);
}

static void extend(Chain *chain, Share more)
{
    chain->words += more.words;
    LIST_EACH (share, chain->shares) {
        if (share->line == more.line) {
            share->words += more.words;
            return;
        }
    }
    list_add(chain->shares, more);
}

void depth_begin(void)
{
    if (!queues) {
        by_address = g_hash_table_new(NULL, NULL);
        queues = g_ptr_array_new_with_free_func(chain_free);
    }
    depth_settle();
    chain_empty(&group);
    chain_empty(&deepest);
}

void depth_access(const Access *access, unsigned lane, int line)
{
    const Share share = {line, words_in(access->size)};
    if (lane != WHOLE_GROUP) {
        extend(&by_lane[lane], share);
        lanes_used = MAX(lanes_used, lane + 1);
    }
    if (access->kind < ACCESS_UPDATE)
        return;
    Chain *queue = g_hash_table_lookup(by_address, access->bytes);
    if (!queue) {
        queue = g_new0(Chain, 1);
        g_hash_table_insert(by_address, access->bytes, queue);
        g_ptr_array_add(queues, queue);
    }
    extend(queue, share);
}

void depth_settle(void)
{
    const Chain *longest = by_lane;
    for (size_t i = 0; i < lanes_used + queues->len; i++) {
        const Chain *chain = i < lanes_used ? &by_lane[i] : queues->pdata[i - lanes_used];
        longest = chain->words > longest->words ? chain : longest;
    }
    LIST_EACH (share, longest->shares)
        extend(&group, *share);
    while (lanes_used)
        chain_empty(&by_lane[--lanes_used]);
    g_hash_table_remove_all(by_address);
    g_ptr_array_set_size(queues, 0);
}

void depth_end_group(void)
{
    depth_settle();
    if (group.words > deepest.words) {
        const Chain shallower = deepest;
        deepest = group;
        group = shallower;
    }
    chain_empty(&group);
}

void depth_end_launch(void)
{
    LIST_EACH (share, deepest.shares)
        line_at(share->line)->traffic.counts[METRIC_DEPTH] += (long)share->words;
}
