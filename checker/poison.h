/* Memory that nobody has written holds a telltale word, so that using it spoils the answer. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* As floats: a signalling NaN, which any arithmetic alters; a huge value; a hugely negative one.
 * Cases take turns, because max and min each hide two of the three. */
static inline uint32_t poison_word(size_t turn)
{
    static const uint32_t words[] = {0x7fa5c3e1, 0x7edcba98, 0xfedcba98};
    return words[turn % 3];
}

static inline void poison_fill(void *memory, size_t size, uint32_t word)
{
    unsigned char *bytes = memory;
    size_t done = 0;
    for (; done + sizeof word <= size; done += sizeof word)
        memcpy(bytes + done, &word, sizeof word);
    memcpy(bytes + done, &word, size - done);
}
