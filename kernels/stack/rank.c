#include "kernels/stack/rank.h"

/* The most that one launch reads: in all, and in one work-item. Either takes a slow GPU a few
 * tenths of a second, and a display's watchdog allows two seconds. */
enum { LAUNCH_VECTORS = 1 << 25, ITEM_VECTORS = 1 << 18 };

enum { TILES_PER_REPORT = 4 };

/* Gaussian noise has a standard deviation of this many median distances from its median. */
static const float SIGMAS_PER_SPREAD = 1.4826F;

typedef struct {
    const StackKernels *kernels;
    const Ranking *ranking;
    const StackOptions *options;
    cl_mem lows, spreads;
    int tiles;
} Ranker;

#define TILE_ARGS(ranker, tile)                                              \
    RT_ARG((tile)->buffer), RT_ARG((tile)->frames), RT_ARG((tile)->columns), \
        RT_ARG((tile)->first), RT_ARG((ranker)->ranking->missing)

/* Runs find_low or find_spread over all the bits. Only the second takes the last argument. */
static bool bisect(const Ranker *ranker, const Tile *tile, KernelName kernel, cl_mem found,
                   RtError *error)
{
    const int passes = MAX(1, MIN(LAUNCH_VECTORS / tile->columns, ITEM_VECTORS) / tile->frames);
    bool ok = true;
    for (int top_bit = ranker->ranking->bits - 1; ok && top_bit >= 0; top_bit -= passes) {
        const int end_bit = MAX(0, top_bit - passes + 1);
        const RtArg args[] = {TILE_ARGS(ranker, tile), RT_ARG(top_bit), RT_ARG(end_bit),
                              RT_ARG(found), RT_ARG(ranker->ranking->result)};
        ok = device_launch(ranker->kernels, kernel, (Items){.x = tile->columns}, args,
                           G_N_ELEMENTS(args) - (kernel == KERNEL_FIND_LOW), error);
    }
    return ok;
}

static bool clip_tile(const Ranker *ranker, const Tile *tile, RtError *error)
{
    const float reach = ranker->options->sigmas * SIGMAS_PER_SPREAD;
    /* Where most samples are equal the spread is zero, though the noise is only less than a step.
     */
    const float slack = ranker->ranking->step / 2;
    return bisect(ranker, tile, KERNEL_FIND_SPREAD, ranker->spreads, error) &&
           device_launch(ranker->kernels, KERNEL_CLIPPED_MEAN, (Items){.x = tile->columns},
                         RT_ARGS(TILE_ARGS(ranker, tile), RT_ARG(ranker->spreads), RT_ARG(reach),
                                 RT_ARG(slack), RT_ARG(ranker->ranking->result)),
                         error);
}

/* Waiting for every tile would leave the device idle between them. */
static bool report_progress(Ranker *ranker, const Tile *tile, RtError *error)
{
    if (++ranker->tiles % TILES_PER_REPORT != 0)
        return true;
    const StackOptions *options = ranker->options;
    const bool ok = rt_check(clFinish(ranker->kernels->device->queue), "ranking samples", error);
    if (ok && options->on_progress)
        options->on_progress((double)(tile->first + tile->columns) / ranker->ranking->vectors,
                             options->context);
    return ok;
}

static bool rank_tile(const Tile *tile, void *context, RtError *error)
{
    Ranker *ranker = context;
    return bisect(ranker, tile, KERNEL_FIND_LOW, ranker->lows, error) &&
           device_launch(ranker->kernels, KERNEL_FIND_HIGH, (Items){.x = tile->columns},
                         RT_ARGS(TILE_ARGS(ranker, tile), RT_ARG(ranker->lows),
                                 RT_ARG(ranker->ranking->result)),
                         error) &&
           (ranker->options->method != STACK_SIGMA || clip_tile(ranker, tile, error)) &&
           report_progress(ranker, tile, error);
}

bool rank_samples(const StackKernels *kernels, Store *store, const Ranking *ranking,
                  const StackOptions *options, RtError *error)
{
    Ranker ranker = {.kernels = kernels, .ranking = ranking, .options = options};
    const size_t bytes = ranking->vectors * sizeof(cl_ushort16);
    const bool ok =
        device_zeros(kernels, bytes, &ranker.lows, error) &&
        (options->method != STACK_SIGMA || device_zeros(kernels, bytes, &ranker.spreads, error)) &&
        store_visit(store, rank_tile, &ranker, error);
    device_release(&ranker.lows);
    device_release(&ranker.spreads);
    return ok;
}
