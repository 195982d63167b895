/* The strict driver: the least forgiving OpenCL that the specification allows. This header is all
 * that its users need.
 *
 * It owns every handle, runs each command as late as it may, and reports what the program does
 * wrong. Only builds, buffers' contents and launches reach the real device; see backend.h. */
#pragma once

#include "checker/api/records.h"
#include "checker/machine.h"

/* Any of these may be NULL. All but call_returns run with the lock held. */
typedef struct {
    /* It may set `is_trusted`, and `status` to make the call fail through no fault of the program.
     */
    void (*call_begins)(Call *call);
    void (*call_ends)(const Call *call);
    /* The last thing before the program goes on. */
    void (*call_returns)(void);
    /* A launch has been checked, and will be enqueued unless its call has failed. */
    void (*launch_checked)(const Command *command);
    /* Round a command's work on the real device. Its host memory may be read meanwhile. */
    void (*command_runs)(const Command *command);
    void (*command_ran)(const Command *command, cl_int status);
    /* Returns true if it has done a launch's work, so that the real device need not. */
    bool (*launch_elsewhere)(const Command *command);
    /* May change a source and its options, each time before the real compiler gets them. */
    void (*adapt)(GString *source, GString *options);
    /* Nothing orders two commands on a buffer, but they may keep to different bytes of it. */
    void (*may_clash)(const BufferAccess *later, const BufferAccess *earlier, const Evidence *seen);
} StrictHooks;

/* Says when commands start and end, in place of real time. A command still really runs as late as
 * it may, and never before its end by this clock. All of these run with the lock held. */
typedef struct {
    Nanoseconds (*now)(void);
    void (*add)(Command *command);
    /* The host waits for a command that no user event holds up. This settles its `times`. */
    void (*await)(Command *command);
    /* The host asks for the status of an event. */
    void (*poll)(void);
    /* CL_QUEUED, CL_SUBMITTED, CL_RUNNING or CL_COMPLETE, at the host's present time. */
    cl_int (*status)(const Command *command);
} DeviceClock;

typedef struct {
    EvidenceList *evidence; /* where it goes */
    FakeMachine machine;    /* handles point into its lists */
    DeviceLimits limits;
    uint32_t poison;       /* what unwritten memory holds; see checker/poison.h */
    cl_int expected_error; /* a call that is refused with this leaves no evidence */
    bool allows_partial_copies;
    /* No launch or transfer is empty, and a required local size must be given too. */
    bool has_rules_of_1_2;
    bool trusts_const;        /* a kernel surely writes each buffer whose parameter is not const */
    bool keeps_calls;         /* for strict_calls */
    bool is_whole_program;    /* and not one function, whose caller goes on; see strict_finish */
    const DeviceClock *clock; /* NULL for real time */
    StrictHooks hooks;
    /* If set, forbidden memory loses its whole pages. It is called first, to catch SIGSEGV. */
    void (*guards_pages)(void);
} StrictConfig;

/* Those of a usual GPU, and the lowest that the specification allows. */
extern const DeviceLimits typical_limits, least_limits;

/* Its OpenCL functions; see checker/dispatch/dispatch.h. */
extern const struct _cl_icd_dispatch strict_dispatch;

/* Starts a run. `config` is read until the next one starts. */
void strict_begin(const StrictConfig *config);
/* Changes that one limit in the middle of a run. */
void strict_limit_kernel_groups(size_t items);
/* Reports what the program left undone. If it has not `succeeded`, only the leaks count, unless a
 * hook made it fail.
 *
 * For a whole program it reports no leaks of objects, and it runs what is pending, so that every
 * launch is checked. Calls may follow, but no callback runs any more. */
void strict_finish(bool succeeded);
/* Frees the run's objects. */
void strict_end(void);

/* Each Call of the run so far, if they are kept. */
const GPtrArray *strict_calls(void);
/* Reports an access that was stopped, if it is the driver that forbade the address, and allows it
 * from now on. */
bool strict_explain_access(const void *address, Place at);
/* The same for a system call that has failed with EFAULT, if a read is pending. */
void strict_explain_system_call(Place next_call);
/* Whether an access to forbidden memory here can be stopped. */
bool strict_can_watch(Range range);
/* How many of the range's bytes, from its start, belong to the array that it starts in. Without
 * AddressSanitizer, all. */
size_t strict_usable_size(Range range);

/* What a launch passes for the parameter of that name. NULL if there is none, or `name` is NULL. */
const Argument *launch_argument_named(const NDRange *launch, const char *name);

void strict_lock(void);
/* Callbacks that became due run here, outside the lock. */
void strict_unlock(void);

/* The rest needs the lock. */

/* A Call lasts for as long as something keeps it. This lets go of `*slot`, and keeps `call` there.
 * Either may be NULL. */
void call_keep(const Call **slot, const Call *call);
/* Every Object that has not been freed, in the order of making. */
const GQueue *objects_all(void);
/* "queue" and "clReleaseCommandQueue". */
const char *object_noun(ObjectType type);
const char *object_release_name(ObjectType type);

/* Has `callback` called, then `data` freed, at the next unlock. */
void strict_defer(void (*callback)(void *data), void *data);
/* Reports memory that is being freed while a command still needs it. */
void strict_check_free(void *block, size_t size);

/* For a DeviceClock. The host is busy, so it is not waiting for a callback in silence. */
void strict_note_activity(void);
/* The host idles, and may be waiting for one: submits the commands that have callbacks. */
void strict_submit_for_callbacks(void);
/* Time has passed: runs those of them that have ended. */
void strict_run_due_callbacks(void);
