#include "grader/classroom/grading/disk_watch.h"

#include <sys/statvfs.h>

/* More than any one file that a check writes. */
enum { LEAST_BYTES = 4 << 20, LEAST_FILES = 64, PAUSE_MICROSECONDS = 10000 };

struct DiskWatch {
    const char *folder;
    GThread *thread;
    int is_stopping;
    bool was_full;
};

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

DiskWatch *disk_watch_start(const char *folder)
{
    DiskWatch *watch = g_new(DiskWatch, 1);
    *watch = (DiskWatch){.folder = folder, .was_full = is_full(folder)};
    watch->thread = g_thread_new("disk", keep_watch, watch);
    return watch;
}

bool disk_watch_stop(DiskWatch *watch)
{
    g_autofree DiskWatch *owned = watch;
    g_atomic_int_set(&owned->is_stopping, 1);
    g_thread_join(owned->thread);
    return owned->was_full;
}
