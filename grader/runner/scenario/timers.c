/* The C library's timers and sleeps, which follow the fake clock while that is on. */
#include "grader/runner/job/job.h"
#include "grader/runner/scenario/scenario.h"

#include <sys/time.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

/* No clock starts at zero, so a reading that is kept in a float loses its small part, as it would
 * on any machine. A sleep overruns by Linux's timer slack. */
#define SINCE_1970 ((Nanoseconds)1800000000 * NS_PER_SECOND + NS_PER_SECOND / 3)
#define SINCE_BOOT ((Nanoseconds)3000000 * NS_PER_SECOND + NS_PER_SECOND / 7)
enum { SLACK_NS = 50000 };

static Nanoseconds read_clock(clockid_t id)
{
    strict_lock();
    clock_poll();
    const bool is_calendar = id == CLOCK_REALTIME || id == CLOCK_REALTIME_COARSE || id == CLOCK_TAI;
    const Nanoseconds reading = id == CLOCK_PROCESS_CPUTIME_ID || id == CLOCK_THREAD_CPUTIME_ID
                                    ? clock_busy()
                                    : clock_now() + (is_calendar ? SINCE_1970 : SINCE_BOOT);
    strict_unlock();
    return reading;
}

WRAP(int, clock_gettime, clockid_t id, struct timespec *time)
{
    if (!clock_is_on())
        return clock_gettime(id, time);
    const Nanoseconds reading = read_clock(id);
    *time = (struct timespec){reading / NS_PER_SECOND, reading % NS_PER_SECOND};
    return 0;
}

WRAP(int, timespec_get, struct timespec *time, int base)
{
    if (!clock_is_on() || base != TIME_UTC)
        return timespec_get(time, base);
    __wrap_clock_gettime(CLOCK_REALTIME, time);
    return base;
}

WRAP(int, gettimeofday, struct timeval *time, void *zone)
{
    if (!clock_is_on())
        return gettimeofday(time, zone);
    const Nanoseconds reading = read_clock(CLOCK_REALTIME);
    *time = (struct timeval){reading / NS_PER_SECOND, reading % NS_PER_SECOND / 1000};
    return 0;
}

WRAP(time_t, time, time_t *copy)
{
    const time_t seconds = clock_is_on() ? read_clock(CLOCK_REALTIME) / NS_PER_SECOND : time(NULL);
    if (copy)
        *copy = seconds;
    return seconds;
}

WRAP(clock_t, clock, void)
{
    if (!clock_is_on())
        return clock();
    return read_clock(CLOCK_PROCESS_CPUTIME_ID) / (NS_PER_SECOND / CLOCKS_PER_SEC);
}

static int pass(Nanoseconds duration)
{
    strict_lock();
    clock_sleep(MAX(duration, 0) + SLACK_NS);
    strict_unlock();
    return 0;
}

static Nanoseconds length_of(const struct timespec *time)
{
    return MIN(time->tv_sec, UINT32_MAX) * NS_PER_SECOND + time->tv_nsec;
}

WRAP(int, nanosleep, const struct timespec *duration, struct timespec *left)
{
    return clock_is_on() ? pass(length_of(duration)) : nanosleep(duration, left);
}

WRAP(int, thrd_sleep, const struct timespec *duration, struct timespec *left)
{
    return clock_is_on() ? pass(length_of(duration)) : thrd_sleep(duration, left);
}

WRAP(int, clock_nanosleep, clockid_t id, int flags, const struct timespec *time,
     struct timespec *left)
{
    if (!clock_is_on())
        return clock_nanosleep(id, flags, time, left);
    return pass(length_of(time) - (flags & TIMER_ABSTIME ? read_clock(id) : 0));
}

WRAP(int, usleep, useconds_t microseconds)
{
    return clock_is_on() ? pass((Nanoseconds)microseconds * 1000) : usleep(microseconds);
}

WRAP(unsigned, sleep, unsigned seconds)
{
    return clock_is_on() ? (unsigned)pass((Nanoseconds)seconds * NS_PER_SECOND) : sleep(seconds);
}
