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

typedef struct {
    Chain group, deepest;
} Depth;

static Depth with_queues, without_queues;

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

static void depth_empty(Depth *depth)
{
    chain_empty(&depth->group);
    chain_empty(&depth->deepest);
}

void depth_begin(void)
{
    if (!queues) {
        by_address = g_hash_table_new(NULL, NULL);
        queues = g_ptr_array_new_with_free_func(chain_free);
    }
    depth_settle();
    depth_empty(&with_queues);
    depth_empty(&without_queues);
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

static void append(Chain *chain, const Chain *more)
{
    LIST_EACH (share, more->shares)
        extend(chain, *share);
}

static const Chain *longer(const Chain *first, const Chain *second)
{
    return second->words > first->words ? second : first;
}

void depth_settle(void)
{
    const Chain *longest = by_lane;
    for (size_t i = 0; i < lanes_used; i++)
        longest = longer(longest, &by_lane[i]);
    append(&without_queues.group, longest);
    for (size_t i = 0; i < queues->len; i++)
        longest = longer(longest, queues->pdata[i]);
    append(&with_queues.group, longest);
    while (lanes_used)
        chain_empty(&by_lane[--lanes_used]);
    g_hash_table_remove_all(by_address);
    g_ptr_array_set_size(queues, 0);
}

static void keep_if_deepest(Depth *depth)
{
    if (depth->group.words > depth->deepest.words) {
        const Chain shallower = depth->deepest;
        depth->deepest = depth->group;
        depth->group = shallower;
    }
    chain_empty(&depth->group);
}

void depth_end_group(void)
{
    depth_settle();
    keep_if_deepest(&with_queues);
    keep_if_deepest(&without_queues);
}

void depth_end_launch(LaunchCounts *launch)
{
    LIST_EACH (share, with_queues.deepest.shares)
        line_at(share->line)->traffic.counts[METRIC_DEPTH] += (long)share->words;
    Share most = {0};
    LIST_EACH (share, without_queues.deepest.shares)
        most = share->words > most.words ? *share : most;
    launch->depth = (long)without_queues.deepest.words;
    launch->deepest_line = most.line;
}
