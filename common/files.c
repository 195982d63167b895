#include "common/files.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>

bool file_holds(const char *path, const char *bytes, size_t size)
{
    g_autofree char *old = NULL;
    size_t old_size = 0;
    return g_file_get_contents(path, &old, &old_size, NULL) && old_size == size &&
           memcmp(old, bytes, size) == 0;
}

bool save_file(const char *path, const char *bytes, gssize length, GError **error)
{
    const size_t size = length < 0 ? strlen(bytes) : (size_t)length;
    /* Most files of a regrade are unchanged, and replacing one means waiting for the disk. */
    if (file_holds(path, bytes, size))
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    return g_file_set_contents(path, bytes, (gssize)size, error);
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place)
{
    (void)file, (void)kind, (void)place;
    remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
