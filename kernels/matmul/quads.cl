/* Moves quads, four floats of one row, to and from row-major matrices of rows x cols. The floats of
 * a quad are `spread` columns apart.
 * Assumes: if VECTOR is 4, `spread` is 1, and `cols` and a quad's first column are multiples of 4.
 */

/* Arrays stay in registers only if every function that touches them is inlined. */
#define INLINE static inline __attribute__((always_inline))

/* The quads of a run of `width` columns. Without 16-byte loads they are interleaved, so that
 * neighbouring work-items still touch neighbouring floats. */
INLINE uint quad_spread(uint width)
{
    return VECTOR == 4 ? 1 : width / 4;
}

INLINE uint quad_column(uint quad)
{
    return VECTOR == 4 ? 4 * quad : quad;
}

/* A GPU moves 16 bytes with one instruction, but only if they are aligned. */
INLINE float4 load_whole_quad(__global const float *from, uint spread)
{
    return VECTOR == 4 ? *(__global const float4 *)from
                       : (float4)(from[0], from[spread], from[2 * spread], from[3 * spread]);
}

/* Whatever lies outside the matrix reads as zero. This one assumes nothing about `cols`. */
INLINE float4 gather_quad(__global const float *matrix, uint rows, uint cols, uint row, uint col,
                          uint spread)
{
    if (row >= rows || col >= cols)
        return 0.0f;
    __global const float *from = matrix + (size_t)row * cols + col;
    return (float4)(from[0], col + spread < cols ? from[spread] : 0.0f,
                    col + 2 * spread < cols ? from[2 * spread] : 0.0f,
                    col + 3 * spread < cols ? from[3 * spread] : 0.0f);
}

/* The same, with one load if VECTOR allows. */
INLINE float4 load_quad(__global const float *matrix, uint rows, uint cols, uint row, uint col,
                        uint spread)
{
    if (VECTOR == 1)
        return gather_quad(matrix, rows, cols, row, col, spread);
    return row < rows && col < cols ? load_whole_quad(matrix + (size_t)row * cols + col, 1) : 0.0f;
}

/* Whatever lies outside the matrix is dropped. */
INLINE void store_quad(float4 quad, __global float *matrix, uint rows, uint cols, uint row,
                       uint col, uint spread)
{
    if (row >= rows || col >= cols)
        return;
    __global float *to = matrix + (size_t)row * cols + col;
    if (VECTOR == 4) {
        *(__global float4 *)to = quad;
        return;
    }
    to[0] = quad.x;
    if (col + spread < cols)
        to[spread] = quad.y;
    if (col + 2 * spread < cols)
        to[2 * spread] = quad.z;
    if (col + 3 * spread < cols)
        to[3 * spread] = quad.w;
}

/* Dimension 1 counts slices of k, `slice_k` long. Returns this group's (first, end) steps. */
INLINE uint2 slice_span(uint k, uint slice_k)
{
    const uint first = get_group_id(1) * slice_k;
    return (uint2)(first, min(first + slice_k, k));
}

/* Numbers the groups of all slices. */
INLINE size_t group_index(void)
{
    return get_group_id(1) * get_num_groups(0) + get_group_id(0);
}

/* The top left corner of this group's tile of c, as (column, row). Groups sweep across c in bands
 * of BAND rows of tiles, so that those which run together share their inputs in the L2 cache. */
#define BAND 8
INLINE uint2 tile_corner(uint m, uint n)
{
    const uint tiles_m = (m + TILE_M - 1) / TILE_M;
    const uint per_band = BAND * ((n + TILE_N - 1) / TILE_N);
    const uint band_top = (uint)get_group_id(0) / per_band * BAND;
    const uint place = (uint)get_group_id(0) % per_band;
    const uint height = min((uint)BAND, tiles_m - band_top);
    return (uint2)(place / height * TILE_N, (band_top + place % height) * TILE_M);
}
