#include "grader/cli/debug_program.h"

#include "checker/program/program.h"
#include "common/child.h"
#include "common/files.h"
#include "common/terminal.h"
#include "grader/cli/hand_over.h"
#include "grader/command/command.h"
#include "grader/course/places.h"
#include "grader/judge/runs/runner_pool.h"
#include "grader/tutor/debugger.h"

#include <stdio.h>

int fail_to_start_gdb(const char *why)
{
    return command_fail("cannot start gdb: %s. `make setup WITH=debug` installs it.", why);
}

static int run_gdb_on(char **program, const char *item, const char *folder)
{
    g_autofree char *simulator = g_build_filename(places()->libexec, "clbook-sim.so", NULL);
    const ProgramOptions checked = {.libexec = places()->libexec, .settings.simulator = simulator};
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) environment = program_environment(&checked, folder, &error);
    if (!environment)
        return command_fail("%s", error->message);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "gdb", "--quiet", NULL);
    debugger_add_kernel_steps(builder, folder, item, false);
    g_strv_builder_add(builder, "--args");
    g_strv_builder_addv(builder, (const char **)program);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GString) advice = g_string_new(NULL);
    wrap_append(advice, "", DEBUGGER_ADVICE);
    fputs(advice->str, stderr);
    Ending ending;
    return child_run(command, environment, NULL, NULL, &ending, &error)
               ? ending.exit
               : fail_to_start_gdb(error->message);
}

int debug_program(char **program, const char *item)
{
    g_autofree char *found = g_find_program_in_path(*program);
    if (!found)
        return command_fail("there is no program %s. One in this folder needs ./ before its name.",
                            *program);
    if (!simulator_is_installed())
        return command_fail("the simulator is not set up. Run `make setup`.");
    if (!prepare_program_checker())
        return EXIT_TROUBLE;
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("clbook-debug-XXXXXX", &error);
    if (!folder)
        return command_fail("%s", error->message);
    const int status = run_gdb_on(program, item, folder);
    remove_tree(folder);
    return status;
}
