/* What the built-in functions share. Those that are overloaded are in OpenCL C, so that their names
 * and their calling conventions are the ones that a kernel expects; the rest, and the logic, are C.
 *
 * A kernel's call of NAME comes to builtin_NAME. A pointer parameter is written as __global and
 * stands for every address space; it is only ever handed to the simulator. */
#pragma once

#ifdef __OPENCL_C_VERSION__

#define BUILTIN __attribute__((overloadable, visibility("default")))
typedef ulong Address;
typedef ulong uint64_t;

/* From primitives.h, which is C. */
void sim_read(void *to, Address from, size_t size, size_t alignment);
void sim_write(Address to, const void *from, size_t size, size_t alignment);

/* MACRO(T, N, ...), where T##N is the type. */
#define FOR_VECTORS(MACRO, T, ...) \
    MACRO(T, 2, __VA_ARGS__)       \
    MACRO(T, 3, __VA_ARGS__)       \
    MACRO(T, 4, __VA_ARGS__)       \
    MACRO(T, 8, __VA_ARGS__)       \
    MACRO(T, 16, __VA_ARGS__)
#define FOR_WIDTHS(MACRO, T, ...) MACRO(T, , __VA_ARGS__) FOR_VECTORS(MACRO, T, __VA_ARGS__)
/* EACH(MACRO, T) for every scalar type, where EACH is one of the two above. */
#define FOR_TYPES(EACH, MACRO) \
    EACH(MACRO, char)          \
    EACH(MACRO, uchar)         \
    EACH(MACRO, short)         \
    EACH(MACRO, ushort)        \
    EACH(MACRO, int)           \
    EACH(MACRO, uint)          \
    EACH(MACRO, long)          \
    EACH(MACRO, ulong)         \
    EACH(MACRO, float)         \
    EACH(MACRO, double)
#define FOR_ROUNDINGS(MACRO, T) \
    MACRO(T, ) MACRO(T, _rte) MACRO(T, _rtz) MACRO(T, _rtp) MACRO(T, _rtn)

/* These two treat a scalar as a vector of one. */
#define WIDTH(N) (N + 0 ? N + 0 : 1)
#define ELEMENT(T, vector, i) (((T *)&(vector))[i])

#else

#include "checker/simulator/primitives.h"

/* Only kernels call these, so no header declares them. */
#define BUILTIN(declaration) \
    SIM_EXPORT declaration;  \
    declaration

#endif

/* work_items.c */
size_t place_in_group(size_t x, size_t y, size_t z);
__attribute__((visibility("default"))) unsigned builtin_get_sub_group_local_id(void);
__attribute__((visibility("default"))) unsigned builtin_get_sub_group_size(void);

/* common_arithmetic.cl */
float half_to_float(unsigned short bits);
unsigned short half_from_float(float value);

/* faults.c */
void fault_of_24_bits(void);
