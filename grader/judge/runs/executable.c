#include "grader/judge/runs/executable.h"

#include "checker/poison.h"
#include "common/text.h"
#include "grader/judge/build/driver.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { ITEM_STEPS = 1000000, TOTAL_STEPS = 40000000, TRUNCATED_STEPS = 100000 };

/* The simulator's compiler is clang, which warns as no device's does, but ignores -W options. */
static const char kernel_warnings[] = "#pragma clang diagnostic warning \"-Wall\"\n"
                                      "#pragma clang diagnostic warning \"-Wdouble-promotion\"\n"
                                      "#line 1\n";

/* The simulator always runs work-items in the order of their ids, so the ids are turned round. */
static const char mirrored_ids[] =
    "#define get_local_id(d) (get_local_size(d) - 1 - get_local_id(d))\n"
    "#define get_group_id(d) (get_num_groups(d) - 1 - get_group_id(d))\n"
    "#define get_global_id(d) (get_global_size(d) - 1 - get_global_id(d))\n";

bool executable_start_host(Executable *executable, GError **error)
{
    if (executable->host)
        return true;
    const ExerciseSuite *definition = executable->suite;
    g_autofree char *path = exercise_file(executable->exercise, "driver.c");
    g_autofree char *driver = NULL;
    if (!g_file_get_contents(path, &driver, NULL, NULL))
        driver = driver_for(definition->prototype);
    const HostSource source = {executable->submission->files[PART_HOST].text, definition->prototype,
                               driver, definition->host_flags};
    executable->host = runner_pool_compile(executable->runners, source, error);
    return executable->host != NULL;
}

static char *altered_kernel(const Executable *executable, GError **error)
{
    g_autofree char *code = text_without_comments(executable->solution->files[PART_KERNEL].text);
    g_autoptr(GString) kernel = g_string_new(code);
    const Alteration *alterations = executable->suite->alterations;
    for (size_t i = 0; i < MOST_ALTERATIONS && alterations[i].from; i++) {
        if (!g_string_replace(kernel, alterations[i].from, alterations[i].to, 0)) {
            g_set_error(error, COURSE_ERROR, 0, "the suite alters `%s`, which the solution lacks",
                        alterations[i].from);
            return NULL;
        }
    }
    return g_strdup(kernel->str);
}

/* A host is judged apart, on the course's kernel, except where the two run together. */
static char *source_for(const Executable *executable, Run run, GError **error)
{
    if (executable->solution->files[PART_KERNEL].state == FILE_NONE)
        return g_strdup("");
    if (run.with_host && run.runner == RUNNER_CHECKED)
        return altered_kernel(executable, error);
    const bool is_simulated = run.runner == RUNNER_SIMULATOR;
    return g_strconcat(is_simulated && run.test && run.test->is_backwards ? mirrored_ids : "",
                       is_simulated ? kernel_warnings : "",
                       executable->submission->files[PART_KERNEL].text, NULL);
}

static json_t *new_job(const Executable *executable, Run run, double seconds, GError **error)
{
    g_autofree char *source = source_for(executable, run, error);
    if (!source)
        return NULL;
    const ExerciseSuite *definition = executable->suite;
    const char *options = definition->kernel_options ? definition->kernel_options : "";
    if (run.test && run.test->options)
        options = run.test->options;
    const char *type = !run.test ? "build" : run.with_host ? "host" : "kernel";
    const json_int_t total_steps = run.test && run.test->is_truncated
                                       ? TRUNCATED_STEPS
                                       : MAX(definition->total_steps, TOTAL_STEPS);
    return json_pack("{ss ss ss sf sb sb sb sI sI sI sI}", "type", type, "source", source,
                     "options", options, "seconds", seconds, "quiet", run.is_quiet, "measure",
                     run.measure, "unoptimised", executable->is_unoptimised, "poison",
                     (json_int_t)run.poison, "repeats", (json_int_t)run.repeats, "item_steps",
                     MAX(definition->item_steps, ITEM_STEPS), "total_steps", total_steps);
}

static bool describe_host(Executable *executable, json_t *job, Run run, GError **error)
{
    if (!executable_start_host(executable, error))
        return false;
    if (!host_build_finish(executable->host)) {
        g_set_error(error, COURSE_ERROR, 0, "the host code did not compile:\n%s",
                    host_build_log(executable->host));
        return false;
    }
    const BuildKind kind = run.runner == RUNNER_CHECKED ? BUILD_CHECKED : BUILD_PLAIN;
    g_autofree char *secret = g_strdup_printf("%d", run.test->secret);
    json_object_update_new(job, json_pack("{so ss ss sO sI si}", "library",
                                          json_any_text(host_build_library(executable->host, kind)),
                                          "secret", run.runner == RUNNER_CHECKED ? secret : "",
                                          "device_type", executable->runners->device->type,
                                          "settings", run.test->settings, "fail_call",
                                          (json_int_t)run.fail_call, "fail_code", run.fail_code));
    return true;
}

static json_t *describe_array(const Array *array, json_int_t offset)
{
    const bool is_constant = array->form == FORM_CONSTANT;
    g_autofree char *pointer =
        g_strconcat(is_constant ? "__constant " : "__global ", type_name(array->type), "*", NULL);
    json_t *value = json_pack("{ss sI sI sb sb}", "type", pointer, "offset", offset, "bytes",
                              (json_int_t)array_bytes(array), "input", array->role == ROLE_INPUT,
                              "constant", is_constant);
    if (array->form == FORM_IMAGE)
        json_object_update_new(value, json_pack("{ss s{sI sI}}", "type", "image2d_t", "image",
                                                "width", (json_int_t)array->layout.width, "height",
                                                (json_int_t)array->layout.height));
    return value;
}

static bool describe_case(json_t *job, Run run, int file, GError **error)
{
    if (run.test->trouble) {
        g_set_error_literal(error, COURSE_ERROR, 0, run.test->trouble);
        return false;
    }
    json_t *values = json_copy(run.test->scalars);
    json_object_set_new(job, "values", values);
    json_object_set_new(job, "timed", json_boolean(run.test->is_timed));
    json_object_set(job, "launches", run.test->launches);
    json_int_t offset = 0;
    for (size_t i = 0; i < run.test->arrays->len; i++) {
        const Array *array = run.test->arrays->pdata[i];
        const bool is_blank = run.test->is_timed && !array->data;
        const ssize_t bytes = is_blank ? 0 : (ssize_t)array_bytes(array);
        g_autofree char *poison = array->data ? NULL : g_malloc(bytes);
        if (poison)
            poison_fill(poison, bytes, run.poison);
        if (pwrite(file, poison ? poison : array->data, bytes, offset) != bytes) {
            g_set_error(error, COURSE_ERROR, 0, "there is no memory for the case's arrays");
            return false;
        }
        json_t *value = describe_array(array, offset);
        json_object_set_new(value, "blank", json_boolean(is_blank));
        json_object_set_new(values, array->name, value);
        offset += bytes;
    }
    return true;
}

static void collect_arrays(Outcome *outcome, int file)
{
    off_t offset = 0;
    for (size_t i = 0; i < outcome->run.test->arrays->len; i++) {
        const Array *array = outcome->run.test->arrays->pdata[i];
        const ssize_t bytes = (ssize_t)array_bytes(array);
        void *contents = g_malloc(bytes);
        g_hash_table_insert(outcome->arrays, g_strdup(array->name), contents);
        if (pread(file, contents, bytes, offset) != bytes)
            poison_fill(contents, bytes, outcome->run.poison);
        offset += bytes;
    }
}

json_t *executable_job(Executable *executable, Run run, double seconds, int file, GError **error)
{
    g_autoptr(json_t) job = new_job(executable, run, seconds, error);
    if (!job || (run.with_host && !describe_host(executable, job, run, error)) ||
        (run.test && !describe_case(job, run, file, error)))
        return NULL;
    return g_steal_pointer(&job);
}

/* Checks that share a GPU name one file in CLBOOK_TURNS. Closing the result ends the turn. */
static int take_turn(void)
{
    const char *path = g_getenv("CLBOOK_TURNS");
    const int fd = path ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (fd >= 0)
        flock(fd, LOCK_EX);
    return fd;
}

Outcome *executable_run(Executable *executable, Run run, double seconds)
{
    Outcome *outcome = g_new(Outcome, 1);
    *outcome = (Outcome){run, NULL, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    const bool is_cautious = executable->is_unoptimised && run.runner == RUNNER_DEVICE;
    Session *session =
        runner_pool_session(executable->runners, is_cautious ? RUNNER_CAUTIOUS : run.runner);
    const int file = session_arrays(session);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) job = executable_job(executable, run, seconds, file, &error);
    if (!job) {
        outcome->reply = json_pack("{so}", "trouble", json_any_text(error ? error->message : NULL));
        return outcome;
    }
    const int turn = run.runner == RUNNER_DEVICE ? take_turn() : -1;
    outcome->reply = session_run(session, job);
    if (turn >= 0)
        close(turn);
    if (run.test && !run.test->is_timed && json_flag(outcome->reply, "finished"))
        collect_arrays(outcome, file);
    return outcome;
}

void executable_warm(Executable *executable)
{
    const SourceFile *files = executable->submission->files;
    const FileState kernel = files[PART_KERNEL].state;
    if (kernel == FILE_WRITTEN || kernel == FILE_GIVEN) {
        g_autoptr(json_t) build =
            new_job(executable, (Run){.runner = RUNNER_DEVICE}, WARMING_SECONDS, NULL);
        session_warm(runner_pool_session(executable->runners, RUNNER_DEVICE), &build, 1);
    }
    if (kernel == FILE_WRITTEN && simulator_is_installed())
        session_warm(runner_pool_session(executable->runners, RUNNER_SIMULATOR), NULL, 0);
    if (files[PART_HOST].state == FILE_WRITTEN) {
        session_warm(runner_pool_session(executable->runners, RUNNER_CHECKED), NULL, 0);
        executable_start_host(executable, NULL);
    }
}
