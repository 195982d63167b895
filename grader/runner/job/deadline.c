#include "grader/runner/job/job.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static timer_t timer;
static double limit, spare, waited_before;

static double waited_by(int tasks, const char *thread)
{
    char text[96] = "";
    const int folder = openat(tasks, thread, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const int file = openat(folder, "schedstat", O_RDONLY | O_CLOEXEC);
    /* The second number is the nanoseconds spent ready to run, but not running. */
    const char *second = read(file, text, sizeof text - 1) > 0 ? strchr(text, ' ') : NULL;
    close(file);
    close(folder);
    return second ? (double)g_ascii_strtoull(second, NULL, 10) * 1e-9 : 0;
}

/* By all threads. It runs in a signal handler, so it allocates nothing. */
static double seconds_waited(void)
{
    static _Alignas(struct dirent64) char entries[16384];
    const int tasks = open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const ssize_t size = getdents64(tasks, entries, sizeof entries);
    double seconds = 0;
    for (ssize_t at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen)
        if (((struct dirent64 *)(entries + at))->d_name[0] != '.')
            seconds += waited_by(tasks, ((struct dirent64 *)(entries + at))->d_name);
    close(tasks);
    return seconds;
}

static void start_timer(double seconds)
{
    const time_t whole = (time_t)seconds;
    const struct itimerspec when = {.it_value = {whole, (long)((seconds - (double)whole) * 1e9)}};
    timer_settime(timer, 0, &when, NULL);
}

void deadline_set(double seconds)
{
    static bool has_timer;
    if (!has_timer) {
        struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = DEADLINE_SIGNAL};
        has_timer = timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
    }
    limit = seconds;
    spare = (MOST_STRETCH - 1) * seconds;
    waited_before = seconds > 0 ? seconds_waited() : 0;
    start_timer(seconds);
}

void deadline_pause(bool pauses)
{
    static struct itimerspec left;
    timer_settime(timer, 0, pauses ? &(struct itimerspec){0} : &left, pauses ? &left : NULL);
}

bool deadline_extend(void)
{
    const double waited = seconds_waited(), lost = MIN(waited - waited_before, MIN(spare, limit));
    if (lost < limit / 4)
        return false;
    waited_before = waited;
    spare -= lost;
    start_timer(lost);
    return true;
}
