/* vloadN and vstoreN, and the forms that keep floats in memory as halves. Each is one access. */
#include "checker/simulator/builtins/builtins.h"

#define LOAD_AND_STORE(T, N, ...)                                                \
    BUILTIN T##N builtin_vload##N(size_t index, const __global T *from)          \
    {                                                                            \
        T##N value = 0;                                                          \
        sim_read(&value, (Address)(from + index * N), N * sizeof(T), sizeof(T)); \
        return value;                                                            \
    }                                                                            \
    BUILTIN void builtin_vstore##N(T##N value, size_t index, __global T *to)     \
    {                                                                            \
        sim_write((Address)(to + index * N), &value, N * sizeof(T), sizeof(T));  \
    }

FOR_TYPES(FOR_VECTORS, LOAD_AND_STORE)

/* Where a vector of halves lies. The aligned forms give a vector of three the room of four. */
typedef struct {
    Address address;
    size_t width, alignment;
} Halves;

static Halves halves_at(const __global half *base, size_t index, size_t width, bool is_aligned)
{
    const size_t stride = (is_aligned && width == 3 ? 4 : width) * sizeof(ushort);
    return (Halves){(Address)base + index * stride, width, is_aligned ? stride : sizeof(ushort)};
}

__attribute__((noinline)) static void load_halves(float *values, Halves from)
{
    ushort bits[16];
    sim_read(bits, from.address, from.width * sizeof *bits, from.alignment);
    for (size_t i = 0; i < from.width; i++)
        values[i] = half_to_float(bits[i]);
}

#define LOAD_HALVES(T, N, name, is_aligned)                                     \
    BUILTIN T##N builtin_##name##N(size_t index, const __global half *from)     \
    {                                                                           \
        T##N value = 0;                                                         \
        load_halves((T *)&value, halves_at(from, index, WIDTH(N), is_aligned)); \
        return value;                                                           \
    }

FOR_WIDTHS(LOAD_HALVES, float, vload_half, false)
FOR_WIDTHS(LOAD_HALVES, float, vloada_half, true)

#define STORE_HALVES(T, N, name, rounding, is_aligned)                                    \
    BUILTIN void builtin_##name##N##rounding(T##N value, size_t index, __global half *to) \
    {                                                                                     \
        store_##T##rounding((T *)&value, halves_at(to, index, WIDTH(N), is_aligned));     \
    }

#define STORE_ROUNDED(T, rounding)                                                        \
    unsigned short half_from_##T##rounding(T);                                            \
    __attribute__((noinline)) static void store_##T##rounding(const T *values, Halves to) \
    {                                                                                     \
        ushort bits[16];                                                                  \
        for (size_t i = 0; i < to.width; i++)                                             \
            bits[i] = half_from_##T##rounding(values[i]);                                 \
        sim_write(to.address, bits, to.width * sizeof *bits, to.alignment);               \
    }                                                                                     \
    FOR_WIDTHS(STORE_HALVES, T, vstore_half, rounding, false)                             \
    FOR_WIDTHS(STORE_HALVES, T, vstorea_half, rounding, true)

FOR_ROUNDINGS(STORE_ROUNDED, float)
FOR_ROUNDINGS(STORE_ROUNDED, double)
