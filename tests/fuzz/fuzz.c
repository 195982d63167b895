#include "tests/fuzz/fuzz.h"

#include <locale.h>
#include <stdio.h>

static GPtrArray *targets;
static const char *scratch;

void fuzz_register(const Target *target)
{
    if (!targets)
        targets = g_ptr_array_new();
    g_ptr_array_add(targets, (void *)target);
}

const GPtrArray *fuzz_targets(void)
{
    return targets;
}

void fuzz_prepare(const char *folder)
{
    scratch = folder;
    setlocale(LC_CTYPE, "C.UTF-8");
    g_setenv("CLBOOK_WORKSPACE", folder, TRUE);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_assert_true(freopen("/dev/null", "w", stdout));
}

void fuzz_try(const Target *target, const void *bytes, size_t size)
{
    g_autofree char *ended = g_malloc0(size + 1);
    if (size)
        memcpy(ended, bytes, size);
    target->read(ended, size);
}

const char *fuzz_folder(void)
{
    return scratch;
}

char *fuzz_file(const char *name, const void *bytes, size_t size)
{
    char *path = g_build_filename(scratch, name, NULL);
    /* Writing over a file makes some file systems wait for the disk. */
    remove(path);
    /* Some releases of GLib would leave the end of a longer file in place. */
    remove(path);
    g_assert_true(
        g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}
