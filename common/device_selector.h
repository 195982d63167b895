/* What DEVICE= and --device mean, in every program. It needs only libc.
 *
 *   NULL or ""     any device
 *   "gpu", "cpu"   a device of that type; "accelerator" too
 *   a number       the device with that index, counting from 0 across all platforms; a number of
 *                  several digits past the last index, such as 4090, is taken as part of a name
 *   other text     part of the device's name, its platform's name or its version, in any letter
 * case
 *
 * The Oclgrind simulator is never selected or counted. */
#pragma once

#include <stdbool.h>
#include <string.h>

#define POCL_PLATFORM "Portable Computing Language"
#define SIMULATOR_PLATFORM "Oclgrind"

typedef struct {
    char *name, *platform;
    char *version; /* the only place where PoCL calls itself that */
    char *type;    /* "gpu", "cpu" or "accelerator" */
    bool is_integrated;
    unsigned twin; /* which one, among devices with this platform and name */
} DeviceInfo;

/* The better comes first. Most accelerators cannot build a kernel from source. */
typedef enum {
    RANK_DISCRETE_GPU,
    RANK_INTEGRATED_GPU,
    RANK_POCL_CPU,
    RANK_OTHER_CPU,
    RANK_ACCELERATOR,
} DeviceRank;

DeviceRank device_rank(const DeviceInfo *device);

static inline bool device_is_gpu(const DeviceInfo *device)
{
    return strcmp(device->type, "gpu") == 0;
}

static inline bool device_is_pocl(const DeviceInfo *device)
{
    return strcmp(device->platform, POCL_PLATFORM) == 0;
}

static inline bool device_is_simulator(const DeviceInfo *device)
{
    return strcmp(device->platform, SIMULATOR_PLATFORM) == 0;
}

/* Puts the positions of the devices that match into `order`, best first, and returns how many there
 * are. `order` has room for `count`. */
size_t devices_select(const DeviceInfo *devices, size_t count, const char *selector, size_t *order);
