#include "checker/simulator/run/sums.h"

#include "checker/simulator/hooks.h"
#include "checker/simulator/run/launch.h"

#include <string.h>

/* Sums cover no more than the start of a buffer, since each thread has its own. */
enum { MOST_SUMS = 1 << 16 };

static size_t sum_count(const Region *region)
{
    return MIN(region->size / WORD_BYTES, MOST_SUMS);
}

/* Owners let nothing but atomic functions touch a word, and any other of those needs one thread. */
bool sums_suit(const Region *region, uint64_t offset, size_t size)
{
    return launch.code->sites.items[sim_site].only_adds && size == WORD_BYTES && region->owners &&
           offset / WORD_BYTES < MOST_SUMS;
}

void *sums_place(Region *region, const uint8_t *bytes)
{
    if (!region->sums)
        region->sums = g_new0(uint32_t, sum_count(region));
    return &region->sums[((uintptr_t)bytes - region->start) / WORD_BYTES];
}

void sums_hand_in(Region *region)
{
    for (size_t i = 0; region->sums && i < sum_count(region); i++) {
        uint8_t *bytes = (uint8_t *)region->start + i * WORD_BYTES;
        uint32_t word;
        memcpy(&word, bytes, sizeof word);
        word += region->sums[i];
        memcpy(bytes, &word, sizeof word);
    }
    g_free(region->sums);
}
