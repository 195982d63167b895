/* What the files of this folder share. */
#pragma once

#include "common/text.h"
#include "grader/sandbox/sandbox.h"
#include "grader/sandbox/shared/protocol.h"
#include "grader/sandbox/view.h"

typedef enum { KIND_BUBBLEWRAP, KIND_LANDLOCK, KIND_USER, KIND_LIMITS, KIND_COUNT } SandboxKind;

struct Sandbox {
    SandboxKind kind;
    char *libexec, *launcher;
    GStrv hidden;
    char *root; /* holds the scratch folders */
    unsigned folder_count;
    GPid cleaner; /* removes `root` once every copy of `lifeline` is closed */
    int lifeline;
    int registry;       /* holds the ids of separate users */
    GPtrArray *running; /* of Process */
};

/* The whole command line that starts `spec` in the sandbox, ending with NULL. */
GPtrArray *launch_command(Sandbox *sandbox, const ProcessSpec *spec);

/* For KIND_USER: the init process's settings, and the supervisor's. */
void add_user_settings(GPtrArray *settings, Sandbox *sandbox, const View *view);
void add_acl_settings(GPtrArray *settings, const Sandbox *sandbox, const View *view);

/* Starts a program in a process group of its own, which Ctrl-C does not reach, with fds[i] as its
 * descriptor i (-1 for /dev/null) and no others. Returns 0 on failure. */
GPid spawn_apart(char **argv, const int *fds, size_t fd_count, GError **error);
void wait_for_child(GPid child);

/* Kills the process and waits until all of it has gone. */
void process_stop(Process *process);

/* Sets `error` from errno. */
void set_system_error(GError **error, const char *what);
