/* The arithmetic that cannot come straight from PoCL's library, whose names begin with _cl_. */
#include "checker/simulator/builtins/builtins.h"

#define POCL __attribute__((overloadable))

/* Functions with a second result, which goes to the kernel's memory. */
#define TWO_RESULTS(T, N, name, Second)                                                      \
    BUILTIN T##N builtin_##name(T##N x, __global Second##N *to)                              \
    {                                                                                        \
        Second##N second = 0;                                                                \
        for (int i = 0; i < WIDTH(N); i++)                                                   \
            ELEMENT(T, x, i) = name##_of_##T(ELEMENT(T, x, i), &ELEMENT(Second, second, i)); \
        sim_write((Address)to, &second, sizeof second, sizeof second);                       \
        return x;                                                                            \
    }

#define WITH_TWO_RESULTS(T, name, Second)                                 \
    POCL T _cl_##name(T, Second *);                                       \
    __attribute__((noinline)) static T name##_of_##T(T x, Second *second) \
    {                                                                     \
        return _cl_##name(x, second);                                     \
    }                                                                     \
    FOR_WIDTHS(TWO_RESULTS, T, name, Second)

#define REMQUO(T, N, ...)                                                                   \
    BUILTIN T##N builtin_remquo(T##N x, T##N y, __global int##N *to)                        \
    {                                                                                       \
        int##N quotient = 0;                                                                \
        for (int i = 0; i < WIDTH(N); i++)                                                  \
            ELEMENT(T, x, i) =                                                              \
                _cl_remquo(ELEMENT(T, x, i), ELEMENT(T, y, i), &ELEMENT(int, quotient, i)); \
        sim_write((Address)to, &quotient, sizeof quotient, sizeof quotient);                \
        return x;                                                                           \
    }

#define ALL_WITH_TWO_RESULTS(T)        \
    WITH_TWO_RESULTS(T, fract, T)      \
    WITH_TWO_RESULTS(T, modf, T)       \
    WITH_TWO_RESULTS(T, sincos, T)     \
    WITH_TWO_RESULTS(T, frexp, int)    \
    WITH_TWO_RESULTS(T, lgamma_r, int) \
    POCL T _cl_remquo(T, T, int *);    \
    FOR_WIDTHS(REMQUO, T)

ALL_WITH_TWO_RESULTS(float)
ALL_WITH_TWO_RESULTS(double)

/* Rounded once, so that a square is exact whichever PoCL the machine has. */
#define POWER(T, N, name, Exponent)                                                         \
    BUILTIN T##N builtin_##name(T##N x, Exponent##N y)                                      \
    {                                                                                       \
        for (int i = 0; i < WIDTH(N); i++)                                                  \
            ELEMENT(T, x, i) = name##_in_double(ELEMENT(T, x, i), ELEMENT(Exponent, y, i)); \
        return x;                                                                           \
    }

#define IN_DOUBLE(name, Exponent, function)                                     \
    __attribute__((noinline)) static float name##_in_double(double x, double y) \
    {                                                                           \
        return (float)function(x, y);                                           \
    }                                                                           \
    FOR_WIDTHS(POWER, float, name, Exponent)

/* The C library's is many times as fast as PoCL's, but lacks the special cases of powr. */
double libm_pow(double, double) __asm__("pow");
POCL double _cl_powr(double, double);
IN_DOUBLE(pow, float, libm_pow)
IN_DOUBLE(powr, float, _cl_powr)
IN_DOUBLE(pown, int, libm_pow)

/* A factor fits if shifting its top eight bits out, and back, leaves it as it was. */
#define FAST_INTEGERS(T, N, ...)                                     \
    BUILTIN T##N builtin_mul24(T##N x, T##N y)                       \
    {                                                                \
        const T##N lost = ((x << 8 >> 8) ^ x) | ((y << 8 >> 8) ^ y); \
        for (int i = 0; i < WIDTH(N); i++)                           \
            if (ELEMENT(const T, lost, i))                           \
                fault_of_24_bits();                                  \
        return x * y;                                                \
    }                                                                \
    BUILTIN T##N builtin_mad24(T##N x, T##N y, T##N z)               \
    {                                                                \
        return builtin_mul24(x, y) + z;                              \
    }

FOR_WIDTHS(FAST_INTEGERS, int)
FOR_WIDTHS(FAST_INTEGERS, uint)
