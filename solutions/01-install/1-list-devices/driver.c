#include "driver.h"

#include <stdio.h>

void list_devices(FILE *out);

long clbook_drive(void)
{
    list_devices(clbook_stream("out"));
    return 0;
}
