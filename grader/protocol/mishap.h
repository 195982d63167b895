/* The accidents that a case can order, and the trace carries out. */
#pragma once

typedef enum {
    MISHAP_INTERRUPT,      /* SIGINT, as from Ctrl-C */
    MISHAP_KILL,           /* SIGKILL */
    MISHAP_KILL_IN_WRITE,  /* the same, part of the way through the next write to a file */
    MISHAP_KILL_AT_RENAME, /* the same, just before the next rename */
    MISHAP_DISK_FULL,      /* from then on, writes to files are cut short and fail */
    MISHAP_RESET,          /* the device is reset, so the running launch's context is lost */
    MISHAP_RESET_IN_READ,  /* the same, half-way through the next read or map */
} Mishap;
