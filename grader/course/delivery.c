#include "grader/course/delivery.h"

#include "common/files.h"
#include "common/schema.h"
#include "grader/course/places.h"
#include "grader/course/skeleton.h"
#include "grader/course/submission.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

enum { RECORD_FORMAT = 1 };

typedef struct {
    const char *workspace;
    Delivery *delivery;
    GHashTable *before; /* name -> checksum, as last delivered */
    json_t *now;        /* the same, for the new record */
    GError *error;
} Job;

/* NULL if there is no such file; of no file at all if it cannot be read, so that it is kept. */
static char *checksum_of(const char *path)
{
    g_autofree char *bytes = NULL;
    size_t size;
    if (g_file_get_contents(path, &bytes, &size, NULL))
        return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)bytes, size);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_strdup("unreadable") : NULL;
}

static void write_file(Job *job, const char *path, const char *bytes, size_t size)
{
    if (job->error || !save_file(path, bytes, (gssize)size, &job->error))
        return;
    /* Whoever may read a script may run it. */
    GStatBuf status;
    if (g_str_has_prefix(bytes, "#!") && g_stat(path, &status) == 0)
        g_chmod(path, status.st_mode | (status.st_mode & 0444) >> 2);
}

/* The student may have started to edit an earlier NAME.new. */
static char *unused_name_beside(const char *path, const char *sum)
{
    for (GString *name = g_string_new(path);;) {
        g_autofree char *found = checksum_of(g_string_append(name, ".new")->str);
        if (!found || g_str_equal(found, sum))
            return g_string_free(name, FALSE);
    }
}

/* `name` is the record's name for the file at `path`. */
static void offer(Job *job, const char *name, const char *path, const char *bytes, size_t size)
{
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)bytes, size);
    g_autofree char *found = checksum_of(path);
    const char *delivered = g_hash_table_lookup(job->before, name);
    json_object_set_new(job->now, name, json_string(sum));
    if (g_strcmp0(found, sum) == 0)
        return;
    if (!found || g_strcmp0(found, delivered) == 0) {
        write_file(job, path, bytes, size);
        job->delivery->written++;
    } else if (g_strcmp0(sum, delivered) != 0) {
        g_autofree char *beside = unused_name_beside(path, sum);
        write_file(job, beside, bytes, size);
        g_ptr_array_add(job->delivery->kept, g_strdup(name));
    }
}

/* Offers a file or folder under `name`. */
static void offer_copy(Job *job, const char *path, const char *name)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        g_autofree char *inner_path = g_build_filename(path, entry, NULL);
        g_autofree char *inner_name = g_build_filename(name, entry, NULL);
        offer_copy(job, inner_path, inner_name);
    }
    g_autofree char *bytes = NULL;
    g_autofree char *target = g_build_filename(job->workspace, name, NULL);
    size_t size;
    if (!folder && !job->error && g_file_get_contents(path, &bytes, &size, &job->error))
        offer(job, name, target, bytes, size);
}

/* Of its folder, a student gets only the answer, and the skeleton that is made from that. */
static void offer_exercise(Job *job, const Exercise *exercise)
{
    g_autoptr(Submission) solution = submission_of_course(exercise, &job->error);
    g_autofree char *root = g_build_filename(job->workspace, "exercises", NULL);
    for (Part part = 0; solution && part < PART_COUNT; part++) {
        if (solution->files[part].state == FILE_NONE)
            continue;
        g_autofree char *answer = exercise_file(exercise, part_file_name(part));
        g_autofree char *answer_name =
            g_build_filename("solutions", exercise->path, part_file_name(part), NULL);
        offer_copy(job, answer, answer_name);
        g_autofree char *name =
            g_build_filename("exercises", exercise->path, part_file_name(part), NULL);
        g_autofree char *skeleton = skeleton_of(solution->files[part].text);
        /* A new kernel.cl would hide the work in a Kernel.cl from the grader. */
        g_autofree char *path = submission_path(exercise, root, part);
        offer(job, name, path, skeleton, strlen(skeleton));
    }
}

static void offer_course(Job *job)
{
    static const struct {
        const char *source, *name;
    } copies[] = {
        {"packaging/workspace.mk", "Makefile"},
        {"packaging/workspace.gitignore", ".gitignore"},
        {"packaging/workspace-help.txt", "mk/help-more.txt"},
        {"solutions/support", "exercises/support"},
        {"solutions/support", NULL},
        {"chapters", NULL},
        {"docs", NULL},
        {"kernels", NULL},
        {"stacker", NULL},
        {"mk/student.mk", NULL},
        {"mk/examples.mk", NULL},
        {"mk/help.txt", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(copies); i++) {
        g_autofree char *path = g_build_filename(places()->home, copies[i].source, NULL);
        offer_copy(job, path, copies[i].name ? copies[i].name : copies[i].source);
    }
    const GPtrArray *exercises = job->error ? NULL : course_exercises(&job->error);
    for (size_t i = 0; exercises && i < exercises->len && !job->error; i++)
        offer_exercise(job, exercises->pdata[i]);
}

static void remove_if_withdrawn(void *name, void *delivered, void *data)
{
    Job *job = data;
    if (json_object_get(job->now, name) || strstr(name, ".."))
        return;
    g_autofree char *path = g_build_filename(job->workspace, name, NULL);
    g_autofree char *found = checksum_of(path);
    if (found && g_strcmp0(found, delivered) == 0)
        job->delivery->removed += g_unlink(path) == 0;
}

/* Its keys are the files' names, so no schema can list them. */
static GHashTable *read_record(const char *path)
{
    GHashTable *sums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(json_t) record = json_load_file(path, 0, NULL);
    const char *name;
    const json_t *sum;
    json_object_foreach (json_object_get(record, "files"), name, sum)
        g_hash_table_insert(sums, g_strdup(name), g_strdup(json_string_value(sum)));
    return sums;
}

/* The workspace's Makefile finds this copy of clbook through the link, on PATH or not. */
static void link_program(const Job *job)
{
    g_autofree char *program = g_build_filename(places()->build, "bin", "clbook", NULL);
    g_autofree char *link = g_build_filename(job->workspace, ".clbook", "clbook", NULL);
    g_unlink(link);
    if (symlink(program, link) != 0)
        g_printerr("This folder cannot hold links, so clbook must be on PATH.\n");
}

bool deliver(const char *workspace, Delivery *delivery, GError **error)
{
    g_autofree char *path = g_build_filename(workspace, WORKSPACE_RECORD, NULL);
    g_autoptr(GHashTable) before = read_record(path);
    g_autoptr(json_t) record = json_pack("{si s{}}", "format", RECORD_FORMAT, "files");
    Job job = {workspace, delivery, before, json_object_get(record, "files"), NULL};
    offer_course(&job);
    if (!job.error)
        g_hash_table_foreach(before, remove_if_withdrawn, &job);
    g_autofree char *text = json_dumps(record, JSON_INDENT(1) | JSON_SORT_KEYS);
    write_file(&job, path, text, strlen(text));
    if (job.error) {
        g_propagate_error(error, job.error);
        return false;
    }
    link_program(&job);
    return true;
}
