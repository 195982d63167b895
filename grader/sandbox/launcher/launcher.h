/* The parts of clbook-confine. It starts once for each confined program, so to start quickly it
 * uses only libc and libseccomp. */
#pragma once

#include "grader/sandbox/shared/protocol.h"

#include <stdbool.h>
#include <sys/types.h>

/* `arguments` are those between FD_COUNT and "--", and `command` those after. */
int supervisor_main(int fd_count, char **arguments, char **command);
int sandbox_init_main(int fd_count, char **arguments, char **command);

void send_message(int fd, MessageKind kind, int status);

/* The most threads that a program and its children may have together. */
long thread_limit(void);

/* Each names the limit that has been passed, or returns MESSAGE_STARTED if none has. */
MessageKind check_output(void);
MessageKind check_processes(pid_t group, bool *is_alone);
MessageKind check_disk(const char *folder, pid_t group);

/* Files that the grader hands over are not charged to the program. */
void exempt_given_files(int fd_count);

/* Does for programs in the folder what the linker could not under FILTER_METADATA. */
void make_files_runnable(const char *folder);

void kill_own_children(void);

/* Joins a new group, and gives it the rights that the settings name until they are removed. */
bool acl_add_entries(char **settings);
void acl_remove_entries(char **settings);

/* Returns the version of Landlock that now confines this process, or -1 with errno set. */
int landlock_confine(char **settings);

typedef enum {
    FILTER_LOCAL_SOCKETS = 1, /* lets a driver make, but never connect, a Unix socket */
    FILTER_METADATA = 2,      /* for Landlock, which does not guard modes, owners and times */
    FILTER_NEIGHBOURS = 4,    /* other processes of the same user are in sight */
    FILTER_SIGNALS = 8,       /* ... and nothing else stops signals to them */
} FilterOptions;

/* Installs the seccomp filter. Returns false with errno set if it could not. */
bool filter_system_calls(unsigned options);
