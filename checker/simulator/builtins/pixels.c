#include "checker/simulator/builtins/pixels.h"

#include <glib.h>
#include <math.h>
#include <string.h>

typedef struct {
    cl_channel_type type;
    ChannelKind kind;
    size_t size;
    double least, most; /* of the integer that is stored; zeros for a float or a half */
} ChannelType;

static const ChannelType *channel_type(cl_image_format format)
{
    static const ChannelType types[] = {
        {CL_FLOAT, CHANNELS_FLOAT, 4, 0, 0},
        {CL_HALF_FLOAT, CHANNELS_FLOAT, 2, 0, 0},
        {CL_UNORM_INT8, CHANNELS_FLOAT, 1, 0, UINT8_MAX},
        {CL_UNORM_INT16, CHANNELS_FLOAT, 2, 0, UINT16_MAX},
        {CL_SNORM_INT8, CHANNELS_FLOAT, 1, INT8_MIN, INT8_MAX},
        {CL_SNORM_INT16, CHANNELS_FLOAT, 2, INT16_MIN, INT16_MAX},
        {CL_SIGNED_INT8, CHANNELS_SIGNED, 1, INT8_MIN, INT8_MAX},
        {CL_SIGNED_INT16, CHANNELS_SIGNED, 2, INT16_MIN, INT16_MAX},
        {CL_SIGNED_INT32, CHANNELS_SIGNED, 4, INT32_MIN, INT32_MAX},
        {CL_UNSIGNED_INT8, CHANNELS_UNSIGNED, 1, 0, UINT8_MAX},
        {CL_UNSIGNED_INT16, CHANNELS_UNSIGNED, 2, 0, UINT16_MAX},
        {CL_UNSIGNED_INT32, CHANNELS_UNSIGNED, 4, 0, UINT32_MAX},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (types[i].type == format.image_channel_data_type)
            return &types[i];
    return NULL;
}

/* One letter for each channel in memory. */
static const char *channel_order(cl_image_format format)
{
    static const struct {
        cl_channel_order order;
        const char *letters;
    } orders[] = {{CL_R, "r"},       {CL_RGBA, "rgba"},   {CL_BGRA, "bgra"},
                  {CL_ARGB, "argb"}, {CL_A, "a"},         {CL_RG, "rg"},
                  {CL_RA, "ra"},     {CL_INTENSITY, "i"}, {CL_LUMINANCE, "l"}};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i].order == format.image_channel_order)
            return orders[i].letters;
    return "";
}

size_t pixel_size(cl_image_format format)
{
    return channel_type(format) ? channel_type(format)->size * strlen(channel_order(format)) : 0;
}

/* Intensity fills the whole colour, and luminance all but alpha. */
static bool fills(char letter, size_t channel)
{
    return letter == "rgba"[channel] || letter == 'i' || (letter == 'l' && channel < 3);
}

typedef union {
    float real;
    uint16_t half;
    uint32_t bits; /* a narrower integer is its first bytes */
} Stored;

static double decode(const ChannelType *type, Stored stored)
{
    if (type->most == 0)
        return type->type == CL_FLOAT ? stored.real : half_to_float(stored.half);
    const double whole =
        stored.bits > type->most ? stored.bits + 2 * type->least : (double)stored.bits;
    return type->kind == CHANNELS_FLOAT ? fmax(whole / type->most, -1) : whole;
}

static Stored encode(const ChannelType *type, double value)
{
    if (type->type == CL_FLOAT)
        return (Stored){.real = (float)value};
    if (type->type == CL_HALF_FLOAT)
        return (Stored){.half = half_from_float((float)value)};
    if (type->kind == CHANNELS_FLOAT)
        value = isnan(value) ? 0 : rintf((float)(value * type->most));
    return (Stored){.bits = (uint32_t)(int64_t)CLAMP(value, type->least, type->most)};
}

ChannelKind pixel_kind(cl_image_format format)
{
    return channel_type(format)->kind;
}

Colour pixel_read(cl_image_format format, Address pixel)
{
    const ChannelType *type = channel_type(format);
    Colour colour = {{0, 0, 0, 1}};
    for (const char *letter = channel_order(format); *letter; letter++, pixel += type->size) {
        Stored stored = {.bits = 0};
        sim_read(&stored, pixel, type->size, 1);
        for (size_t i = 0; i < 4; i++)
            if (fills(*letter, i))
                colour.channels[i] = decode(type, stored);
    }
    return colour;
}

void pixel_pack(cl_image_format format, Colour colour, uint8_t *pixel)
{
    const ChannelType *type = channel_type(format);
    for (const char *letter = channel_order(format); *letter; letter++, pixel += type->size) {
        size_t channel = 0;
        while (!fills(*letter, channel))
            channel++;
        const Stored stored = encode(type, colour.channels[channel]);
        memcpy(pixel, &stored, type->size);
    }
}

void pixel_write(cl_image_format format, Address pixel, Colour colour)
{
    uint8_t packed[sizeof(cl_float4)];
    pixel_pack(format, colour, packed);
    const size_t size = channel_type(format)->size;
    for (size_t at = 0; at < pixel_size(format); at += size)
        sim_write(pixel + at, packed + at, size, 1);
}

Colour pixel_border(cl_image_format format)
{
    return (Colour){{0, 0, 0, strpbrk(channel_order(format), "ai") ? 0 : 1}};
}
