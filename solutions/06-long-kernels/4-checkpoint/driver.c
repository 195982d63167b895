#include "driver.h"

cl_int integrate(cl_device_id device, const char *source, const float *sensors, float *light,
                 size_t n, cl_uint samples, cl_uint slice, const char *path);

long clbook_drive(void)
{
    const char *path = clbook_integer("can_save") ? "lamp.checkpoint" : "nowhere/lamp.checkpoint";
    return integrate(clbook_device(), clbook_source(), clbook_pointer("sensors"),
                     clbook_pointer("light"), clbook_integer("n"), clbook_integer("samples"),
                     clbook_integer("slice"), path);
}
