/* The runner's loop: open the device, then do one job after another until the judge hangs up. */
#include "grader/runner/runner.h"

#include "checker/api/backend.h"
#include "grader/protocol/protocol.h"
#include "grader/runner/crash.h"
#include "grader/runner/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void run_build_job(void)
{
    const Build *build =
        backend_build(json_text(job.request, "source"), json_text(job.request, "options"));
    /* PoCL puts off making machine code until the first launch, or until it is asked for this. */
    if (build->status == CL_SUCCESS && !backend.simulator)
        clGetProgramInfo(build->program, CL_PROGRAM_BINARY_SIZES, sizeof(size_t), &(size_t){0},
                         NULL);
    json_object_set_new(job.reply, "result", json_integer(build->status));
    json_object_set_new(job.reply, "log", json_any_text(build->log));
}

static void run_job(void)
{
    const char *type = json_text(job.request, "type");
    crash_arm(json_decimal(job.request, "seconds"));
    if (backend.simulator)
        backend.simulator->begin(job.request);
    if (g_str_equal(type, "build"))
        run_build_job();
    else if (g_str_equal(type, "kernel"))
        run_kernel_job();
    else
        run_host_job();
    crash_disarm();
    if (backend.simulator)
        json_object_update_new(job.reply, backend.simulator->summary());
}

int clbook_runner_main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("This program is started by clbook.\n", stderr);
        return EXIT_FAILURE;
    }
    /* What was printed just before a crash is what a student most wants to see. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    g_autofree char *trouble =
        backend_open(argv[1], argv[2], g_ascii_strtoull(argv[3], NULL, 10), argv[4]);
    /* A first reply, to no request, says that the device is open. */
    job_begin(NULL);
    if (trouble)
        job_give_up("%s", trouble);
    job_send_reply();

    FILE *requests = fdopen(RUNNER_SOCKET, "r");
    json_t *request;
    while ((request = json_loadf(requests, JSON_DISABLE_EOF_CHECK, NULL))) {
        job_begin(request);
        run_job();
        job_send_reply();
    }
    /* Drivers take long to shut down, and some crash at it. */
    _exit(EXIT_SUCCESS);
}
