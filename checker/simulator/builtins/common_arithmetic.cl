/* The arithmetic that kernels use most, taken from PoCL's library once. A program that calls any
 * other must wait for that library to be read, which doubles the time of its build. */
#include "checker/simulator/builtins/builtins.h"

/* From here on, each function's name stands for what this release of PoCL calls it. */
#include <_builtin_renames.h>

#define POCL __attribute__((overloadable))
#define FORWARD(Result, builtin, name, parameters, arguments) \
    POCL Result name parameters;                              \
    BUILTIN Result builtin parameters                         \
    {                                                         \
        return name arguments;                                \
    }
#define UNARY(Result, name, T) FORWARD(Result, builtin_##name, name, (T x), (x))
#define BINARY(Result, name, T) FORWARD(Result, builtin_##name, name, (T x, T y), (x, y))
#define TERNARY(name, T) FORWARD(T, builtin_##name, name, (T x, T y, T z), (x, y, z))

#define ORDERED(T) BINARY(T, min, T) BINARY(T, max, T) TERNARY(clamp, T)
ORDERED(int)
ORDERED(uint)
ORDERED(long)
ORDERED(ulong)
ORDERED(int2)
FORWARD(int2, builtin_clamp, clamp, (int2 x, int least, int most), (x, least, most))
UNARY(uint, abs, int)
UNARY(uint, popcount, uint)

#define REAL(T, Scalar)    \
    ORDERED(T)             \
    UNARY(T, fabs, T)      \
    UNARY(T, floor, T)     \
    UNARY(T, sqrt, T)      \
    UNARY(T, rsqrt, T)     \
    BINARY(T, fmin, T)     \
    BINARY(T, fmax, T)     \
    BINARY(Scalar, dot, T) \
    TERNARY(fma, T)        \
    TERNARY(mix, T)
REAL(float, float)
REAL(float2, float)
REAL(float3, float)
REAL(float4, float)
REAL(double, double)

UNARY(float, ceil, float)
UNARY(float, rint, float)
UNARY(float, round, float)
UNARY(float, exp, float)
UNARY(float, log, float)
UNARY(float, sin, float)
UNARY(float, cos, float)
UNARY(float, native_sqrt, float)
UNARY(float, native_rsqrt, float)
UNARY(int, isnan, float)
UNARY(int, isinf, float)
UNARY(int, isfinite, float)
UNARY(uchar, convert_uchar_sat, int)
UNARY(uchar, convert_uchar_sat, float)
UNARY(uchar, convert_uchar_sat_rte, float)
UNARY(int2, convert_int2, float2)
UNARY(float2, convert_float2, int2)
UNARY(float4, convert_float4, uchar4)

POCL float vload_half(size_t, const half *);

float half_to_float(unsigned short bits)
{
    return vload_half(0, (const half *)&bits);
}

#define TO_HALF(T, rounding)                            \
    POCL void vstore_half##rounding(T, size_t, half *); \
    unsigned short half_from_##T##rounding(T value)     \
    {                                                   \
        ushort bits;                                    \
        vstore_half##rounding(value, 0, (half *)&bits); \
        return bits;                                    \
    }
FOR_ROUNDINGS(TO_HALF, float)
FOR_ROUNDINGS(TO_HALF, double)
