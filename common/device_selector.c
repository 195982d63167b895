#include "common/device_selector.h"

#include <stdlib.h>

DeviceRank device_rank(const DeviceInfo *device)
{
    if (device_is_gpu(device))
        return device->is_integrated ? RANK_INTEGRATED_GPU : RANK_DISCRETE_GPU;
    if (strcmp(device->type, "cpu") == 0)
        return device_is_pocl(device) ? RANK_POCL_CPU : RANK_OTHER_CPU;
    return RANK_ACCELERATOR;
}

static bool matches(const DeviceInfo *device, size_t index, size_t total, const char *selector)
{
    const size_t digits = strspn(selector, "0123456789");
    const size_t number = strtoul(selector, NULL, 10);
    /* A lone digit is an index, if a mistyped one, however many names contain it. */
    if (digits > 0 && !selector[digits] && (number < total || digits == 1))
        return number == index;
    if (strcasecmp(selector, device->type) == 0)
        return true;
    return strcasecmp(selector, "gpu") != 0 && strcasecmp(selector, "cpu") != 0 &&
           (strcasestr(device->name, selector) || strcasestr(device->platform, selector) ||
            strcasestr(device->version, selector));
}

size_t devices_select(const DeviceInfo *devices, size_t count, const char *selector, size_t *order)
{
    size_t total = 0, selected = 0;
    for (size_t i = 0; i < count; i++)
        total += !device_is_simulator(&devices[i]);
    for (DeviceRank rank = 0; rank <= RANK_ACCELERATOR; rank++)
        for (size_t i = 0, index = 0; i < count; i++)
            if (!device_is_simulator(&devices[i]) &&
                matches(&devices[i], index++, total, selector ? selector : "") &&
                device_rank(&devices[i]) == rank)
                order[selected++] = i;
    return selected;
}
