/* Reads the machine's own files. Tests put a fake machine under CLBOOK_SYSROOT. What these
 * functions return is the caller's. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Where a path such as /dev/kfd lies. */
char *machine_path(const char *path);

/* The paths that match a shell pattern, in order. */
char **machine_glob(const char *pattern);

char **machine_gpu_nodes(void);

/* The stripped text of a small file that one of the above has found, or "". */
char *machine_text(const char *path);

bool machine_is_container(void);
bool machine_is_wsl(void);
