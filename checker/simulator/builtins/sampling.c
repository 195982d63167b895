/* From coordinates to pixels, as section 8 of OpenCL 1.2's specification has it. */
#include "checker/simulator/builtins/pixels.h"
#include "common/kinds.h"

#include <glib.h>
#include <math.h>

/* The CLK_ flags of a sampler. */
enum {
    NORMALISED = 1,
    ADDRESSING = 0xe,
    ADDRESS_NONE = 0,
    ADDRESS_CLAMP_TO_EDGE = 2,
    ADDRESS_CLAMP = 4,
    ADDRESS_REPEAT = 6,
    ADDRESS_MIRRORED_REPEAT = 8,
    FILTER_LINEAR = 0x20,
};

/* The two pixels along one axis that a coordinate lies between. Either may be outside. */
typedef struct {
    int64_t index[2];
    float weight[2];
} Taps;

static unsigned axes_of(const Image *image)
{
    if (image->type == CL_MEM_OBJECT_IMAGE3D)
        return 3;
    return image->type == CL_MEM_OBJECT_IMAGE2D || image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? 2
                                                                                              : 1;
}

static int64_t size_along(const Image *image, unsigned axis)
{
    return (int64_t)(axis == 0 ? image->width : axis == 1 ? image->height : image->depth);
}

/* NaN gives the least. */
static int64_t floor_within(double value, int64_t least, int64_t most)
{
    return (int64_t)fmin(fmax(floor(value), (double)least), (double)most);
}

static Taps taps_at(double coordinate, int64_t size, uint64_t sampler)
{
    const uint64_t addressing = sampler & ADDRESSING;
    const bool is_linear = sampler & FILTER_LINEAR;
    if (sampler & NORMALISED) {
        float s = (float)coordinate;
        if (addressing == ADDRESS_REPEAT)
            s -= floorf(s);
        else if (addressing == ADDRESS_MIRRORED_REPEAT)
            s = fabsf(s - 2 * rintf(s / 2));
        coordinate = s * (float)size;
    }
    if (is_linear)
        coordinate = (float)coordinate - 0.5f;
    const float fraction = is_linear ? (float)(coordinate - floor(coordinate)) : 0;
    Taps taps = {.weight = {1 - fraction, fraction}};
    for (int i = 0; i < 2; i++) {
        const int64_t index = floor_within(coordinate, INT32_MIN, INT32_MAX) + i;
        if (addressing == ADDRESS_REPEAT)
            taps.index[i] = (index % size + size) % size;
        else if (addressing == ADDRESS_NONE || addressing == ADDRESS_CLAMP)
            taps.index[i] = index;
        else
            taps.index[i] = CLAMP(index, 0, size - 1);
    }
    return taps;
}

/* Returns 0 for a pixel outside the image. */
static Address pixel_at(const ImageAccess *access, const Image *image, const int64_t index[3])
{
    const size_t pitches[3] = {image->pixel_size, image->row_pitch, image->slice_pitch};
    const double layer = rint(access->coordinates[axes_of(image)]);
    Address pixel =
        access->image + floor_within(layer, 0, (int64_t)image->layers - 1) * image->slice_pitch;
    for (unsigned axis = 0; axis < axes_of(image); axis++) {
        if (index[axis] < 0 || index[axis] >= size_along(image, axis))
            return 0;
        pixel += index[axis] * pitches[axis];
    }
    return pixel;
}

static void report_outside(const Image *image, const int64_t index[3], const char *verb,
                           const char *advice)
{
    g_autoptr(GString) place = g_string_new(NULL), size = g_string_new(NULL);
    for (unsigned axis = 0; axis < axes_of(image); axis++) {
        g_string_append_printf(place, "%s%" G_GINT64_FORMAT, axis ? "," : "", index[axis]);
        g_string_append_printf(size, "%s%" G_GINT64_FORMAT, axis ? " by " : "",
                               size_along(image, axis));
    }
    g_autofree char *text = g_strdup_printf("%s pixel (%s) of an image of %s pixels\n%s", verb,
                                            place->str, size->str, advice);
    sim_fault(KIND_OUT_OF_BOUNDS, text);
}

static bool check_kind(const Image *image, ChannelKind kind, const char *verb)
{
    static const char *const contents[] = {"floats", "signed integers", "unsigned integers"};
    static const char *const suffixes[] = {"f", "i", "ui"};
    const ChannelKind held = pixel_kind(image->format);
    if (kind == held)
        return true;
    g_autofree char *text = g_strdup_printf(
        "%1$ss an image as %2$s, but it holds %3$s\n%1$s_image%4$s does not convert, and its "
        "result is then undefined. Use %1$s_image%5$s.",
        verb, held == CHANNELS_FLOAT ? "integers" : contents[kind], contents[held], suffixes[kind],
        suffixes[held]);
    sim_fault(KIND_UNDEFINED_BEHAVIOUR, text);
    return false;
}

/* Bit `axis` of `corner` chooses between the two taps on that axis. */
static void add_corner(const ImageAccess *access, const Image *image, uint64_t sampler,
                       const Taps *taps, unsigned corner, Colour *sum)
{
    int64_t index[3] = {0};
    double weight = 1;
    for (unsigned axis = 0; axis < axes_of(image); axis++) {
        index[axis] = taps[axis].index[corner >> axis & 1];
        weight *= taps[axis].weight[corner >> axis & 1];
    }
    const Address pixel = pixel_at(access, image, index);
    if (!pixel && weight > 0 && (sampler & ADDRESSING) == ADDRESS_NONE)
        report_outside(image, index, "reads",
                       "Only a sampler with an addressing mode, such as CLK_ADDRESS_CLAMP_TO_EDGE, "
                       "says what lies outside.");
    const Colour colour = pixel ? pixel_read(image->format, pixel) : pixel_border(image->format);
    for (size_t i = 0; i < 4; i++)
        sum->channels[i] = corner ? fma(weight, colour.channels[i], sum->channels[i])
                                  : weight * colour.channels[i];
}

void image_read(const ImageAccess *access, uint64_t sampler, Colour *colour)
{
    const Image *image = sim_image(access->image);
    *colour = (Colour){0};
    if (!check_kind(image, access->kind, "read"))
        return;
    Taps taps[3] = {0};
    for (unsigned axis = 0; axis < axes_of(image); axis++)
        taps[axis] = taps_at(access->coordinates[axis], size_along(image, axis), sampler);
    const unsigned corners = sampler & FILTER_LINEAR ? 1 << axes_of(image) : 1;
    for (unsigned corner = 0; corner < corners; corner++)
        add_corner(access, image, sampler, taps, corner, colour);
}

void image_write(const ImageAccess *access, const Colour *colour)
{
    const Image *image = sim_image(access->image);
    if (!check_kind(image, access->kind, "write"))
        return;
    int64_t index[3];
    for (unsigned axis = 0; axis < 3; axis++)
        index[axis] = (int64_t)access->coordinates[axis];
    const Address pixel = pixel_at(access, image, index);
    if (pixel)
        pixel_write(image->format, pixel, *colour);
    else
        report_outside(image, index, "writes",
                       "A launch usually has more work-items than there are pixels, because its "
                       "size is rounded up. A write needs a guard for each coordinate.");
}

int image_size(Address image, unsigned axis)
{
    return (int)size_along(sim_image(image), axis);
}

BUILTIN(int builtin_get_image_width(Address image))
{
    return image_size(image, 0);
}

BUILTIN(int builtin_get_image_height(Address image))
{
    return image_size(image, 1);
}

BUILTIN(int builtin_get_image_depth(Address image))
{
    return image_size(image, 2);
}

BUILTIN(size_t builtin_get_image_array_size(Address image))
{
    return sim_image(image)->layers;
}

/* The CLK_ names of formats have the values of the host's. */
BUILTIN(unsigned builtin_get_image_channel_data_type(Address image))
{
    return sim_image(image)->format.image_channel_data_type;
}

BUILTIN(unsigned builtin_get_image_channel_order(Address image))
{
    return sim_image(image)->format.image_channel_order;
}

/* Clang calls this for a sampler that is a constant of the program. */
BUILTIN(uint64_t builtin___translate_sampler_initializer(unsigned flags))
{
    return flags;
}
