/* The runner's loop: open the device, then do one job after another until the judge hangs up. */
#include "grader/runner/runner.h"

#include "grader/runner/job/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void run_build_job(void)
{
    const Build *build = job_build(job.source, job.options);
    /* PoCL puts off making machine code until the first launch, or until it is asked for this. */
    if (build->status == CL_SUCCESS && !backend.simulator)
        clGetProgramInfo(build->program, CL_PROGRAM_BINARY_SIZES, sizeof(size_t), &(size_t){0},
                         NULL);
    reply.result = build->status;
    reply.log = g_strdup(build->log);
    reply.is_finished = true;
}

static void run_job(void)
{
    crash_arm(job.seconds);
    if (backend.simulator)
        backend.simulator->begin(&job.simulator);
    if (job.type == JOB_BUILD)
        run_build_job();
    else if (job.edits.count)
        run_edits_job();
    else if (job.type == JOB_KERNEL)
        run_kernel_job();
    else
        run_host_job();
    deadline_set(0);
    if (backend.simulator)
        reply.simulation = backend.simulator->summary();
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
    if (trouble)
        job_give_up("%s", trouble);
    job_send_reply();
    if (g_getenv(ABRIDGE_VARIABLE))
        backend.abridge = abridge_for_pocl;

    while (job_receive()) {
        run_job();
        job_send_reply();
    }
    /* Drivers take long to shut down, and some crash at it. */
    _exit(EXIT_SUCCESS);
}
