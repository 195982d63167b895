/* clbook doctor: why OpenCL does not work here, and how to repair it. */
#include "grader/doctor/doctor.h"
#include "common/device/device.h"
#include "grader/command/command.h"
#include "grader/report/terminal.h"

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
    json_auto_t *report = doctor_examine(fix);
    const bool kernel_ran = json_is_true(json_object_get(report, "kernel_ran"));
    g_autoptr(Device) device = kernel_ran ? device_choose(NULL, NULL) : NULL;
    json_object_set_new(report, "chosen", device ? json_string(device->name) : json_null());
    g_autofree char *text = as_json ? json_dumps(report, JSON_INDENT(2))
                                    : doctor_describe(report, terminal_uses_colour());
    printf("%s%s", text, as_json ? "\n" : "");
    return device ? 0 : EXIT_UNFINISHED;
}

COMMAND("doctor", "", "Find out why OpenCL does not work here, and how to repair it", run)
