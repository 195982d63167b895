/* A driver cannot see whether a program looks at an error code, but it sees what comes next. A
 * failure is blamed when the program goes on as if the call had worked. The refusals that follow
 * from it are not recorded. */
#include "checker/program/library/library.h"

/* It lasts as long as the process. */
typedef Entry Failure;

/* What a later call fails with, when it is given what one of these failed to make. */
static struct {
    cl_int consequence;
    const char *makers;
    const Failure *failure;
} needs[] = {
    {CL_INVALID_DEVICE, "clGetDeviceIDs", NULL},
    {CL_INVALID_CONTEXT, "clCreateContext*", NULL},
    {CL_INVALID_COMMAND_QUEUE, "clCreateCommandQueue*", NULL},
    {CL_INVALID_MEM_OBJECT, "clCreate*Buffer*", NULL},
    {CL_INVALID_MEM_OBJECT, "clCreateImage*", NULL},
    {CL_INVALID_SAMPLER, "clCreateSampler*", NULL},
    {CL_INVALID_PROGRAM, "clCreateProgram*", NULL},
    {CL_INVALID_PROGRAM_EXECUTABLE, "clBuildProgram", NULL},
    {CL_INVALID_KERNEL, "clCreateKernel*", NULL},
    {CL_INVALID_KERNEL_ARGS, "clSetKernelArg", NULL},
};

/* A failed launch that was to write a buffer. */
typedef struct {
    const Failure *failure;
    size_t call; /* its number */
} Gap;

static const Failure *of_this_call, *open_failure;
static const Failure *missed_input;  /* an upload or a launch, which was to fill a buffer */
static const Failure *missed_result; /* a download */
static bool has_unread_result;
static GHashTable *unfilled; /* from a buffer to its Gap */
static GHashTable *launched; /* the names of kernels */

__attribute__((constructor)) static void make_tables(void)
{
    unfilled = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    launched = g_hash_table_new(g_str_hash, g_str_equal);
}

static bool is_any(const char *name, const char *const *patterns)
{
    while (*patterns && !g_pattern_match_simple(*patterns, name))
        patterns++;
    return *patterns;
}

#define IS_ANY(name, ...) is_any(name, (const char *[]){__VA_ARGS__, NULL})

static void blame(const Failure *failure)
{
    Entry certain = *failure;
    certain.evidence.certainty = CERTAIN;
    record(certain);
}

static const Failure *cause_of(const char *call, cl_int error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++)
        if (needs[i].consequence == error && needs[i].failure &&
            !g_pattern_match_simple(needs[i].makers, call))
            return needs[i].failure;
    return NULL;
}

static const Failure *keep(Entry entry)
{
    static GHashTable *kept;
    if (!kept)
        kept = g_hash_table_new(NULL, NULL);
    void *key = GSIZE_TO_POINTER((size_t)entry.evidence.at.stack << 16 | -entry.evidence.error);
    entry.number = record(entry);
    Failure *failure = g_hash_table_lookup(kept, key);
    if (failure)
        schema_clear(&entry_schema, failure);
    else
        g_hash_table_insert(kept, key, failure = g_new(Failure, 1));
    schema_copy(&entry_schema, &entry, failure);
    failure->evidence.at = entry.evidence.at;
    failure->evidence.related_at = entry.evidence.related_at;
    return failure;
}

static Entry entry_for(const Evidence *refusal)
{
    Entry entry = {.role = ROLE_FAILURE, .evidence = *refusal};
    if (!current_call || !IS_ANY(refusal->call, "clBuildProgram", "clCompileProgram"))
        return entry;
    for (const GList *node = objects_all()->head; node; node = node->next) {
        const Program *program = node->data;
        if (program->object.type == OBJECT_PROGRAM &&
            program->object.last_used == current_call->number && program->build) {
            entry.source = program->source->str;
            entry.log = program->build->log;
        }
    }
    return entry;
}

void failures_add(const Evidence *refusal)
{
    Evidence named = *refusal;
    named.call = refusal->call ?: (char *)current_call->name;
    /* A call that is given a live object of the wrong sort has a fault of its own. */
    const bool is_own = named.error == CL_INVALID_MEM_OBJECT && !current_call->has_null_handle;
    of_this_call = is_own ? NULL : cause_of(named.call, named.error);
    if (of_this_call)
        blame(of_this_call);
    else
        of_this_call = keep(entry_for(&named));
}

static bool is_clean_up(const Call *call)
{
    return IS_ANY(call->name, "clGet*", "clRelease*", "clFinish", "clEnqueueUnmap*");
}

/* A query may well fail. So may a function whose other failures the program has lived through. */
static bool is_probe(const Failure *failure)
{
    static GData *first_failures;
    const char *name = failure->evidence.call;
    if (!g_datalist_get_data(&first_failures, name))
        g_datalist_set_data(&first_failures, name, (void *)failure);
    return IS_ANY(name, "clGet*Info") || g_datalist_get_data(&first_failures, name) != failure;
}

static void note_failure(const Call *call, const Failure *failure)
{
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++)
        if (g_pattern_match_simple(needs[i].makers, call->name))
            needs[i].failure = failure;
    if (IS_ANY(call->name, "clEnqueueWrite*", "clEnqueueFill*", "clEnqueueCopy*", "*NDRange*"))
        missed_input = failure;
    if (IS_ANY(call->name, "clEnqueueRead*") && has_unread_result)
        missed_result = failure;
    /* Clean-up after a failure often fails too. */
    if (open_failure && is_clean_up(call))
        return;
    open_failure = failure;
    status->has_given_up = !is_probe(failure);
}

static bool is_retry(const Call *call, const Failure *failure)
{
    return failure && g_str_equal(failure->evidence.call, call->name) &&
           (failure->evidence.at.stack == call->at.stack ||
            !IS_ANY(call->name, "clSetKernelArg", "clCreateBuffer", "clCreateKernel",
                    "clEnqueueWrite*"));
}

static void note_success(const Call *call)
{
    const bool is_download = IS_ANY(call->name, "clEnqueueRead*", "clEnqueueMap*");
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++)
        if (is_retry(call, needs[i].failure) && !IS_ANY(call->name, "clSetKernelArg"))
            needs[i].failure = NULL;
    if (is_retry(call, missed_input))
        missed_input = NULL;
    if (is_download)
        missed_result = NULL;
    status->has_given_up &= is_clean_up(call);
    has_unread_result = call->kernel || (has_unread_result && !is_download);
    if (open_failure &&
        (call->kernel || is_download || is_retry(call, open_failure) ||
         (IS_ANY(open_failure->evidence.call, "clGet*") && IS_ANY(call->name, "clCreate*"))))
        open_failure = NULL;
}

void failures_note_call(const Call *call)
{
    if (of_this_call)
        note_failure(call, of_this_call);
    else if (call->status == CL_SUCCESS)
        note_success(call);
    of_this_call = NULL;
    status->open_failure = open_failure ? open_failure->number : 0;
}

void failures_note_launch(const Command *command)
{
    const Kernel *kernel = ((const NDRange *)command->details)->kernel;
    const bool has_failed = command->object.made_by->status != CL_SUCCESS;
    record_evidence();
    if (!has_failed)
        g_hash_table_add(launched, (char *)g_intern_string(kernel->name));
    /* A search for the best size has its results from the launches that worked. */
    if (!of_this_call || g_hash_table_contains(launched, kernel->name))
        return;
    const Gap gap = {of_this_call, command->object.made_by->number};
    LIST_EACH (access, command->accesses)
        if (access->writes)
            g_hash_table_insert(unfilled, access->buffer->root, g_memdup2(&gap, sizeof gap));
}

/* The failed launch that was to fill a buffer before this command, or NULL. */
static const Failure *missed_launch(const Buffer *buffer, const Command *command)
{
    const Gap *gap = buffer ? g_hash_table_lookup(unfilled, buffer->root) : NULL;
    return gap && buffer->root->object.made_by->number < gap->call &&
                   gap->call < command->object.made_by->number
               ? gap->failure
               : NULL;
}

void failures_note_command(const Command *command)
{
    LIST_EACH (access, command->accesses) {
        const Failure *failure = missed_launch(access->buffer, command);
        if (failure && access->writes)
            g_hash_table_remove(unfilled, access->buffer->root);
        else if (failure)
            blame(failure);
    }
}

bool failures_explain(const Evidence *seen, const Command *command)
{
    const NDRange *launch = command->details;
    const Argument *argument = launch_argument_named(launch, seen->argument);
    const Failure *cause = NULL;
    if (argument && evidence_is(seen, KIND_UNINITIALISED))
        cause = missed_launch(argument->buffer, command) ?: missed_input;
    for (cl_uint i = 0; i < launch->kernel->count && evidence_is(seen, KIND_OUT_OF_BOUNDS); i++)
        if (launch->kernel->parameters[i].space == CL_KERNEL_ARG_ADDRESS_GLOBAL &&
            !launch->arguments[i].buffer)
            cause = cause_of("", CL_INVALID_MEM_OBJECT);
    if (cause)
        blame(cause);
    return cause;
}

void failures_finish(void)
{
    if (missed_result)
        blame(missed_result);
}
