/* clbook grade: from the LMS's download to marks and feedback. */
#include "commands.h"
#include "dry_run.h"
#include "intake.h"
#include "options.h"
#include "overrides.h"
#include "pool.h"
#include "reports.h"
#include "roster.h"
#include "similarity.h"
#include "slurm.h"

#include <locale.h>
#include <stdio.h>

typedef struct {
    GradeOptions options;
    Assignment *assignment;
    Sandbox *sandbox; /* also owns the scratch folders, which then go even after kill -9 */
    Class *class;
    Gradebook *gradebook;
    Records *records;
    Headcount headcount;
} Run;

static void run_clear(Run *run)
{
    records_free(run->records);
    gradebook_free(run->gradebook);
    class_free(run->class);
    sandbox_free(run->sandbox);
    assignment_free(run->assignment);
    options_clear(&run->options);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static bool gather_class(Run *run, GError **error)
{
    const GradeOptions *options = &run->options;
    g_autofree char *store = sandbox_new_folder(run->sandbox, error);
    if (!store)
        return false;
    run->class = class_new(run->assignment, store);
    if (!intake_read(run->class, options->submissions, options->student, error))
        return false;
    if (options->gradebook)
        run->gradebook = gradebook_read(run->class, options->gradebook, options->column, error);
    if ((options->gradebook && !run->gradebook) ||
        (options->roster && !roster_read(run->class, options->roster, error)))
        return false;
    class_sort(run->class);
    for (unsigned i = 0; i < run->class->notes->len; i++)
        fprintf(stderr, "Note: %s.\n", (char *)run->class->notes->pdata[i]);
    g_autofree char *overrides = g_build_filename(options->out, "overrides.csv", NULL);
    return !options->out || overrides_apply(run->class, overrides, error);
}

static bool open_records(Run *run, GError **error)
{
    const GradeOptions *options = &run->options;
    g_autofree char *own = records_read_seed(options->out, NULL);
    g_autofree char *adopted =
        options->merge && !own ? records_read_seed(options->merge[0], NULL) : NULL;
    const char *seed = run->assignment->seed ? run->assignment->seed : adopted;
    const bool shared = options->shard_count > 0 || options->slurm_shards > 0;
    run->records = records_open(options->out, seed, shared, error);
    g_autofree char *overrides = g_build_filename(options->out, "overrides.csv", NULL);
    if (!run->records || !options_remember(options, error) || !overrides_start(overrides, error))
        return false;
    for (char **other = options->merge; other && *other; other++)
        if (!records_import(run->records, *other, error))
            return false;
    return true;
}

static bool grade_students(Run *run, GError **error)
{
    const GradeOptions *options = &run->options;
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    for (int i = 0; i < (int)run->class->students->len; i++)
        if (!options->shard_count || i % options->shard_count == options->shard - 1)
            g_ptr_array_add(students, run->class->students->pdata[i]);
    g_autofree char *scratch = sandbox_new_folder(run->sandbox, error);
    g_autofree char *hidden = options_private_paths(options);
    Examiner examiner = {.class = run->class,
                         .records = run->records,
                         .setup = {.seed = run->records->seed,
                                   .device = run->assignment->device,
                                   .sandbox = sandbox_name(run->sandbox),
                                   .hidden = hidden,
                                   .scratch = scratch},
                         .allow_no_simulator = options->allow_no_simulator,
                         .one_at_a_time = options->student};
    const bool graded =
        scratch && pool_run(&examiner, students, options->jobs, !options->merge, error);
    examiner_clear(&examiner);
    return graded;
}

static void print_summary(const Run *run)
{
    const Headcount *count = &run->headcount;
    const char *out = run->options.out;
    printf("%u marked", count->marked);
    if (count->missing)
        printf(", %u with nothing to grade", count->missing);
    if (count->held)
        printf(", %u held for your decision", count->held);
    if (count->errors)
        printf(", %u not graded through no fault of theirs (run this again)", count->errors);
    printf(".\n\n  Marks       %s/grades.csv\n  Class page  %s/index.html\n", out, out);
    if (run->gradebook)
        printf("  To upload   %s/gradebook.csv\n", out);
    if (run->options.similarity)
        printf("  Similarity  %s/similarity.csv\n", out);
    if (count->held)
        printf("  Decide in   %s/overrides.csv\n", out);
}

static bool write_reports(Run *run, GError **error)
{
    const GradeOptions *options = &run->options;
    if (!report_class(run->class, run->records, run->gradebook, &run->headcount, error) ||
        (options->student && !report_hosted(run->class, run->records, error)) ||
        (options->similarity && !similarity_report(run->class, run->records, run->sandbox, error)))
        return false;
    print_summary(run);
    return true;
}

static bool grade(Run *run, GError **error)
{
    const GradeOptions *options = &run->options;
    run->assignment = assignment_load(options->course, options->chapters, error);
    if (!run->assignment || (options->similarity && !similarity_available(error)))
        return false;
    if (options->device) {
        g_free(run->assignment->device);
        run->assignment->device = g_strdup(options->device);
    }
    run->sandbox = options_open_sandbox(options, error);
    if (!run->sandbox || !gather_class(run, error))
        return false;
    if (options->dry_run) {
        report_intake(run->class);
        return true;
    }
    if (!open_records(run, error))
        return false;
    if (options->slurm_shards)
        return slurm_submit(options->without_slurm, run->records->folder, options->slurm_shards,
                            options->jobs, options->sbatch, error);
    if (!grade_students(run, error))
        return false;
    if (!options->shard_count)
        return write_reports(run, error);
    printf(
        "Shard %d of %d is graded. When all are, run this with --merge DIR in place of --shard.\n",
        options->shard, options->shard_count);
    return true;
}

static int run_grade(int argc, char **argv)
{
    /* libarchive gives names in the locale's character set, and drops those that it lacks. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_auto(Run) run = {0};
    g_autoptr(GError) error = NULL;
    if (!options_parse(&run.options, argc, argv))
        return EXIT_TROUBLE;
    if (!grade(&run, &error))
        return command_refused(error);
    return run.headcount.errors ? EXIT_TROUBLE : 0;
}

COMMAND(GRADE_COMMAND, run_grade)
