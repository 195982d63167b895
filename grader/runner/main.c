/* Linked twice: plain, and with AddressSanitizer, which must be part of the program itself. */
#include "grader/runner/runner.h"

void __asan_on_error(void);
const char *__asan_default_options(void);

void __asan_on_error(void)
{
    clbook_runner_memory_error();
}

/* The runner counts leaks and catches signals. NVIDIA's driver needs the shadow gap.
 * A huge malloc fails, however much memory the machine has, so that verdicts agree. */
const char *__asan_default_options(void)
{
    return "detect_leaks=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:"
           "symbolize=0:malloc_context_size=0:quarantine_size_mb=32:allocator_may_return_null=1:"
           "detect_stack_use_after_return=1:protect_shadow_gap=0:alloc_dealloc_mismatch=0:"
           "max_allocation_size_mb=512:"
           "new_delete_type_mismatch=0:detect_odr_violation=0:detect_container_overflow=0";
}

int main(int argc, char **argv)
{
    return clbook_runner_main(argc, argv);
}
