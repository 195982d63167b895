#include "grader/course/delivery.h"

#include "common/files.h"
#include "common/json.h"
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
    json_t *before, *now; /* name -> checksum */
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
    const char *delivered = json_text(job->before, name);
    json_object_set_new(job->now, name, json_string(sum));
    if (g_strcmp0(found, sum) == 0)
        return;
    if (!found || g_str_equal(found, delivered)) {
        write_file(job, path, bytes, size);
        job->delivery->written++;
    } else if (!g_str_equal(sum, delivered)) {
        g_autofree char *beside = unused_name_beside(path, sum);
        write_file(job, beside, bytes, size);
        g_ptr_array_add(job->delivery->kept, g_strdup(name));
    }
}

/* Offers a file or folder of the course under `name`. */
static void offer_copy(Job *job, const char *source, const char *name)
{
    g_autofree char *path = g_build_filename(places()->home, source, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        g_autofree char *inner_source = g_build_filename(source, entry, NULL);
        g_autofree char *inner_name = g_build_filename(name, entry, NULL);
        offer_copy(job, inner_source, inner_name);
    }
    g_autofree char *bytes = NULL;
    g_autofree char *target = g_build_filename(job->workspace, name, NULL);
    size_t size;
    if (!folder && !job->error && g_file_get_contents(path, &bytes, &size, &job->error))
        offer(job, name, target, bytes, size);
}

static void offer_skeletons(Job *job, const Exercise *exercise)
{
    g_autoptr(Submission) solution = submission_of_course(exercise, &job->error);
    g_autofree char *root = g_build_filename(job->workspace, "exercises", NULL);
    for (Part part = 0; solution && part < PART_COUNT; part++) {
        if (solution->files[part].state == FILE_NONE)
            continue;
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
        {"solutions", NULL},
        {"chapters", NULL},
        {"docs", NULL},
        {"kernels", NULL},
        {"stacker", NULL},
        {"mk/student.mk", NULL},
        {"mk/examples.mk", NULL},
        {"mk/help.txt", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(copies); i++)
        offer_copy(job, copies[i].source, copies[i].name ? copies[i].name : copies[i].source);
    const GPtrArray *exercises = job->error ? NULL : course_exercises(&job->error);
    for (size_t i = 0; exercises && i < exercises->len && !job->error; i++)
        offer_skeletons(job, exercises->pdata[i]);
}

static void remove_withdrawn(Job *job)
{
    const char *name;
    const json_t *delivered;
    json_object_foreach (job->before, name, delivered) {
        if (json_object_get(job->now, name) || strstr(name, ".."))
            continue;
        g_autofree char *path = g_build_filename(job->workspace, name, NULL);
        g_autofree char *found = checksum_of(path);
        if (found && g_strcmp0(found, json_string_value(delivered)) == 0)
            job->delivery->removed += g_unlink(path) == 0;
    }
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
    g_autoptr(json_t) earlier = json_load_file(path, 0, NULL);
    g_autoptr(json_t) record = json_pack("{si s{}}", "format", RECORD_FORMAT, "files");
    Job job = {workspace, delivery, json_object_get(earlier, "files"),
               json_object_get(record, "files"), NULL};
    offer_course(&job);
    if (!job.error)
        remove_withdrawn(&job);
    g_autofree char *text = json_dumps(record, JSON_INDENT(1) | JSON_SORT_KEYS);
    write_file(&job, path, text, strlen(text));
    if (job.error) {
        g_propagate_error(error, job.error);
        return false;
    }
    link_program(&job);
    return true;
}
