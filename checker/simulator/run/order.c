#include "checker/simulator/run/order.h"

/* Each step can be undone, so this permutes the numbers that have so many bits. */
static uint64_t scramble(uint64_t number, unsigned bits, uint64_t seed)
{
    const uint64_t mask = UINT64_MAX >> (64 - bits);
    for (int round = 0; round < 4; round++) {
        seed = seed * 6364136223846793005 + 1442695040888963407;
        number = (number * (seed >> 40 | 1) + (seed >> 20)) & mask;
        number ^= number >> (bits + 1) / 2;
    }
    return number;
}

uint64_t order_pick(const SimulatorOptions *options, uint64_t position, uint64_t count)
{
    if (options->order != ORDER_SHUFFLED)
        return options->order == ORDER_BACKWARDS ? count - 1 - position : position;
    do
        position = scramble(position, g_bit_storage(count - 1), options->seed);
    while (position >= count);
    return position;
}
