/* The world that a case shows to a host: fake devices, a fake clock, injected faults and files.
 * All zeros is one real device, with a modest GPU's limits, in real time. A scenario owns its text,
 * so give it copies. */
#pragma once

#include "checker/machine.h"

/* Times are in seconds, rates in bytes a second, and whatever is left at 0 costs nothing. */
typedef struct {
    double call;        /* the host's time for any OpenCL call */
    double build;       /* and more for clBuildProgram */
    double latency;     /* from a command's flush to its earliest start */
    double launch;      /* the compute engine's time for any command */
    double transfer;    /* the copy engine's */
    double bus_rate;    /* reads, writes, maps, unmaps, and buffers made from host memory */
    double memory_rate; /* fills, and copies from buffer to buffer */
} Clock;

/* What a launch takes besides Clock.launch: `step`, times its work-items, times its argument. */
typedef struct {
    char *kernel;
    double step;
    char *argument;     /* an integer parameter of the kernel; NULL counts as 1 */
    size_t least_items; /* a launch with fewer work-items takes as long as one with this many */
} KernelCost;

/* Once kernels have done `after` seconds' worth of work at full speed, they take `slowness` times
 * as long as at full speed. */
typedef struct {
    double after, slowness;
} SpeedChange;

typedef enum {
    FAULT_INTERRUPT,      /* SIGINT, as from Ctrl-C */
    FAULT_KILL,           /* SIGKILL */
    FAULT_KILL_IN_WRITE,  /* the same, part of the way through the next write to a file */
    FAULT_KILL_AT_RENAME, /* the same, just before the next rename */
    FAULT_DISK_FULL,      /* from then on, writes to files are cut short and fail */
    FAULT_RESET,          /* the device is reset, so the running launch's context is lost */
    FAULT_RESET_IN_READ,  /* the same, half-way through the next read or map */
} FaultKind;

/* It strikes once kernels have done `after` seconds' worth of work at full speed, so at the same
 * point of the job for every host. */
typedef struct {
    FaultKind kind;
    double after;
} InjectedFault;

typedef struct {
    char *name;
    GBytes *contents;
} File;

typedef LIST_OF(File) Files;

typedef struct {
    FakeMachine machine;
    DeviceLimits limits;

    int foreseen_error; /* which the case provokes, and the host must cope with */
    bool copies_parts;  /* a right host copies only part of a buffer */
    /* After a query for text, the unwritten end of the array differs from other runs'. */
    bool changes_garbage;

    bool has_folder; /* the host runs in a new folder, which holds `files` */
    Files files;
    char *own_files; /* the host may make only files whose names hold this; or NULL */

    /* The rest needs the fake clock. Lists are in the order of `after`. */
    bool has_clock;
    Clock clock;
    LIST_OF(KernelCost) kernel_costs;
    LIST_OF(SpeedChange) speed_changes;
    LIST_OF(InjectedFault) faults;
    size_t cut_writes_at; /* where FAULT_KILL_IN_WRITE and FAULT_DISK_FULL cut a file off */
    /* A launch that runs so long is stopped, and its context is lost. That is a finding, unless the
     * host may recover. */
    double watchdog;
    bool may_recover;
    /* A host that makes more launches is stopped, with a finding that ends in the advice. */
    unsigned most_launches;
    char *launches_advice;
} Scenario;
