/* Notices when a folder's disk is full, however briefly, so that no failure of that time counts. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct DiskWatch DiskWatch;

DiskWatch *disk_watch_start(const char *folder);

/* Frees the watch, and returns whether the disk was full at any time since its start. */
bool disk_watch_stop(DiskWatch *watch);
