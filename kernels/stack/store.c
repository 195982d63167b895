#include "kernels/stack/store.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

enum {
    COLUMN_BYTES = LANES * SAMPLE_U16, /* of a tile, for each frame */
    CPU_TILE_BYTES = 8 << 20,          /* stays in the cache */
    LARGE_TILE_BYTES = 256 << 20,      /* fills a GPU, and makes reads from the file long */
    ENOUGH_TILES = 128,                /* beyond this, launches cost more than the cache saves */
    TILE_SHARE = 4,                    /* a tile may take 1 / TILE_SHARE of memory beside chunks */
};

/* A chunk, or without a buffer a run. */
typedef struct {
    cl_mem buffer, placements;
    off_t offset;
    int frames;
} Piece;

struct Store {
    const StackKernels *kernels;
    StoreSpec spec;
    int type; /* of runs */
    int vectors, frames;
    size_t bytes;
    GArray *chunks, *runs; /* of Piece */
    guint used_chunks, most_chunks;
    char *folder;
    FILE *file;
    cl_mem staging;
};

static size_t chunk_bytes(const StoreSpec *spec)
{
    const size_t placements = spec->moves ? spec->layout.count * sizeof(Placement) : 0;
    return ((size_t)spec->layout.samples * spec->layout.type + placements) * spec->batch_frames;
}

size_t store_least_bytes(const StoreSpec *spec)
{
    return 2 * chunk_bytes(spec);
}

static void clear_piece(void *piece)
{
    device_release(&((Piece *)piece)->buffer);
    device_release(&((Piece *)piece)->placements);
}

Store *store_new(const StackKernels *kernels, const StoreSpec *spec, size_t bytes,
                 const char *folder)
{
    Store *store = g_new0(Store, 1);
    store->kernels = kernels;
    store->spec = *spec;
    store->type = spec->moves ? SAMPLE_U16 : spec->layout.type;
    store->vectors = spec->layout.samples / LANES;
    store->bytes = MIN(bytes, kernels->device->memory_bytes / 2);
    const size_t tile_bytes = MIN(store->bytes / TILE_SHARE, LARGE_TILE_BYTES);
    store->most_chunks = MAX(1, (store->bytes - tile_bytes) / chunk_bytes(spec));
    store->chunks = g_array_new(false, true, sizeof(Piece));
    g_array_set_clear_func(store->chunks, clear_piece);
    store->runs = g_array_new(false, true, sizeof(Piece));
    store->folder = g_strdup(folder);
    return store;
}

void store_free(Store *store)
{
    if (!store)
        return;
    g_array_unref(store->chunks);
    g_array_unref(store->runs);
    device_release(&store->staging);
    g_clear_pointer(&store->file, fclose);
    g_free(store->folder);
    g_free(store);
}

static bool file_failed(const Store *store, RtError *error)
{
    return rt_fail(error, "cannot keep the samples that do not fit in memory in %s: %s",
                   store->folder, g_strerror(errno));
}

/* The file loses its name at once, so nothing is left behind however the process ends. */
static bool open_file(Store *store, RtError *error)
{
    g_autofree char *path = g_build_filename(store->folder, ".samples-XXXXXX", NULL);
    const int descriptor = g_mkstemp(path);
    if (descriptor < 0 || g_unlink(path) != 0 || !(store->file = fdopen(descriptor, "w+b")))
        return file_failed(store, error);
    return true;
}

/* Copies a piece into `tile`, of type `type`, from frame *filled on. */
static bool gather(const Store *store, cl_mem piece, int first, cl_int2 strides, int count,
                   const Tile *tile, int type, int *filled, RtError *error)
{
    const int first_frame = *filled;
    *filled += count;
    return device_launch(store->kernels, KERNEL_GATHER, (Items){.x = tile->columns},
                         RT_ARGS(RT_ARG(piece), RT_ARG(store->type), RT_ARG(first), RT_ARG(strides),
                                 RT_ARG(count), RT_ARG(tile->columns), RT_ARG(tile->buffer),
                                 RT_ARG(type), RT_ARG(tile->frames), RT_ARG(first_frame)),
                         error);
}

static bool gather_chunk(const Store *store, const Piece *chunk, const Tile *tile, int type,
                         int *filled, RtError *error)
{
    if (!store->spec.moves)
        return gather(store, chunk->buffer, tile->first, (cl_int2){{1, store->vectors}},
                      chunk->frames, tile, type, filled, error);
    const PlacedBatch placed = {
        {chunk->buffer, store->spec.layout, chunk->frames}, chunk->placements, store->spec.missing};
    Packing packing = store->spec.packing;
    packing.first = tile->first;
    packing.vectors = tile->columns;
    packing.start = *filled;
    packing.vector_stride = tile->frames;
    packing.frame_stride = 1;
    *filled += chunk->frames;
    return placed_pack(store->kernels, &placed, &packing, tile->buffer, error);
}

static bool read_run(const Store *store, const Piece *run, const Tile *tile, RtError *error)
{
    const size_t column_bytes = (size_t)run->frames * LANES * store->type;
    void *staged = device_map(store->kernels, store->staging, CL_MAP_WRITE_INVALIDATE_REGION,
                              tile->columns * column_bytes, error);
    if (!staged)
        return false;
    const off_t offset = run->offset + (off_t)(tile->first * column_bytes);
    const bool ok = (fseeko(store->file, offset, SEEK_SET) == 0 &&
                     fread(staged, tile->columns * column_bytes, 1, store->file) == 1) ||
                    file_failed(store, error);
    return device_unmap(store->kernels, store->staging, staged, error) && ok;
}

static bool fill_tile(const Store *store, const Tile *tile, int type, bool from_runs,
                      RtError *error)
{
    bool ok = true;
    int filled = 0;
    for (guint i = 0; ok && i < store->used_chunks; i++)
        ok = gather_chunk(store, &g_array_index(store->chunks, Piece, i), tile, type, &filled,
                          error);
    for (guint i = 0; ok && from_runs && i < store->runs->len; i++) {
        const Piece *run = &g_array_index(store->runs, Piece, i);
        ok = read_run(store, run, tile, error) &&
             gather(store, store->staging, 0, (cl_int2){{run->frames, 1}}, run->frames, tile, type,
                    &filled, error);
    }
    return ok;
}

/* How many columns of `frames` frames make a tile of about `bytes`. */
static int tile_columns(const Store *store, size_t bytes, int frames)
{
    bytes = MIN(bytes, store->kernels->device->max_buffer_bytes / 2);
    return (int)CLAMP(bytes / ((size_t)MAX(frames, 1) * COLUMN_BYTES), 1, (size_t)store->vectors);
}

static int chunk_tile_columns(const Store *store, int frames)
{
    const size_t all_bytes = (size_t)store->vectors * frames * COLUMN_BYTES;
    const size_t best_bytes = store->kernels->device->is_cpu
                                  ? MAX(all_bytes / ENOUGH_TILES, CPU_TILE_BYTES)
                                  : LARGE_TILE_BYTES;
    const int most = tile_columns(store, MIN(LARGE_TILE_BYTES, store->bytes / TILE_SHARE), frames);
    /* Frames are moved a strip at a time, so a tile should be whole rows of strips. */
    const int unit =
        store->spec.moves ? store->spec.layout.planes[0].pitch / LANES * STRIP_ROWS : 1;
    const int units = MIN(tile_columns(store, best_bytes, frames), most) / unit;
    return MIN(MAX(units, 1) * unit, most);
}

/* A tile ends with its plane, so that the next starts on a strip. */
static int columns_left_in_plane(const Store *store, int first)
{
    const Layout *layout = &store->spec.layout;
    for (int i = 1; i < layout->count; i++)
        if (layout->planes[i].offset / LANES > first)
            return layout->planes[i].offset / LANES - first;
    return store->vectors - first;
}

static bool visit_tiles(Store *store, Tile tile, int type, bool from_runs, TileVisitor *visit,
                        void *context, RtError *error)
{
    const size_t bytes = (size_t)tile.columns * tile.frames * LANES * type;
    bool ok = device_buffer(store->kernels, bytes, &tile.buffer, error);
    for (const int most = tile.columns; ok && tile.first < store->vectors;
         tile.first += tile.columns) {
        tile.columns = MIN(most, columns_left_in_plane(store, tile.first));
        ok = fill_tile(store, &tile, type, from_runs, error) && visit(&tile, context, error);
    }
    device_release(&tile.buffer);
    return ok;
}

static bool write_tile(const Tile *tile, void *context, RtError *error)
{
    const Store *store = context;
    const size_t bytes = (size_t)tile->columns * tile->frames * LANES * store->type;
    void *samples = device_map(store->kernels, tile->buffer, CL_MAP_READ, bytes, error);
    if (!samples)
        return false;
    const bool ok = (fwrite(samples, bytes, 1, store->file) == 1 && fflush(store->file) == 0) ||
                    file_failed(store, error);
    return device_unmap(store->kernels, tile->buffer, samples, error) && ok;
}

/* Merges the chunks into a new run, and empties them. */
static bool spill(Store *store, RtError *error)
{
    if (!store->file && !open_file(store, error))
        return false;
    Piece run = {.offset = ftello(store->file)};
    for (guint i = 0; i < store->used_chunks; i++)
        run.frames += g_array_index(store->chunks, Piece, i).frames;
    g_array_append_val(store->runs, run);
    const Tile tile = {.columns = chunk_tile_columns(store, run.frames), .frames = run.frames};
    const bool ok = visit_tiles(store, tile, store->type, false, write_tile, store, error);
    store->used_chunks = 0;
    return ok;
}

cl_mem *store_add(Store *store, int count, cl_mem placements, RtError *error)
{
    store->frames += count;
    const size_t most_frames = MIN(STACK_MAX_RANKED_FRAMES, store->bytes / COLUMN_BYTES / 2);
    if ((size_t)store->frames > most_frames) {
        rt_fail(error, "at most %zu frames can be ranked in this much memory", most_frames);
        return NULL;
    }
    if (store->used_chunks == store->most_chunks && !spill(store, error))
        return NULL;
    if (store->used_chunks == store->chunks->len)
        g_array_set_size(store->chunks, store->chunks->len + 1);
    Piece *chunk = &g_array_index(store->chunks, Piece, store->used_chunks++);
    chunk->frames = count;
    device_release(&chunk->placements);
    if ((chunk->placements = placements))
        clRetainMemObject(placements);
    const Layout *layout = &store->spec.layout;
    const size_t bytes = (size_t)layout->samples * layout->type * store->spec.batch_frames;
    return chunk->buffer || device_bulk(store->kernels, bytes, &chunk->buffer, error)
               ? &chunk->buffer
               : NULL;
}

bool store_visit(Store *store, TileVisitor *visit, void *context, RtError *error)
{
    Tile tile = {.columns = chunk_tile_columns(store, store->frames), .frames = store->frames};
    if (store->file) {
        /* With the chunks gone, their memory holds larger tiles. The first run is the longest. */
        if (!spill(store, error))
            return false;
        g_array_set_size(store->chunks, 0);
        tile.columns = tile_columns(store, MIN(store->bytes / 2, LARGE_TILE_BYTES), store->frames);
        const size_t run_frames = g_array_index(store->runs, Piece, 0).frames;
        if (!device_shared(store->kernels, tile.columns * run_frames * LANES * store->type,
                           &store->staging, error))
            return false;
    }
    return visit_tiles(store, tile, SAMPLE_U16, true, visit, context, error);
}
