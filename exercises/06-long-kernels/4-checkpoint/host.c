/* Does the job of exercise 6.1 in slices of `slice` samples, and saves a checkpoint at `path`
 * after each. The program may be killed at any moment, and run again with any `slice`.
 * - The result is then exactly that of an unbroken run.
 * - Only one slice is done twice: the one that was running, or being saved.
 * - A checkpoint that is incomplete, or is for other sensors, is ignored.
 * - If a checkpoint cannot be saved, the last one is kept and the job goes on.
 * You may make other files, if their names start with `path`. Releases all that it made, and
 * returns CL_SUCCESS or the first error. */
#include "lamp.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

/* All that a later run needs. */
typedef struct {
    uint64_t job; /* tells one job from another */
    cl_uint done; /* samples */
    float *light; /* their n sums */
    size_t n;
} Progress;

/* A hash, FNV-1a, of all that decides the result. */
static uint64_t fingerprint(const float *sensors, size_t n, cl_uint samples)
{
    const uint64_t prime = 0x100000001b3;
    const unsigned char *bytes = (const unsigned char *)sensors;
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < n * sizeof(float); i++)
        hash = (hash ^ bytes[i]) * prime;
    return (hash ^ samples) * prime;
}

static void save(const char *path, const Progress *progress)
{
    /* TODO: Write the checkpoint, so that a kill at any moment leaves a whole one at `path`. */
}

static void load(const char *path, Progress *progress)
{
    /* TODO: If `path` holds a whole checkpoint of this job, take `done` and `light` from it.
     * Otherwise change nothing. */
}

cl_int integrate(cl_device_id device, const char *source, const float *sensors, float *light,
                 size_t n, cl_uint samples, cl_uint slice, const char *path)
{
    Progress progress = {fingerprint(sensors, n, samples), 0, light, n};
    load(path, &progress);

    lamp_job job;
    cl_int error = lamp_open(&job, device, source, sensors, light, n);
    while (error == CL_SUCCESS && progress.done < samples) {
        const cl_uint count = lamp_slice_at(progress.done, slice, samples);
        error = lamp_launch(&job, progress.done, count);
        if (error == CL_SUCCESS)
            error = lamp_read(&job, light);
        if (error == CL_SUCCESS) {
            progress.done += count;
            save(path, &progress);
        }
    }
    lamp_close(&job);
    return error;
}
