/* Faults that the functions in OpenCL C find. Its strings are not the C compiler's. */
#include "checker/simulator/builtins/builtins.h"
#include "common/kinds.h"

void fault_of_24_bits(void)
{
    sim_fault(KIND_UNDEFINED_BEHAVIOUR,
              "gives mul24 or mad24 a factor that needs more than 24 bits\nSome devices then drop "
              "the upper bits. Use the * operator.");
}
