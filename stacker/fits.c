/* Reads the pictures of a FITS file with CFITSIO, at the levels that the camera gave them. */
#include "stacker/source.h"

#include <fitsio.h>
#include <libavutil/imgutils.h>
#include <math.h>
#include <sys/stat.h>

/* Floats run from 0 to 1, with some overshoot, unless one is above MOST_OVERSHOOT: then they are a
 * camera's counts. Integers are counts too, unless they are so large as to fill 32 bits. */
enum { MOST_OVERSHOOT = 10, MOST_COUNTS = 1 << 24 };
enum { CLIPPED_SHARE = 100, MOST_COMPRESSION = 1 << 10 };

/* Not every build of CFITSIO can be used by two threads at once. */
G_LOCK_DEFINE_STATIC(cfitsio);

/* What a header says. The third axis holds red, green and blue, or else frames. */
typedef struct {
    int type;
    long width, height, planes;
    char name[FLEN_VALUE];
    bool is_top_down;
    Mosaic mosaic;
} Image;

typedef struct {
    Source source;
    fitsfile *file;
    int status; /* CFITSIO's: once it is set, no call does anything */
    off_t file_bytes;
    StorageOrder usual;
    Image image;
    int next_unit;
    long next_plane;
    bool has_ended;
} Fits;

/* The text is empty if the keyword is missing. */
static void read_text(const Fits *fits, const char *keyword, char text[FLEN_VALUE])
{
    int status = 0;
    if (fits_read_key(fits->file, TSTRING, keyword, text, NULL, &status) != 0)
        text[0] = '\0';
    g_strstrip(text);
}

static int read_parity(const Fits *fits, const char *keyword)
{
    int status = 0, value = 0;
    fits_read_key(fits->file, TINT, keyword, &value, NULL, &status);
    return value & 1;
}

/* As in Siril, BAYERPAT starts at the first stored row, unless ROWORDER says that to be the bottom
 * one. */
static void read_arrangement(const Fits *fits, Image *image)
{
    char order[FLEN_VALUE], pattern[FLEN_VALUE];
    read_text(fits, "ROWORDER", order);
    read_text(fits, "BAYERPAT", pattern);
    const bool is_bottom_up = g_ascii_strcasecmp(order, "BOTTOM-UP") == 0;
    image->is_top_down =
        g_ascii_strcasecmp(order, "TOP-DOWN") == 0 || (!is_bottom_up && fits->usual.is_top_down);
    const int across = read_parity(fits, "XBAYROFF");
    const int down = read_parity(fits, "YBAYROFF") ^ (is_bottom_up && image->height % 2 == 0);
    const Mosaic stated = mosaic_from_name(pattern);
    if (stated && image->planes != 3)
        image->mosaic = MOSAIC_RGGB + ((stated - MOSAIC_RGGB) ^ across ^ down << 1);
}

/* Returns false if the current unit of the file is not a picture. */
static bool read_header(Fits *fits, Image *image)
{
    int axes = 0;
    long sizes[3] = {0, 0, 1};
    fits_get_img_param(fits->file, G_N_ELEMENTS(sizes), &image->type, &axes, sizes, &fits->status);
    if (fits->status || axes < 2 || sizes[0] < 1 || sizes[1] < 1 || sizes[2] < 1)
        return false;
    image->width = sizes[0];
    image->height = sizes[1];
    image->planes = sizes[2];
    read_text(fits, "EXTNAME", image->name);
    read_arrangement(fits, image);
    return true;
}

/* A sequence is pictures of one size and name. The rest are masks, errors and previews. */
static bool continues(const Image *first, const Image *next)
{
    return next->width == first->width && next->height == first->height &&
           next->planes == first->planes && next->type == first->type &&
           g_str_equal(next->name, first->name);
}

static bool find_image(Fits *fits)
{
    for (int type; fits_movabs_hdu(fits->file, ++fits->next_unit, &type, &fits->status) == 0;) {
        Image image = {0};
        if (type == IMAGE_HDU && read_header(fits, &image) &&
            (!fits->image.planes || continues(&fits->image, &image))) {
            fits->image = image;
            fits->next_plane = 0;
            return true;
        }
    }
    return false;
}

static float white_level(int type, const float *values, size_t count)
{
    if (type == BYTE_IMG || type == SHORT_IMG)
        return type == BYTE_IMG ? UINT8_MAX : UINT16_MAX;
    float largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = isfinite(values[i]) ? MAX(largest, values[i]) : largest;
    if (type == FLOAT_IMG || type == DOUBLE_IMG)
        return largest > MOST_OVERSHOOT ? UINT16_MAX : 1;
    return largest > MOST_COUNTS ? (float)UINT32_MAX : UINT16_MAX;
}

/* Returns how many values lay outside the range. One that is not a number is black. `values` are
 * overwritten. */
static int quantise_row(float *values, float white, bool is_byte, uint8_t *row, int count)
{
    const float top = is_byte ? UINT8_MAX : UINT16_MAX, gain = top / white;
    int clipped = 0;
#pragma omp simd reduction(+ : clipped)
    for (int x = 0; x < count; x++) {
        const float level = values[x] * gain + 0.5F, lit = level > 0 ? level : 0;
        clipped += (level < 0) | (level > top + 1);
        values[x] = lit < top ? lit : top;
    }
    if (is_byte)
        for (int x = 0; x < count; x++)
            row[x] = (uint8_t)values[x];
    else
#pragma omp simd
        for (int x = 0; x < count; x++)
            ((uint16_t *)row)[x] = (uint16_t)(int)values[x];
    return clipped;
}

/* A header must not make the program ask for far more memory than the file could fill. */
static AVFrame *new_pixels(Fits *fits)
{
    const Image *image = &fits->image;
    const int squeeze = fits_is_compressed_image(fits->file, &fits->status) ? MOST_COMPRESSION : 1;
    if (MAX(image->width, image->height) > INT_MAX ||
        image->width * image->height / squeeze > fits->file_bytes)
        return NULL;
    AVFrame *pixels = av_frame_alloc();
    pixels->width = (int)image->width;
    pixels->height = (int)image->height;
    if (image->type == BYTE_IMG)
        pixels->format = image->planes == 3 ? AV_PIX_FMT_GBRP : AV_PIX_FMT_GRAY8;
    else
        pixels->format = image->planes == 3 ? AV_PIX_FMT_GBRP16 : AV_PIX_FMT_GRAY16;
    if (av_frame_get_buffer(pixels, 0) < 0)
        av_frame_free(&pixels);
    return pixels;
}

/* Returns the next frame's values, for the caller to free, or NULL with the status set. */
static float *read_values(Fits *fits, Frame *frame)
{
    const Image *image = &fits->image;
    if ((fits->next_plane == image->planes && !find_image(fits)) || fits->status)
        return NULL;
    const int channels = image->planes == 3 ? 3 : 1;
    const long area = (frame->pixels = new_pixels(fits)) ? image->width * image->height : 0;
    g_autofree float *values = g_try_new(float, (size_t)area *channels);
    if (!values)
        fits->status = READ_ERROR;
    else
        fits_read_img(fits->file, TFLOAT, 1 + fits->next_plane * area, area * channels, NULL,
                      values, NULL, &fits->status);
    fits->next_plane += channels;
    /* The end of the file is in order only between pictures. */
    if (fits->status == END_OF_FILE)
        fits->status = READ_ERROR;
    return fits->status ? NULL : g_steal_pointer(&values);
}

static void fill_frame(Frame *frame, const Image *image, float *values)
{
    static const int GBR_PLANES[] = {2, 0, 1};
    const AVFrame *pixels = frame->pixels;
    const int channels = image->planes == 3 ? 3 : 1;
    const size_t count = (size_t)pixels->width * pixels->height * channels;
    const float white = white_level(image->type, values, count);
    size_t clipped = 0;
    for (int channel = 0; channel < channels; channel++) {
        const int plane = channels == 3 ? GBR_PLANES[channel] : 0;
        for (ptrdiff_t y = 0; y < pixels->height; y++, values += pixels->width)
            clipped +=
                quantise_row(values, white, image->type == BYTE_IMG,
                             pixels->data[plane] + y * pixels->linesize[plane], pixels->width);
    }
    frame->is_clipped = clipped > count / CLIPPED_SHARE;
    frame->orientation.flip_y = !image->is_top_down;
    frame->order.is_top_down = image->is_top_down;
    frame->mosaic = image->mosaic;
}

static Frame *next_frame(Source *source)
{
    Fits *fits = (Fits *)source;
    if (fits->has_ended)
        return NULL;
    g_autoptr(Frame) frame = g_new0(Frame, 1);
    G_LOCK(cfitsio);
    g_autofree float *values = read_values(fits, frame);
    G_UNLOCK(cfitsio);
    if (!values) {
        fits->has_ended = true;
        return fits->status == END_OF_FILE && fits->image.planes ? NULL : source_lost_part();
    }
    fill_frame(frame, &fits->image, values);
    frame->progress = (double)fits->next_plane / (double)fits->image.planes;
    return g_steal_pointer(&frame);
}

static void close_fits(Source *source)
{
    Fits *fits = (Fits *)source;
    int status = 0;
    G_LOCK(cfitsio);
    if (fits->file)
        fits_close_file(fits->file, &status);
    G_UNLOCK(cfitsio);
    g_free(fits);
}

bool fits_recognises(const char *path)
{
    return source_starts_with(path, "SIMPLE  =");
}

Source *fits_source_open(const char *path, StorageOrder usual, RtError *error)
{
    Fits *fits = g_new0(Fits, 1);
    fits->source = (Source){next_frame, close_fits};
    fits->usual = usual;
    struct stat status;
    fits->file_bytes = stat(path, &status) == 0 ? status.st_size : 0;
    /* CFITSIO gives a meaning to a name that starts with ~ or a space. */
    g_autofree char *plain = g_strconcat(g_path_is_absolute(path) ? "" : "./", path, NULL);
    G_LOCK(cfitsio);
    const bool has_no_image =
        fits_open_diskfile(&fits->file, plain, READONLY, &fits->status) == 0 && !find_image(fits) &&
        fits->status == END_OF_FILE;
    G_UNLOCK(cfitsio);
    if (!has_no_image)
        return &fits->source;
    close_fits(&fits->source);
    rt_fail(error, "%s is a FITS file with no picture in it", path);
    return NULL;
}
