#include "grader/tutor/debugger.h"

#include "checker/debugging.h"
#include "common/text.h"
#include "grader/course/places.h"

void debugger_add_step(GStrvBuilder *command, const char *format, ...)
{
    g_autofree char *step = FORMATTED(format);
    g_strv_builder_add_many(command, "-ex", step, NULL);
}

bool debugger_is_work_item(const char *text)
{
    return g_regex_match_simple("^[0-9]{1,18}([ ,][0-9]{1,18}){0,2}\\z", text, G_REGEX_RAW, 0);
}

void debugger_add_kernel_steps(GStrvBuilder *command, const char *folder, const char *item,
                               bool always_stops)
{
    g_autofree char *script =
        g_build_filename(places()->home, "grader", "tutor", "debugger.py", NULL);
    g_strv_builder_add_many(command, "-x", script, NULL);
    debugger_add_step(command, "set environment " DEBUG_FOLDER_VARIABLE "=%s", folder);
    if (item)
        debugger_add_step(command, "workitem %s", item);
    else
        debugger_add_step(command, always_stops ? "python stop_at_fault_or_start()" : "fault");
}
