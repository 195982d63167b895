/* Runs untrusted programs: confines them, watches their limits, and leaves nothing behind. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Sandbox Sandbox;
typedef struct Process Process;

/* Picks the strongest confinement that works here. `libexec` is the folder of the grader's helper
 * programs, which confined programs may read. They can never read the `hidden` folders.
 * Freeing the sandbox, or this process's death by any signal, ends its processes and removes its
 * folders. */
Sandbox *sandbox_new(const char *libexec, const char *const *hidden, GError **error);
/* Tells every process to end, without waiting: freeing them then takes no longer than for one. */
void sandbox_interrupt(Sandbox *sandbox);
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

/* "bubblewrap", "landlock", "user", or "limits" when there are limits and no confinement. */
const char *sandbox_name(const Sandbox *sandbox);

/* Makes an empty scratch folder. The caller frees the path; the sandbox removes the folder. */
char *sandbox_new_folder(Sandbox *sandbox, GError **error);

enum { PROCESS_FIRST_FD = 3 };

/* Lists end with NULL and may be NULL. Paths are the same inside the sandbox as outside. */
typedef struct {
    const char *const *argv;        /* argv[0] is looked up on PATH */
    const char *folder;             /* working folder, HOME and TMPDIR; the only writable place */
    const char *const *readable;    /* what it may read besides the system's own files */
    const char *const *environment; /* NAME=value to add, or a bare NAME to remove */
    const int *fds;                 /* become PROCESS_FIRST_FD, PROCESS_FIRST_FD + 1, ... */
    size_t fd_count;
    bool uses_device; /* needs the OpenCL drivers, their variables and device nodes */
} ProcessSpec;

typedef enum {
    PROCESS_READABLE,  /* the awaited descriptor has data, or was closed */
    PROCESS_EXITED,    /* see process_exit_code */
    PROCESS_SIGNALLED, /* see process_signal */
    /* For the rest, the process and all that it started have been killed. */
    PROCESS_OUT_OF_TIME,
    PROCESS_TOO_MUCH_OUTPUT,
    PROCESS_TOO_MUCH_MEMORY,
    PROCESS_TOO_MUCH_DISK,
    PROCESS_TOO_MANY_TASKS,
    PROCESS_NOT_STARTED, /* a fault of the machine, never of the program; the output says why */
} ProcessEvent;

/* Returns at once. Standard input is empty; standard output and error are captured together. */
Process *process_start(Sandbox *sandbox, const ProcessSpec *spec, GError **error);

/* Waits up to `seconds` for the process to end or, unless `fd` is -1, for `fd` to be readable.
 * Once the process has ended, every call with no readable `fd` repeats how it ended. */
ProcessEvent process_wait(Process *process, int fd, double seconds);
int process_exit_code(const Process *process);
int process_signal(const Process *process);

/* The start of what was printed since the last call, as untrusted bytes. The caller frees it. */
GString *process_take_output(Process *process);

/* Kills the process and all that it started. */
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)
