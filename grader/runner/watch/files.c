/* Follows the files that a host opens, to find one that is never closed, and one that is made under
 * a name that does not hold the scenario's `own_files`. */
#include "checker/source/frames.h"
#include "grader/runner/job/job.h"
#include "grader/runner/watch/watch.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEVER_CLOSED(function)                                                                   \
    "the file opened here is never closed\nA process may have only so many open. Call " function \
    " on every path out of the function."

typedef struct {
    int number;
    Place at;
    struct stat file;
} Descriptor;

static LIST_OF(Descriptor) descriptors;

void files_begin(void)
{
    strict_lock();
    descriptors.count = 0;
    strict_unlock();
}

/* The C library may have closed it, as closedir does, and used its number again. */
static bool is_still_open(const Descriptor *descriptor)
{
    struct stat now;
    return fstat(descriptor->number, &now) == 0 && now.st_dev == descriptor->file.st_dev &&
           now.st_ino == descriptor->file.st_ino;
}

void files_report_leaks(void)
{
    const Descriptor *leaked = list_find(descriptor, descriptors, is_still_open(descriptor));
    if (leaked)
        evidence_add(&reply.evidence, CERTAIN, KIND_LEAK, leaked->at, NEVER_CLOSED("close"));
}

static int remember(int number)
{
    Descriptor descriptor = {.number = number};
    if (number < 0 || driver_is_calling || fstat(number, &descriptor.file) != 0)
        return number;
    descriptor.at = place_here();
    strict_lock();
    list_add(descriptors, descriptor);
    strict_unlock();
    return number;
}

static void forget(int number)
{
    strict_lock();
    size_t kept = 0;
    LIST_EACH (descriptor, descriptors)
        if (descriptor->number != number)
            descriptors.items[kept++] = *descriptor;
    descriptors.count = kept;
    strict_unlock();
}

static void check_new_name(const char *name)
{
    const char *own = job.scenario.own_files;
    if (!own || strstr(name, own) || g_str_has_prefix(name, "/dev/"))
        return;
    strict_lock();
    evidence_add(&reply.evidence, CERTAIN, KIND_WRONG_ANSWER, place_here(),
                 "the file %s is made, and `path` is %s\nTwo jobs would share that file. It may "
                 "also be on another file system than `path`, and rename then fails. Make its name "
                 "by adding to `path`.",
                 name, own);
    strict_unlock();
}

static int open_in(int folder, const char *name, int flags, va_list rest)
{
    const bool has_mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    if (flags & O_CREAT)
        check_new_name(name);
    return remember(openat(folder, name, flags, has_mode ? va_arg(rest, mode_t) : 0));
}

WRAP(int, openat, int folder, const char *name, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const int number = open_in(folder, name, flags, rest);
    va_end(rest);
    return number;
}

WRAP(int, open, const char *name, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const int number = open_in(AT_FDCWD, name, flags, rest);
    va_end(rest);
    return number;
}

WRAP(int, creat, const char *name, mode_t mode)
{
    return __wrap_open(name, O_CREAT | O_WRONLY | O_TRUNC, mode);
}

WRAP(int, mkstemp, char *pattern)
{
    check_new_name(pattern);
    return remember(mkstemp(pattern));
}

WRAP(int, close, int number)
{
    forget(number);
    return close(number);
}

static FILE *expect_fclose(FILE *file)
{
    if (file && !driver_is_calling)
        heap_expect_free(file, NEVER_CLOSED("fclose"));
    return file;
}

WRAP(FILE *, fopen, const char *name, const char *mode)
{
    if (*mode != 'r')
        check_new_name(name);
    return expect_fclose(fopen(name, mode));
}

WRAP(FILE *, fdopen, int number, const char *mode)
{
    FILE *file = fdopen(number, mode);
    if (file)
        forget(number);
    return expect_fclose(file);
}

WRAP(int, fclose, FILE *file)
{
    heap_expect_nothing(file);
    return fclose(file);
}
