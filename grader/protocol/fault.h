/* The accidents that a case can order, and the trace carries out. */
#pragma once

typedef enum {
    FAULT_INTERRUPT,      /* SIGINT, as from Ctrl-C */
    FAULT_KILL,           /* SIGKILL */
    FAULT_KILL_IN_WRITE,  /* the same, part of the way through the next write to a file */
    FAULT_KILL_AT_RENAME, /* the same, just before the next rename */
    FAULT_DISK_FULL,      /* from then on, writes to files are cut short and fail */
    FAULT_RESET,          /* the device is reset, so the running launch's context is lost */
    FAULT_RESET_IN_READ,  /* the same, half-way through the next read or map */
} InjectedFault;
