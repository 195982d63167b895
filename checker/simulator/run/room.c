#include "checker/simulator/run/room.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

enum { ALWAYS_AVAILABLE = 16 << 20, LEAST_BLOCK = 1 << 20 };

/* The number after `key`, or else `otherwise`. */
static uint64_t read_number(const char *path, const char *key, uint64_t otherwise)
{
    g_autofree char *text = NULL;
    const char *at = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    const uint64_t number = at ? g_ascii_strtoull(at + strlen(key), NULL, 10) : 0;
    return number ?: otherwise;
}

bool machine_has_room(size_t bytes)
{
    if (bytes <= ALWAYS_AVAILABLE)
        return true;
    /* A container has a limit of its own. */
    const uint64_t used = read_number("/sys/fs/cgroup/memory.stat", "anon ", 0);
    const uint64_t limit = read_number("/sys/fs/cgroup/memory.max", "", UINT64_MAX);
    return bytes / 1024 < read_number("/proc/meminfo", "MemAvailable:", UINT64_MAX) &&
           bytes < limit - MIN(used, limit);
}

void *room_borrow(size_t bytes, size_t zeros, char **refusal)
{
    static void *block;
    static size_t size;
    if (block && bytes <= size)
        return memset(block, 0, zeros);
    if (block)
        munmap(block, size);
    size = MAX(bytes, LEAST_BLOCK);
    block = machine_has_room(size)
                ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                : MAP_FAILED;
    if (block != MAP_FAILED) {
        madvise(block, size, MADV_HUGEPAGE);
        return block;
    }
    g_autofree char *needed = g_format_size(bytes);
    *refusal = g_strdup_printf("checking this launch takes %s besides its buffers, and the machine "
                               "does not have that much free memory",
                               needed);
    return block = NULL;
}
