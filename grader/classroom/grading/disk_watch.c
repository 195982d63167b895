#include "grader/classroom/grading/autograder.h"

#include <sys/statvfs.h>

/* More than any one file that a check writes. */
enum { LEAST_BYTES = 4 << 20, LEAST_FILES = 64, PAUSE_MICROSECONDS = 10000 };

static bool is_full(const char *folder)
{
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 &&
           ((disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < LEAST_BYTES) ||
            (disk.f_files > 0 && disk.f_favail < LEAST_FILES));
}

static void *keep_watch(void *data)
{
    DiskWatch *watch = data;
    while (!watch->was_full && !g_atomic_int_get(&watch->is_stopping)) {
        g_usleep(PAUSE_MICROSECONDS);
        watch->was_full = is_full(watch->folder);
    }
    return NULL;
}

void disk_watch_start(DiskWatch *watch, const char *folder)
{
    *watch = (DiskWatch){.folder = folder, .was_full = is_full(folder)};
    watch->thread = g_thread_new("disk", keep_watch, watch);
}

bool disk_watch_stop(DiskWatch *watch)
{
    g_atomic_int_set(&watch->is_stopping, 1);
    g_thread_join(watch->thread);
    return watch->was_full;
}
