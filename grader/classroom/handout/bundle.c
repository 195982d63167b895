#include "grader/classroom/handout/bundle.h"

#include "grader/classroom/support/error.h"
#include "grader/classroom/support/files.h"
#include "grader/classroom/support/pattern.h"
#include "grader/classroom/support/walk.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <time.h>
#include <unistd.h>

static void member_free(void *data)
{
    Member *member = data;
    g_free(member->path);
    g_string_free(member->bytes, TRUE);
    g_free(member);
}

Bundle *bundle_new(void)
{
    return g_ptr_array_new_with_free_func(member_free);
}

static void add_member(Bundle *bundle, Member member)
{
    g_ptr_array_add(bundle, g_memdup2(&member, sizeof member));
}

void bundle_add_text(Bundle *bundle, const char *path, const char *text, bool runnable)
{
    add_member(bundle, (Member){g_strdup(path), g_string_new(text), runnable});
}

bool bundle_add_file(Bundle *bundle, const char *path, const char *source, GError **error)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(source, &bytes, &size, error))
        return false;
    add_member(bundle, (Member){g_strdup(path), g_string_new_len(bytes, (gssize)size),
                                access(source, X_OK) == 0});
    return true;
}

typedef struct {
    Bundle *bundle;
    const char *prefix;
    BundleFilter *wanted;
    const Assignment *assignment;
    GError *error;
} Gathering;

static WalkStep gather(const Entry *entry, void *data)
{
    Gathering *gathering = data;
    if (matches("(^|/)\\.|(~|\\.orig|\\.rej|\\.bak)$", entry->path) ||
        (gathering->wanted && !gathering->wanted(entry->path, gathering->assignment)))
        return WALK_SKIP_FOLDER;
    if (entry->kind != ENTRY_FILE)
        return WALK_ON;
    g_autofree char *path = g_strconcat(gathering->prefix, entry->path, NULL);
    return bundle_add_file(gathering->bundle, path, entry->disk_path, &gathering->error)
               ? WALK_ON
               : WALK_STOP;
}

bool bundle_add_folder(Bundle *bundle, const char *prefix, const char *folder, BundleFilter *wanted,
                       const Assignment *assignment, GError **error)
{
    Gathering gathering = {bundle, prefix, wanted, assignment, NULL};
    const bool walked = walk(folder, gather, &gathering, error);
    if (gathering.error)
        g_propagate_error(error, gathering.error);
    return walked && !gathering.error;
}

GString *bundle_find(const Bundle *bundle, const char *path)
{
    for (unsigned i = 0; i < bundle->len; i++)
        if (g_str_equal(((Member *)bundle->pdata[i])->path, path))
            return ((Member *)bundle->pdata[i])->bytes;
    return NULL;
}

void bundle_replace_everywhere(Bundle *bundle, const char *old, const char *replacement)
{
    for (unsigned i = 0; i < bundle->len; i++) {
        Member *member = bundle->pdata[i];
        g_string_replace(member->bytes, old, replacement, 0);
        GString *path = g_string_new(member->path);
        g_string_replace(path, old, replacement, 0);
        g_free(member->path);
        member->path = g_string_free(path, FALSE);
    }
}

bool bundle_save_folder(const Bundle *bundle, const char *folder, GError **error)
{
    for (int writing = 0; writing < 2; writing++) {
        for (unsigned i = 0; i < bundle->len; i++) {
            const Member *member = bundle->pdata[i];
            g_autofree char *path = g_build_filename(folder, member->path, NULL);
            if (!writing && g_file_test(path, G_FILE_TEST_EXISTS))
                return set_error(error, "%s exists already.", path);
            if (writing && !save_file(path, member->bytes->str, (gssize)member->bytes->len, error))
                return false;
            if (writing && member->runnable)
                g_chmod(path, 0755);
        }
    }
    return true;
}

static bool write_member(struct archive *archive, const Member *member)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, member->path);
    archive_entry_set_mode(entry, AE_IFREG | (member->runnable ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)member->bytes->len);
    /* A day back, so that no time zone puts it in the future for make. */
    archive_entry_set_mtime(entry, time(NULL) - G_TIME_SPAN_DAY / G_USEC_PER_SEC, 0);
    const bool written = archive_write_header(archive, entry) >= ARCHIVE_WARN &&
                         archive_write_data(archive, member->bytes->str, member->bytes->len) >= 0;
    archive_entry_free(entry);
    return written;
}

bool bundle_save_archive(const Bundle *bundle, const char *path, GError **error)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return set_error(error, "cannot make %s: %s.", path, g_strerror(errno));
    struct archive *archive = archive_write_new();
    bool written = archive_write_set_format_filter_by_ext(archive, path) == ARCHIVE_OK &&
                   archive_write_open_fd(archive, fd) == ARCHIVE_OK;
    for (unsigned i = 0; written && i < bundle->len; i++)
        written = write_member(archive, bundle->pdata[i]);
    if (!written || archive_write_close(archive) != ARCHIVE_OK) {
        written = set_error(error, "cannot write %s: %s.", path, archive_error_string(archive));
        g_unlink(path);
    }
    archive_write_free(archive);
    close(fd);
    return written;
}
