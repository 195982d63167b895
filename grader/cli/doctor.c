/* clbook doctor: why OpenCL does not work here, and how to repair it. */
#include "grader/doctor/doctor.h"
#include "common/terminal.h"
#include "grader/command/command.h"

#include <stdio.h>

static int run(int argc, char **argv)
{
    gboolean fix = FALSE, as_json = FALSE;
    const GOptionEntry options[] = {
        {"fix", 0, 0, G_OPTION_ARG_NONE, &fix, "Register the working drivers in the workspace",
         NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print a report to send to an instructor",
         NULL},
        {0},
    };
    if (!command_parse(&argc, &argv, options))
        return EXIT_TROUBLE;
    if (argc > 1)
        return command_fail("doctor takes no arguments. See `clbook doctor --help`.");
    g_auto(DoctorReport) report = doctor_examine(fix);
    g_autofree char *text =
        as_json ? doctor_report_json(&report) : doctor_report_text(&report, terminal_uses_colour());
    printf("%s%s", text, as_json ? "\n" : "");
    return report.chosen ? 0 : EXIT_UNFINISHED;
}

COMMAND("doctor", "", "Find out why OpenCL does not work here, and how to repair it", run)
