/* Notices when a folder's disk is full, however briefly, so that no failure of that time counts. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *folder;
    GThread *thread;
    int is_stopping;
    bool was_full;
} DiskWatch;

void disk_watch_start(DiskWatch *watch, const char *folder);

/* Whether the disk was full at any time since the start. */
bool disk_watch_stop(DiskWatch *watch);
