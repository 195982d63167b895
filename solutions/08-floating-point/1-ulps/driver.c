#include "driver.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

uint32_t ulps_apart(float a, float b);
bool agree(float expected, float actual, uint32_t most_ulps, float slack);

long clbook_drive(void)
{
    const float *a = clbook_pointer("a"), *b = clbook_pointer("b");
    uint32_t *steps = clbook_pointer("ulps_apart"), *verdicts = clbook_pointer("agree");
    const uint32_t most_ulps = (uint32_t)clbook_integer("most_ulps");
    const float slack = (float)clbook_real("slack");
    for (long long i = 0; i < clbook_integer("n"); i++) {
        if (!isnan(a[i]) && !isnan(b[i]))
            steps[i] = ulps_apart(a[i], b[i]);
        verdicts[i] = agree(a[i], b[i], most_ulps, slack);
    }
    return 0;
}
