/* Plays the decoder: it hands out the case's frames, and charges the fake clock for each. */
#include "driver.h"

#include <string.h>

cl_int stack_stream(cl_device_id device, const char *source, int (*decode)(cl_uchar *memory),
                    size_t pixels, float *mean);

static int clbook_decode(cl_uchar *memory)
{
    static long long next;
    if (next == clbook_integer("count"))
        return 0;
    const size_t pixels = clbook_integer("pixels");
    memcpy(memory, (const cl_uchar *)clbook_pointer("frames") + next++ * pixels, pixels);
    clbook_work("decode", clbook_real("decoding"));
    return 1;
}

long clbook_drive(void)
{
    return stack_stream(clbook_device(), clbook_source(), clbook_decode, clbook_integer("pixels"),
                        clbook_pointer("mean"));
}
