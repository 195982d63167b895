/* Prints the device that the grader would choose, for tests/doctor_test.sh. */
#include "grader/doctor/doctor.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Device) device = doctor_choose_device(argc > 1 ? argv[1] : NULL, &error);
    if (device)
        printf("chose %s%s%s\n", device->info.name, device->note ? "; " : "",
               device->note ? device->note : "");
    else
        puts(error->message);
    return !device;
}
