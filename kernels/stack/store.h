/* Keeps every sample of every frame, within a limit on memory, and hands them back a tile at a
 * time.
 *
 * Batches stay in device memory as they came, as chunks, and are moved into register only as a tile
 * is filled: moved samples would take twice the memory, and fresh memory is the largest cost after
 * decoding. When the chunks reach the limit they are merged into one run in a file. A tile then
 * takes one read from each run, however many frames there are. */
#pragma once

#include "kernels/stack/placement.h"

typedef struct Store Store;

typedef struct {
    Layout layout; /* of whole numbers */
    int batch_frames;
    bool moves; /* if so, batches come with placements, and the rest is needed */
    Packing packing;
    cl_mem missing;
} StoreSpec;

/* The least `bytes` that will do. */
size_t store_least_bytes(const StoreSpec *spec);

Store *store_new(const StackKernels *kernels, const StoreSpec *spec, size_t bytes,
                 const char *folder);
void store_free(Store *store);

/* Returns where the store keeps the buffer that the next `count` frames belong in, which the caller
 * fills, or exchanges for a full one of the same size. The store retains `placements`. */
cl_mem *store_add(Store *store, int count, cl_mem placements, RtError *error);

/* For each of `columns` vectors from `first` on, that vector of all `frames` frames, as ushort16.
 */
typedef struct {
    cl_mem buffer;
    int first, columns, frames;
} Tile;

typedef bool TileVisitor(const Tile *tile, void *context, RtError *error);

/* Visits tiles that together hold all the samples. Call it once, after the last store_add. */
bool store_visit(Store *store, TileVisitor *visit, void *context, RtError *error);
