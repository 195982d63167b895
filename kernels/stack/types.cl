/* What the host and the kernels both need to know. This file is compiled as C and as OpenCL C.
 *
 * Every kernel works on vectors of LANES neighbouring samples. That fills a CPU's registers, and
 * costs a GPU nothing that matters: it is waiting for the decoder in any case. */
enum {
    LANES = 16,
    STRIP_ROWS = 16, /* a work-item that moves a frame handles LANES x STRIP_ROWS samples */
    TAPS = 6,        /* of the Lanczos filter that shifts by part of a pixel */
    ABSENT = 0xffff, /* stored where a shifted frame does not reach; sorts last */
    MAX_PATCH_SIDE = 32,
    SURFACE_SIDE = 8,   /* a patch is compared at SURFACE_SIDE x SURFACE_SIDE whole shifts... */
    SURFACE_CENTRE = 3, /* ...which start this far before the guess */
    PATTERN_PADDING = SURFACE_SIDE - 1,
};

/* The value of each is its size in bytes. */
enum { SAMPLE_U8 = 1, SAMPLE_U16 = 2, SAMPLE_FLOAT = 4 };

/* Where one plane lies in a buffer of frames. All in samples; `offset`, `pitch` and `frame_samples`
 * are multiples of LANES. */
typedef struct {
    int type;
    int width, height, pitch;
    int offset, frame_samples;
} Plane;

/* How one plane of one frame lies on the result. */
typedef struct {
    int dx, dy;                   /* result (x, y) comes from (x + dx, y + dy) and a fraction */
    int is_whole;                 /* the fraction is zero */
    int left, top, right, bottom; /* the part of the result that the frame covers */
    float across[TAPS], down[TAPS];

    /* If set, the matrix takes the result to the frame, and the sides above are the frame's own. */
    int is_warped;
    float matrix[3][3];
} Placement;

/* How moved frames are written: as ushort, a vector at a time. */
typedef struct {
    int first, vectors;                     /* the part of a frame that is wanted */
    int start, vector_stride, frame_stride; /* where that goes, in vectors */
    float gain, largest;
    float uncovered[4]; /* for each plane */
} Packing;

typedef struct {
    int log2_x, log2_y; /* chroma subsampling */
    float matrix[3][4]; /* R, G and B from (Y, Cb, Cr, 1) */
} Colour;

/* Where a patch is sought in a frame: its middle pixel, and the steps to that one's neighbours. */
typedef struct {
    int frame;
    float x, y; /* whole numbers */
    float across[2], down[2];
} Window;

typedef struct {
    float pull[2][SURFACE_SIDE][SURFACE_SIDE]; /* the correlation with each of two patterns */
    float slope; /* of the frame under the patch, as a root mean square; -1 if it is out of sight */
} Surface;
