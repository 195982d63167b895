/* A page that shows kernels at work, made from their traces. */
#pragma once

#include "checker/trace.h"
#include "common/finding.h"

#define VIEW_FILE "clbook-view.html"

/* For SimulatorOptions.trace_limit, with samples_trace. */
enum { VIEW_GROUP_EVENTS = 80000, VIEW_MOST_LAUNCHES = 16 };

/* A piece of an access. */
typedef struct {
    TraceEvent event;
    int step; /* how many barriers the group has passed */
    int turn; /* how often the work-item has made this access before, in this step */
    /* The element of global memory that the value is a copy of; the array is TRACE_NONE if none. */
    int origin_array;
    int64_t origin_offset;
    bool is_unset; /* it reads local memory that nothing has written */
    /* An access that races with it: by another work-item, whose group may be another too. */
    const TraceEvent *rival;
} ViewAccess;

typedef struct {
    int line;
    bool fences_local, fences_global;
    bool is_fault;
} ViewBarrier;

typedef struct {
    unsigned number;
    LIST_OF(ViewAccess) accesses;
    LIST_OF(ViewBarrier) barriers;
} ViewGroup;

typedef struct {
    size_t index;
    char *found, *expected;
} WrongElement;

/* What only the host knows about the buffer behind a parameter. */
typedef struct {
    int parameter;     /* counted from 1 */
    size_t row_bytes;  /* 0 unless it has rows */
    size_t item_bytes; /* of what `wrong` counts in */
    LIST_OF(WrongElement) wrong;
} ViewBuffer;

/* It owns all that it points to. */
typedef struct {
    Trace trace;
    char *label; /* tells it from other launches of the kernel; may be empty */
    char *file, *source;
    LIST_OF(Remark) remarks; /* on lines of the source */
    LIST_OF(ViewBuffer) buffers;
    bool has_race; /* the simulator found one. The page looks for its places only then. */
} ViewLaunch;

/* It owns all that it points to. */
typedef struct {
    char *title, *summary;
    Findings findings;
    LIST_OF(char *) notes;
    LIST_OF(ViewLaunch) launches;
} KernelView;

extern const struct Schema kernel_view_schema, view_launch_schema;

void kernel_view_clear(KernelView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KernelView, kernel_view_clear)

/* From the template in `libexec`. */
bool kernel_view_write(const KernelView *view, const char *libexec, const char *path,
                       GError **error);

/* The traced groups, step by step. They point into the launch. */
typedef LIST_OF(ViewGroup) ViewGroups;
ViewGroups view_groups(const ViewLaunch *launch);
void view_groups_clear(ViewGroups *groups);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ViewGroups, view_groups_clear)
