/* Whether the host leaves its memory alone while a copy from it or to it is pending. */
#include "checker/api/commands/command.h"
#include "checker/source/frames.h"

#include <dlfcn.h>
#include <string.h>

static Command *pending_user_of(Range range, bool fills_only)
{
    for (const GList *node = pending_commands.head; node; node = node->next) {
        Command *command = node->data;
        if ((command->fills_host || !fills_only) && ranges_overlap(command->host, range))
            return command;
    }
    return NULL;
}

void copy_watch(Command *command)
{
    if (!command->host.size || (command->host_has_gaps && command->fills_host))
        return;
    if (command->fills_host)
        host_forbid(command->host, NOT_YET_FILLED, command->object.made_by);
    else if (!pending_user_of(command->host, true))
        command->snapshot = g_memdup2(command->host.start, command->host.size);
}

static Evidence *report_too_early(const Command *command, Certainty certainty, const char *what)
{
    return call_report(command->object.made_by, certainty, KIND_MISSING_WAIT,
                       "%s does not wait, and its host memory is %s before the copy is done\n"
                       "With CL_FALSE the call only puts the command in the queue; the copy "
                       "happens later. Pass CL_TRUE, or leave the memory alone until you have "
                       "waited.",
                       command->object.made_by->name, what);
}

bool copy_check(const Command *command)
{
    if (strict_usable_size(command->host) < command->host.size) {
        report_too_early(command, CERTAIN, "gone");
        return false;
    }
    host_open(command->host);
    /* The gaps between a rectangle's rows are the host's to change. */
    if (command->snapshot &&
        memcmp(command->snapshot, command->host.start, command->host.size) != 0)
        report_too_early(command, command->host_has_gaps ? SUSPECTED : CERTAIN, "changed");
    host_close(command->host);
    return true;
}

Command *copies_check_free(Range freed)
{
    Command *user = pending_user_of(freed, false);
    if (!user || context_of(&user->object)->is_lost)
        return NULL;
    evidence_relate(report_too_early(user, CERTAIN, "freed"), place_here(), "it is freed here");
    return user;
}

/* A static array outlives the function, and a mapping is the driver's memory. */
static bool uses_callers_memory(const Command *command)
{
    const bool is_mapping =
        command->type == CL_COMMAND_MAP_BUFFER || command->type == CL_COMMAND_UNMAP_MEM_OBJECT;
    return command->host.size && !is_mapping && !command->object.made_by->is_trusted &&
           !dladdr(command->host.start, &(Dl_info){0});
}

static void report_left_behind(const Command *command)
{
    const Call *call = command->object.made_by;
    if (!driver.has_failed_call && command->fills_host) {
        call_report(call, CERTAIN, KIND_MISSING_WAIT,
                    "%s does not wait, and the function returns before the data has come\n"
                    "With CL_FALSE the call only puts the command in the queue. Neither "
                    "clFlush nor releasing the queue waits for it. Pass CL_TRUE, or call "
                    "clFinish or clWaitForEvents.",
                    call->name);
    } else if (driver.has_failed_call) {
        /* Releasing with commands pending is valid, and an upload changes none of the caller's
         * memory. Whether it does harm is up to the caller. */
        Evidence *entry = call_report(
            call, command->fills_host ? CERTAIN : SUSPECTED, KIND_MISSING_WAIT,
            "%s does not wait, and the function returns before the copy is done\nThe caller may "
            "then free an array that the driver is still using, and releasing the queue does not "
            "wait. Call clFinish in the clean-up, or pass CL_TRUE.",
            call->name);
        entry->is_warning = !command->fills_host;
    }
}

void copies_check_finished(void)
{
    /* A result that never came says more than an upload that was left behind with it. */
    const Command *worst = NULL;
    for (const GList *node = pending_commands.head; node; node = node->next) {
        const Command *command = node->data;
        if (uses_callers_memory(command) && !context_of(&command->object)->is_lost &&
            (!worst || (command->fills_host && !worst->fills_host)))
            worst = command;
    }
    if (worst)
        report_left_behind(worst);
}
