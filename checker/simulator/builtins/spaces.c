/* Which address space a generic pointer of OpenCL C 2.0 is in. */
#include "checker/simulator/builtins/builtins.h"

BUILTIN(unsigned builtin_get_fence(Address pointer))
{
    return sim_fence_of(pointer);
}

BUILTIN(Address builtin___to_global(Address pointer))
{
    return sim_fence_of(pointer) == FENCE_GLOBAL ? pointer : 0;
}

BUILTIN(Address builtin___to_local(Address pointer))
{
    return sim_fence_of(pointer) == FENCE_LOCAL ? pointer : 0;
}

BUILTIN(Address builtin___to_private(Address pointer))
{
    return sim_fence_of(pointer) == 0 ? pointer : 0;
}
