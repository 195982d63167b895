#include "grader/classroom/support/walk.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SIZE = 1 << 16, LONGEST_PATH = 1024 };

/* Bytes that are not UTF-8 are spelled out, so that two names never become one. */
static char *readable_name(const char *raw)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *end; *raw; raw = end + (*end != '\0')) {
        g_utf8_validate(raw, -1, &end);
        g_string_append_len(name, raw, end - raw);
        if (*end)
            g_string_append_printf(name, "%%%02X", (unsigned char)*end);
    }
    return g_utf8_normalize(name->str, -1, G_NORMALIZE_NFC);
}

static WalkStep offer(Entry *entry, const char *raw_path, Visitor *visit, void *data)
{
    g_autofree char *bounded = g_strndup(raw_path, LONGEST_PATH);
    if (strlen(raw_path) > LONGEST_PATH)
        entry->problem = "its path is too long";
    g_autofree char *name = readable_name(bounded);
    g_auto(GStrv) parts = g_strsplit_set(name, entry->archive ? "/\\" : "/", -1);
    g_autoptr(GString) path = g_string_new(NULL);
    entry->escapes = entry->archive && matches("^([/\\\\]|[a-z]:[/\\\\])", name);
    for (char **part = parts; *part; part++) {
        entry->escapes |= g_str_equal(*part, "..");
        if (**part && !g_str_equal(*part, "."))
            g_string_append_printf(path, path->len ? "/%s" : "%s", *part);
    }
    entry->path = path->str;
    return path->len ? visit(entry, data) : WALK_ON;
}

static EntryKind kind_of(mode_t mode)
{
    return S_ISREG(mode)   ? ENTRY_FILE
           : S_ISDIR(mode) ? ENTRY_FOLDER
           : S_ISLNK(mode) ? ENTRY_LINK
                           : ENTRY_OTHER;
}

static WalkStep walk_folder(const char *root, const char *inner, const GPtrArray *names,
                            Visitor *visit, void *data)
{
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *relative = g_build_filename(inner, names->pdata[i], NULL);
        g_autofree char *path = g_build_filename(root, relative, NULL);
        struct stat file = {0};
        const bool found = lstat(path, &file) == 0;
        Entry entry = {.kind = kind_of(file.st_mode), .size = file.st_size, .disk_path = path};
        if (!found || (entry.kind == ENTRY_FOLDER && access(path, R_OK | X_OK) != 0))
            entry.problem = g_strerror(errno);
        WalkStep step = offer(&entry, relative, visit, data);
        if (step == WALK_ON && entry.kind == ENTRY_FOLDER) {
            g_autoptr(GPtrArray) children = list_folder(path, NULL);
            step = children ? walk_folder(root, relative, children, visit, data) : WALK_ON;
        }
        if (step == WALK_STOP)
            return step;
    }
    return WALK_ON;
}

static struct archive *new_reader(void)
{
    struct archive *archive = archive_read_new();
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    return archive;
}

static bool archive_trouble(struct archive *archive, GError **error)
{
    const char *reason = archive_error_string(archive);
    return set_error(error, "%s", reason ? reason : "it is damaged");
}

static bool walk_archive(const char *path, Visitor *visit, void *data, GError **error)
{
    struct archive *archive = new_reader();
    int status = archive_read_open_filename(archive, path, BLOCK_SIZE);
    struct archive_entry *header;
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        status = archive_read_next_header(archive, &header);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            break;
        const char *name = archive_entry_pathname(header);
        Entry entry = {.kind = archive_entry_hardlink(header)
                                   ? ENTRY_LINK
                                   : kind_of(archive_entry_filetype(header)),
                       .size = archive_entry_size(header),
                       .archive = archive};
        if (offer(&entry, name ? name : "(a name that cannot be read)", visit, data) == WALK_STOP)
            status = ARCHIVE_EOF;
    }
    const bool whole = status == ARCHIVE_EOF || archive_trouble(archive, error);
    archive_read_free(archive);
    return whole;
}

bool walk(const char *path, Visitor *visit, void *data, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return walk_archive(path, visit, data, error);
    g_autoptr(GPtrArray) names = list_folder(path, error);
    if (names)
        walk_folder(path, "", names, visit, data);
    return names;
}

typedef bool Sink(const char *bytes, size_t count, void *data, GError **error);

static bool pour(const Entry *entry, int source, gint64 limit, Sink *sink, void *data,
                 GError **error)
{
    char block[BLOCK_SIZE];
    for (gint64 total = 0;;) {
        const ssize_t count = entry->archive
                                  ? archive_read_data(entry->archive, block, sizeof block)
                                  : read(source, block, sizeof block);
        if (count == 0)
            return true;
        if (count < 0)
            return entry->archive ? archive_trouble(entry->archive, error)
                                  : set_error(error, "%s", g_strerror(errno));
        total += count;
        if (total > limit)
            return set_error(error, "it is larger than it claims");
        if (!sink(block, count, data, error))
            return false;
    }
}

static bool copy_entry(const Entry *entry, gint64 limit, Sink *sink, void *data, GError **error)
{
    if (entry->archive)
        return pour(entry, -1, limit, sink, data, error);
    const int source = open(entry->disk_path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (source < 0)
        return set_error(error, "%s", g_strerror(errno));
    const bool copied = pour(entry, source, limit, sink, data, error);
    close(source);
    return copied;
}

static bool append_bytes(const char *bytes, size_t count, void *text, GError **error G_GNUC_UNUSED)
{
    return g_string_append_len(text, bytes, (gssize)count);
}

GString *entry_read(const Entry *entry, gint64 limit, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    return copy_entry(entry, limit, append_bytes, bytes, error) ? g_steal_pointer(&bytes) : NULL;
}

static bool cannot_write(GError **error)
{
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(errno), g_strerror(errno));
    return false;
}

static bool write_bytes(const char *bytes, size_t count, void *file, GError **error)
{
    return fwrite(bytes, count, 1, file) == 1 || cannot_write(error);
}

bool entry_save(const Entry *entry, const char *path, gint64 limit, GError **error)
{
    FILE *copy = fopen(path, "we");
    if (!copy)
        return cannot_write(error);
    const bool copied = copy_entry(entry, limit, write_bytes, copy, error);
    return fclose(copy) == 0 ? copied : copied && cannot_write(error);
}
