/* The names in an LMS's download. Each line of the input is the path of a file. */
#include "grader/classroom/intake/intake.h"
#include "grader/classroom/output/reports.h"
#include "tests/fuzz/classroom.h"
#include "tests/fuzz/fuzz.h"

#include <archive.h>
#include <archive_entry.h>

enum { MOST_FILES = 12 };

static void write_archive(const char *path, char **names)
{
    struct archive *archive = archive_write_new();
    archive_write_set_format_gnutar(archive);
    g_assert_cmpint(archive_write_open_filename(archive, path), ==, ARCHIVE_OK);
    for (char **name = names; *name; name++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, *name);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)strlen(*name) % 8);
        if (**name && archive_write_header(archive, entry) >= ARCHIVE_WARN)
            archive_write_data(archive, "abcdefgh", strlen(*name) % 8);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
}

static void read_download(const char *bytes, size_t size G_GNUC_UNUSED)
{
    g_auto(GStrv) names = g_strsplit(bytes, "\n", MOST_FILES);
    g_autofree char *path = fuzz_file("submissions.tar", "", 0);
    write_archive(path, names);
    g_autoptr(Class) class = classroom_new();
    if (!intake_read(class, path, NULL, NULL))
        return;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < class->students->len; i++)
        g_assert_true(g_hash_table_add(ids, ((Student *)class->students->pdata[i])->id));
    report_intake(class);
    classroom_report(class);
}

FUZZ_TARGET("download", read_download)
