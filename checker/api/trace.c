/* The start and end of a traced run. */
#include "checker/api/trace.h"

#include "checker/api/buffer.h"
#include "checker/api/files.h"
#include "checker/api/handlers.h"
#include "checker/api/heap.h"
#include "checker/api/hostmemory.h"
#include "checker/api/machine.h"
#include "checker/api/schedule.h"

void trace_begin(void)
{
    trace_lock();
    calls_begin();
    clock_begin();
    objects_begin();
    machine_begin();
    heap_begin();
    files_begin();
    handlers_begin();
    trace_unlock();
}

void trace_work(const char *label, double seconds)
{
    trace_lock();
    clock_work(label, (Nanoseconds)(seconds * NS_PER_SECOND + 0.5));
    trace_unlock();
}

double trace_now(void)
{
    return (double)clock_now() / NS_PER_SECOND;
}

void trace_end(bool succeeded)
{
    trace_lock();
    /* An error of the host's own making is the fault to report, and not what it left undone. */
    schedule_abandon(succeeded || calls_have_failed());
    buffers_end(succeeded && !calls_have_failed());
    /* Buffers' destructor callbacks run now, and may free memory. */
    trace_unlock();
    trace_await_callbacks();

    trace_lock();
    handlers_end();
    objects_report_leaks();
    heap_report_leaks();
    files_report_leaks();
    host_forbid_nothing();
    trace_report_calls();
    objects_end();
    clock_end();
    trace_unlock();
}
