/* The middle of some numbers on the host. */
#pragma once

static inline int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Reorders `values`, of which there is at least one, by Hoare's selection. */
static inline float median_of(float *values, int count)
{
    const int middle = count / 2;
    for (int first = 0, last = count - 1; first < last;) {
        const float pivot = values[middle];
        int low = first, high = last;
        while (low <= high) {
            while (values[low] < pivot)
                low++;
            while (values[high] > pivot)
                high--;
            if (low <= high) {
                const float held = values[low];
                values[low++] = values[high];
                values[high--] = held;
            }
        }
        first = high < middle ? low : first;
        last = low > middle ? high : last;
    }
    return values[middle];
}
