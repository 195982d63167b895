/* The process's recording, and the host's calls in it. */
#include "checker/profile/preload/preload.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Recording *recording;
static unsigned thread_count;

static _Thread_local struct {
    unsigned depth; /* a loader may call its own functions */
    Track *track;
} thread;

static Recording *map_new_file(void)
{
    const char *folder = getenv(RECORDING_VARIABLE);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" RECORDING_PREFIX "XXXXXX", folder ? folder : "");
    const int file = folder ? mkostemp(path, O_CLOEXEC) : -1;
    if (file < 0)
        return NULL;
    /* With its room taken now, a disk that fills up cannot crash the program. */
    void *memory = posix_fallocate(file, 0, sizeof(Recording)) == 0
                       ? mmap(NULL, sizeof(Recording), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    close(file);
    return memory == MAP_FAILED ? NULL : memory;
}

Recording *recorder_lock(void)
{
    static Recording unread;
    pthread_mutex_lock(&lock);
    if (!recording && !(recording = map_new_file())) {
        fputs("clbook profile: this process cannot write its recording.\n", stderr);
        recording = &unread;
    }
    return recording;
}

void recorder_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

static void start_afresh(void)
{
    pthread_mutex_init(&lock, NULL);
    recording = NULL;
    thread_count = 0;
    thread.track = NULL;
    queues_forget();
}

__attribute__((constructor)) static void prepare(void)
{
    pthread_atfork(NULL, NULL, start_afresh);
}

static void take_track(void)
{
    Recording *into = recorder_lock();
    char name[NAME_ROOM];
    snprintf(name, sizeof name, "thread %u", ++thread_count);
    thread.track = &into->tracks[recording_track(into, name, "")];
    recorder_unlock();
}

TimedCall host_call_begin(const char *name, bool is_offered, size_t bytes)
{
    if (!is_offered) {
        fprintf(stderr, "clbook profile: the program calls %s, which OpenCL lacks here.\n", name);
        abort();
    }
    if (!thread.track)
        take_track();
    const TimedCall call = {name, recording_now(), bytes, CL_SUCCESS};
    if (thread.depth++ == 0) {
        strncpy(thread.track->call, name, NAME_ROOM - 1);
        thread.track->since = call.start;
    }
    return call;
}

void host_call_end(const TimedCall *call)
{
    if (--thread.depth > 0 || !thread.track)
        return;
    const int64_t end = recording_now();
    thread.track->since = 0;
    const size_t bytes = call->error ? 0 : call->bytes;
    char copying[NAME_ROOM];
    if (bytes)
        snprintf(copying, sizeof copying, "%s with data", call->name);
    Recording *into = recorder_lock();
    const uint16_t tally = recording_call_tally(into, bytes ? copying : call->name, call->error);
    recording_add(into, (Span){.start = call->start,
                               .end = end,
                               .bytes = (int64_t)bytes,
                               .track = thread.track - into->tracks,
                               .tally = tally});
    recorder_unlock();
}
