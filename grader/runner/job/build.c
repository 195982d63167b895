#include "grader/runner/job/job.h"

#include <string.h>

/* A printf from each of a million work-items takes a GPU longer than any time limit. Where the
 * output is dropped anyway, only its arguments are evaluated. */
static const char without_printf[] = "#pragma clang diagnostic ignored \"-Wunused-value\"\n"
                                     "#undef printf\n"
                                     "#define printf(...) ((__VA_ARGS__), 0)\n"
                                     "#line 1\n";

/* Compilers print "1 warning generated", which would pass for the student's output. And a cold
 * compiler's second or more is no measure of the student's code. */
static void on_compile(bool starts)
{
    job_silence(starts);
    deadline_pause(starts);
}

const Build *job_build(const char *source, const char *options)
{
    const bool on_device = !backend.simulator;
    const bool drops_printf = on_device && job.is_quiet && strstr(source, "printf");
    g_autofree char *text = g_strconcat(drops_printf ? without_printf : "", source, NULL);
    g_autoptr(GString) all_options = g_string_new(options);
    if (job.has_secret)
        g_string_append_printf(all_options, " -DSECRET=%d", job.secret);
    if (on_device && job.is_unoptimised)
        g_string_append(all_options, " -cl-opt-disable");
    /* NVIDIA's compiler keeps this option for all later builds in the process. */
    reply.is_last |= on_device && strstr(options, "-Werror");
    backend.on_compile = on_compile;
    return backend_build(text, all_options->str);
}
