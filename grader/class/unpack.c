#include "unpack.h"

#include "base/text.h"
#include "course/submission.h"
#include "pattern.h"
#include "place.h"
#include "refuse.h"

#include <glib/gstdio.h>

/* What file managers, editors and version control leave about. */
static const char CLUTTER[] = "(^|/)(\\.(?!\\.(/|$))[^/]*|__MACOSX|Thumbs\\.db|desktop\\.ini)(/|$)";
/* The parts of a checkout that are the course's, not the student's. */
static const char COURSE_PARTS[] =
    "^(.*?)(?<![^/])(solutions|tests|build|grader|kernels|chapters|docs|bench|stacker)/";

bool is_clutter(const char *path)
{
    return matches(CLUTTER, path);
}

static void refuse_all(Student *student, const char *excess, int limit, const char *unit)
{
    student_forget_files(student);
    add_note(student->refusals, "the submission %s more than %d %s", excess, limit, unit);
    student->over_limit = true;
}

/* Passing over a file in a folder is free, but in an archive it may mean unpacking it. */
static bool within_limits(Student *student, const Entry *entry)
{
    if (entry->archive)
        student->bytes += CLAMP(entry->size, 0, G_MAXINT32);
    if (student->bytes > MEGABYTES(SUBMISSION_MEGABYTE_LIMIT))
        refuse_all(student, "unpacks to", SUBMISSION_MEGABYTE_LIMIT, "MB");
    else if (++student->entries > SUBMISSION_ENTRY_LIMIT)
        refuse_all(student, "holds", SUBMISSION_ENTRY_LIMIT, "files");
    return !student->over_limit;
}

static bool keep_source(const Unpacking *unpacking, const Entry *entry, Candidate *candidate,
                        GError **error)
{
    const gint64 limit = MEGABYTES(SOURCE_MEGABYTE_LIMIT);
    if (entry->size > limit)
        return refuse(error, "a source file may have at most %d MB", SOURCE_MEGABYTE_LIMIT);
    const char *store = unpacking->class->store;
    g_autofree char *fresh = g_build_filename(store, "source", NULL);
    g_autofree char *text = NULL;
    size_t size = 0;
    if (!entry_save(entry, fresh, limit, error) || !g_file_get_contents(fresh, &text, &size, error))
        return false;
    candidate->digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)text, size);
    g_autofree char *code = text_from_file(text, size);
    place_by_text(candidate, unpacking->class->assignment, code);
    g_autofree char *kept = g_build_filename(store, candidate->digest, NULL);
    return g_file_test(kept, G_FILE_TEST_EXISTS) || g_rename(fresh, kept) == 0 ||
           refuse(error, "it could not be stored");
}

static bool open_archive(const Unpacking *outer, const Entry *entry, const char *path,
                         GError **error)
{
    if (outer->depth == ARCHIVE_DEPTH_LIMIT)
        return refuse(error, "archives may be nested at most %d deep", ARCHIVE_DEPTH_LIMIT);
    /* A zip is read from its end, so one inside another needs a file of its own. */
    g_autofree char *copy = g_strdup_printf("%s/archive-%d", outer->class->store, outer->depth);
    const gint64 limit = entry->size > 0 ? entry->size : MEGABYTES(SUBMISSION_MEGABYTE_LIMIT);
    Unpacking inner = {outer->class, outer->student, path, outer->depth + 1};
    const bool read = (!entry->archive || entry_save(entry, copy, limit, error)) &&
                      walk(entry->archive ? copy : entry->disk_path, unpack_entry, &inner, error);
    g_unlink(copy);
    return read;
}

static const char *reason_to_refuse(const Entry *entry)
{
    return entry->escapes               ? "its path leaves the folder"
           : entry->problem             ? entry->problem
           : entry->kind == ENTRY_LINK  ? "it is a link"
           : entry->kind == ENTRY_OTHER ? "it is not an ordinary file"
                                        : NULL;
}

static bool may_be_misnamed(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    for (Part part = 0; part < PART_COUNT; part++)
        if (name_resembles(name, part) && g_ascii_strcasecmp(name, part_file_name(part)) != 0)
            return true;
    return matches("^(?!.*exercises/).*\\.(c|cl)$", path);
}

static void take_entry(const Unpacking *unpacking, const Entry *entry, const char *path)
{
    Student *student = unpacking->student;
    Candidate candidate = {.path = (char *)path};
    const bool expected = place_by_path(&candidate, unpacking->class->assignment);
    const bool is_archive = archive_stem_length(path) > 0;
    const char *reason = reason_to_refuse(entry);
    g_autoptr(GError) error = NULL;
    if (reason) {
        const bool matters = expected || is_archive || entry->problem || could_hold_work(path);
        add_note(matters ? student->refusals : student->notes, "%s was refused: %s", path, reason);
    } else if (entry->kind == ENTRY_FOLDER) {
        return;
    } else if (is_archive) {
        open_archive(unpacking, entry, path, &error);
    } else if (expected && keep_source(unpacking, entry, &candidate, &error)) {
        candidate.path = g_strdup(path);
        g_ptr_array_add(student->candidates, g_memdup2(&candidate, sizeof candidate));
    } else if (!candidate.name && may_be_misnamed(path)) {
        add_note(student->strays, "%s", path);
    }
    if (error && !student->over_limit)
        add_note(student->refusals, "%s was refused: %s", path, error->message);
}

WalkStep unpack_entry(const Entry *entry, void *data)
{
    const Unpacking *unpacking = data;
    if (unpacking->student->over_limit || !within_limits(unpacking->student, entry))
        return WALK_STOP;
    if (is_clutter(entry->path))
        return WALK_SKIP_FOLDER;
    g_autofree char *path = g_build_filename(unpacking->prefix, entry->path, NULL);
    take_entry(unpacking, entry, path);
    return unpacking->student->over_limit ? WALK_STOP : WALK_ON;
}

void drop_course_files(Student *student)
{
    g_autoptr(GHashTable) checkouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < student->candidates->len; i++) {
        const Candidate *candidate = student->candidates->pdata[i];
        g_auto(GStrv) parts = match_groups("^(.*?)(?<![^/])exercises/", candidate->path);
        if (parts)
            g_hash_table_add(checkouts, g_strdup(parts[1]));
    }
    for (unsigned i = student->candidates->len; i-- > 0;) {
        Candidate *candidate = student->candidates->pdata[i];
        g_auto(GStrv) parts = match_groups(COURSE_PARTS, candidate->path);
        const bool is_beside_exercises = parts && g_hash_table_contains(checkouts, parts[1]);
        const bool is_like_ours = matches("(^|/)solutions/\\d\\d-[^/]+/\\d+-", candidate->path);
        if (is_beside_exercises)
            g_ptr_array_remove_index(student->candidates, i);
        else if (is_like_ours)
            candidate->is_doubtful = true;
    }
}
