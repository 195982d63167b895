/* Supplies the weather, and charges the host for it. */
#include "driver.h"

cl_int warm_wall(cl_device_id device, const char *source, float *wall, size_t n,
                 float (*weather)(cl_uint step), cl_uint steps, float *surface);

/* A host that works ahead may ask about a step after the last. */
static float clbook_weather(cl_uint step)
{
    clbook_work("weather", 80e-6);
    return step < clbook_integer("steps") ? ((const float *)clbook_pointer("outside"))[step] : 0;
}

long clbook_drive(void)
{
    clbook_pointer("outside");
    return warm_wall(clbook_device(), clbook_source(), clbook_pointer("wall"), clbook_integer("n"),
                     clbook_weather, clbook_integer("steps"), clbook_pointer("surface"));
}
