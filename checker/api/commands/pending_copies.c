/* Whether the host leaves its memory alone while a copy from it or to it is pending. */
#include "checker/api/commands/command.h"
#include "checker/source/frames.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

/* The pending commands that read the host's memory, and those that fill it. */
static GQueue uploads, downloads;

static Command *first_user_of(const GQueue *copies, Range range)
{
    for (const GList *node = copies->head; node; node = node->next)
        if (ranges_overlap(((const Command *)node->data)->host, range))
            return node->data;
    return NULL;
}

void copy_watch(Command *command, bool blocking)
{
    if (!command->host.size)
        return;
    g_queue_push_tail_link(command->fills_host ? &downloads : &uploads, &command->in_copies);
    if (blocking || (command->host_has_gaps && command->fills_host))
        return;
    if (command->fills_host) {
        host_forbid(command->host, NOT_YET_FILLED, command->object.made_by);
    } else if (!first_user_of(&downloads, command->host)) {
        command->digest = digest_of(command->host);
        command->has_digest = true;
    }
}

void copy_forget(Command *command)
{
    if (command->host.size)
        g_queue_unlink(command->fills_host ? &downloads : &uploads, &command->in_copies);
}

bool host_is_there(Range range)
{
    if (strict_usable_size(range) < range.size)
        return false;
    /* A program need not have AddressSanitizer, and a large block that is freed is unmapped. */
    const size_t before = (uintptr_t)range.start % (size_t)getpagesize();
    return !driver.config->is_whole_program || !range.size ||
           msync(range.start - before, before + range.size, MS_ASYNC) == 0 || errno != ENOMEM;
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

static bool has_changed(const Command *command)
{
    host_open(command->host);
    const bool differs = command->has_digest && digest_of(command->host) != command->digest;
    host_close(command->host);
    return differs;
}

bool copy_check(const Command *command)
{
    const bool is_there = host_is_there(command->host);
    if (program_has_ended())
        return is_there && !has_changed(command);
    if (!is_there)
        report_too_early(command, CERTAIN, "gone");
    /* The gaps between a rectangle's rows are the host's to change. */
    else if (has_changed(command))
        report_too_early(command, command->host_has_gaps ? SUSPECTED : CERTAIN, "changed");
    return is_there;
}

Command *copies_check_free(Range freed)
{
    Command *user = first_user_of(&uploads, freed);
    if (!user)
        user = first_user_of(&downloads, freed);
    if (!user || context_of(&user->object)->is_lost)
        return NULL;
    evidence_relate(report_too_early(user, CERTAIN, "freed"), place_here(), "it is freed here");
    return user;
}

/* A mapping is the driver's memory, and a static array outlives a function. */
static const Command *first_left_behind(const GQueue *copies)
{
    for (const GList *node = copies->head; node; node = node->next) {
        const Command *command = node->data;
        if (!command_is_mapping(command) && !command->object.made_by->is_trusted &&
            !context_of(&command->object)->is_lost &&
            (driver.config->is_whole_program || !dladdr(command->host.start, &(Dl_info){0})))
            return command;
    }
    return NULL;
}

static void report_left_behind(const Command *command)
{
    const Call *call = command->object.made_by;
    if (!driver.has_failed_call && command->fills_host) {
        g_autofree char *fault =
            driver.config->is_whole_program
                ? g_strdup_printf("nothing ever waits for this %s, so its data never comes",
                                  call->name)
                : g_strdup_printf(
                      "%s does not wait, and the function returns before the data has come",
                      call->name);
        call_report(call, CERTAIN, KIND_MISSING_WAIT,
                    "%s\nWith CL_FALSE the call only puts the command in the queue. Neither "
                    "clFlush nor releasing the queue waits for it. Pass CL_TRUE, or call "
                    "clFinish or clWaitForEvents.",
                    fault);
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
    const Command *worst = first_left_behind(&downloads);
    if (!worst)
        worst = first_left_behind(&uploads);
    if (worst)
        report_left_behind(worst);
}
