#include "checker/simulator/run/sums.h"

#include "checker/simulator/hooks.h"
#include "checker/simulator/run/launch.h"

#include <string.h>

enum { LARGEST_BUFFER = 256 << 10 };

/* Owners let nothing but atomic functions touch a word, and any other of those needs one thread. */
bool sums_suit(const Region *region, size_t size)
{
    return launch.code->sites.items[sim_site].only_adds && size == WORD_BYTES && region->owners &&
           region->size <= LARGEST_BUFFER;
}

void *sums_place(Region *region, const uint8_t *bytes)
{
    if (!region->sums)
        region->sums = g_malloc0(region->size);
    return &region->sums[((uintptr_t)bytes - region->start) / WORD_BYTES];
}

void sums_hand_in(Region *region)
{
    for (size_t i = 0; region->sums && i < region->size / WORD_BYTES; i++) {
        uint8_t *bytes = (uint8_t *)region->start + i * WORD_BYTES;
        uint32_t word;
        memcpy(&word, bytes, sizeof word);
        word += region->sums[i];
        memcpy(bytes, &word, sizeof word);
    }
    g_free(region->sums);
}
