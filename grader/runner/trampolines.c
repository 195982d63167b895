/* Where the linker sends a student's calls of OpenCL. */
#include "checker/dispatch/dispatch.h"

#include "checker/api/strict_driver.h"
#include "checker/profile/recording.h"

#include <stdlib.h>

static const cl_icd_dispatch *chosen = &strict_dispatch;

/* Under the profiler they go through it to the real driver. This is settled before any student's
 * code is loaded. */
__attribute__((constructor)) static void choose_table(void)
{
    static cl_icd_dispatch preloaded;
    if (!getenv(RECORDING_VARIABLE))
        return;
    dispatch_fill(&preloaded, RTLD_DEFAULT);
    chosen = &preloaded;
    /* It names the profiler by this program's folder, so a driver's linker would not find it. */
    unsetenv("LD_PRELOAD");
}

static const cl_icd_dispatch *dispatch_table(void)
{
    return chosen;
}

DEFINE_TRAMPOLINES(__wrap_)
