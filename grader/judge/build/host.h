/* Compiles a student's host code, in the sandbox, into libraries that a runner can load. */
#pragma once

#include "checker/evidence.h"
#include "grader/sandbox/sandbox.h"

typedef enum { BUILD_CHECKED, BUILD_PLAIN, BUILD_COUNT } BuildKind; /* with the sanitizer or not */

typedef struct HostBuild HostBuild;

typedef struct {
    const char *text;
    const char *prototype; /* of the function that the contract asks for */
    const char *driver;
    const char *flags; /* more for the compiler and linker, or NULL */
} HostSource;

/* Starts the compilers in a new folder inside `stage`, and returns at once. */
HostBuild *host_build_start(Sandbox *sandbox, const char *stage, HostSource source, GError **error);

/* Whether it has succeeded, and with this very source. */
bool host_build_is_of(const HostBuild *build, HostSource source);

/* Waits for them, and returns whether the libraries are there. */
bool host_build_finish(HostBuild *build);
/* What the compiler printed, and why it failed if that was not its own doing. */
const char *host_build_log(const HostBuild *build);
/* Whether the machine failed to start a compiler at all. */
bool host_build_never_started(const HostBuild *build);
/* A function that the code calls and may not, or NULL. */
const char *host_build_refused(const HostBuild *build);
const char *host_build_library(const HostBuild *build, BuildKind kind);

/* Fills `lines` with the lines of host.c that the place's frames lie in, skipping those in other
 * files. Returns how many there are. */
size_t host_build_lines(HostBuild *build, BuildKind kind, Place place, int *lines, size_t room);

void host_build_free(HostBuild *build);
