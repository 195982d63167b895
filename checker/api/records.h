/* What the strict driver knows of a program's calls and objects. Hooks may read all of it. It lasts
 * until the run ends, so a handle that is used too late is recognised, not followed. */
#pragma once

#include "checker/api/backend.h"

typedef int64_t Nanoseconds;
#define NS_PER_SECOND 1000000000

/* Of the host's memory. */
typedef struct {
    char *start;
    size_t size;
} Range;

/* One call of an OpenCL function. */
typedef struct {
    const char *name;
    Place at;
    cl_int status;
    bool is_trusted;               /* made by a harness round the program, so it leaks nothing */
    bool is_info_query;            /* it asks for a name or a log, as a debugging print does */
    bool is_needless;              /* a wait or a flush with no work left to wait for */
    size_t up, down;               /* bytes that it copies to the device and back */
    size_t mapped_up, mapped_down; /* bytes that it maps for writing, and for reading */
    size_t initial_bytes;          /* of host memory that a new buffer starts with */
    Range after_text;              /* the room that an answer in text did not need */
    Nanoseconds start, end;        /* by the DeviceClock, if there is one */
    const char *kernel;            /* that it launches */
    size_t group_items;            /* in that launch's groups, or 0 if the driver chooses */
} Call;

typedef enum {
    OBJECT_CONTEXT,
    OBJECT_QUEUE,
    OBJECT_BUFFER,
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
    OBJECT_EVENT,
} ObjectType;

/* The first member of every kind of object. A handle is its address. */
typedef struct Object {
    ObjectType type;
    unsigned references;
    struct Object *context;
    const Call *made_by, *retained_by, *released_by;
    bool answers_queries; /* even once released, as an event does for its callback */
    void (*clear)(void *object);
} Object;

typedef void(CL_CALLBACK *ContextCallback)(const char *, const void *, size_t, void *);

typedef struct {
    Object object;
    cl_device_id device;
    ContextCallback callback;
    void *callback_data;
    bool is_lost; /* a command's failure has shown the host that the device was reset */
} Context;

/* Its contents are always a copy on the real device, whatever its flags. */
typedef struct Buffer {
    Object object;
    cl_mem real;
    cl_mem_flags flags;
    size_t size;
    struct Buffer *root; /* itself, unless it is a sub-buffer */
    size_t origin;
    GSList *destructors;

    /* The rest is kept for roots. */
    char *host_pointer;        /* with CL_MEM_USE_HOST_PTR */
    char *as_synchronised;     /* what was there at the last map or unmap */
    const Call *unseen_launch; /* has changed the buffer since */
    GPtrArray *mappings;
    size_t bytes_up, bytes_down;
    const Call *last_upload, *last_download;
} Buffer;

typedef struct {
    Buffer *buffer;
    size_t offset;
    Range host;
    cl_map_flags flags;
    const Call *made_by;
    void *as_mapped;  /* what a read-only mapping held at first */
    bool is_returned; /* its unmap has been enqueued */
    bool is_active;   /* its map has run, and its unmap has not */
} Mapping;

typedef struct {
    Object object;
    GString *source;
    char *options;
    bool is_binary; /* its options came with it */
    bool is_executable;
    const Build *build; /* NULL until it is built or compiled */
} Program;

typedef struct {
    const Call *set_by; /* NULL until it is set */
    Buffer *buffer;
    size_t size;
    char bytes[256]; /* of a value */
} Argument;

typedef struct {
    Object object;
    Program *program;
    cl_kernel real;
    char *name;
    cl_uint count;
    Parameter *parameters;
    Argument *arguments;
} Kernel;

/* The `details` of a CL_COMMAND_NDRANGE_KERNEL. */
typedef struct {
    const Kernel *kernel;
    cl_uint dimensions;
    size_t offset[3], global[3], local[3];
    size_t chosen_group;  /* by the driver, where its choice may matter; else 0 */
    Argument arguments[]; /* as they were at the enqueue */
} NDRange;

typedef struct Command Command;

typedef struct {
    Object object;
    cl_command_queue_properties properties;
    size_t enqueued, flushed; /* counts of commands */
    Command *gate; /* what every new command waits for: the last command, or the last barrier */
} Queue;

typedef struct {
    Buffer *buffer;
    size_t offset, size;
    bool writes;
    bool is_exact; /* a kernel, or a rectangle, may use only some of those bytes */
} BufferAccess;

typedef struct {
    Nanoseconds queued, submitted, start, end;
    bool is_submitted, is_awaited;

    /* These are the DeviceClock's to set. */
    bool is_settled; /* it has started, so its end is known */
    bool is_lost;    /* a reset of the device ends it, or came before it */
    double work;     /* a kernel's seconds at full speed */
} Times;

/* A command is its own event. */
struct Command {
    Object object;
    Queue *queue; /* NULL for a user event */
    size_t index; /* how many came before it there */
    cl_command_type type;
    cl_int status;
    GPtrArray *waits_for;
    LIST_OF(BufferAccess) accesses;

    Range host; /* the host memory that it reads or fills */
    bool fills_host;
    bool host_has_gaps; /* between the rows of a rectangle */
    void *snapshot;     /* of what it is to read there, made when it was enqueued */

    cl_int (*run)(Command *command); /* NULL for a marker */
    void *details;                   /* for `run`; freed with the command */

    GSList *callbacks;
    unsigned polls;
    int64_t first_polled; /* in real microseconds */
    unsigned visit;
    Times times;
};
