#include "grader/runner/host.h"

#include "grader/runner/job/job.h"

static WriteOnlyUse *write_only_use(const char *kernel, const char *parameter)
{
    WriteOnlyUse *known =
        list_find(use, reply.write_only,
                  g_str_equal(use->kernel, kernel) && g_str_equal(use->parameter, parameter));
    return known ? known
                 : list_add(reply.write_only,
                            {.kernel = g_strdup(kernel), .parameter = g_strdup(parameter)});
}

void blame_note_write_only(const Command *launch)
{
    const Kernel *kernel = ((const NDRange *)launch->details)->kernel;
    for (cl_uint i = 0; i < kernel->count && launch->object.made_by->status == CL_SUCCESS; i++) {
        const Buffer *buffer = kernel->arguments[i].buffer;
        if (buffer && buffer->flags & CL_MEM_WRITE_ONLY)
            write_only_use(kernel->name, kernel->parameters[i].name)->made_at =
                buffer->object.made_by->at;
    }
}

/* The course's kernel is const where it only reads. */
void blame_for_changed_input(const Command *command)
{
    if (!backend.simulator || command->type != CL_COMMAND_NDRANGE_KERNEL)
        return;
    LIST_EACH (access, command->accesses) {
        const Buffer *root = access->buffer->root;
        const char *input = root->host_pointer ? arrays_input_at(root->host_pointer) : NULL;
        if (!input || !access->writes)
            continue;
        Evidence *entry =
            evidence_add(&reply.evidence, CERTAIN, KIND_INPUT_MODIFIED, root->object.made_by->at,
                         "this buffer's storage is the caller's input `%s`\nWith "
                         "CL_MEM_USE_HOST_PTR a device may work in that very memory. "
                         "CL_MEM_COPY_HOST_PTR gives the kernel a copy to change.",
                         input);
        evidence_relate(entry, command->object.made_by->at, "and this launch writes to it");
    }
}

static const char *advise_host(const Evidence *seen)
{
    if (evidence_is(seen, KIND_OUT_OF_BOUNDS))
        return "The kernel is right, so the buffer is too small, or an argument or the launch's "
               "size is wrong. A buffer's size is in bytes.";
    if (evidence_is(seen, KIND_UNINITIALISED))
        return "A new buffer holds whatever was there before. Copy the data into it, all of it, "
               "before the launch; and check the order of the arguments.";
    if (evidence_is(seen, KIND_INPUT_MODIFIED) || evidence_is(seen, KIND_API_MISUSE))
        return "The flag says what kernels may do with the buffer, not what the host may. Either "
               "it is the wrong flag, or the arguments are in the wrong order.";
    if (evidence_is(seen, KIND_DATA_RACE))
        return "Another work-item uses the same element. The kernel is right, so one buffer is "
               "passed where it needs two, or the launch has another shape than it assumes.";
    if (evidence_is(seen, KIND_TIMEOUT))
        return "The launch is far larger than the job, or an argument is far too large.";
    return seen->advice;
}

static void blame(const Call *call, const NDRange *launch, const Evidence *seen)
{
    const Argument *argument = launch_argument_named(launch, seen->argument);
    const Buffer *buffer = argument ? argument->buffer : NULL;
    Evidence *entry =
        evidence_add(&reply.evidence, seen->certainty,
                     evidence_is(seen, KIND_INPUT_MODIFIED) ? KIND_API_MISUSE : seen->kind,
                     buffer ? buffer->object.made_by->at : call->at, "in %s, %s\n%s",
                     launch->kernel->name, seen->message, advise_host(seen));
    entry->is_symptom = true;
    if (buffer)
        evidence_relate(entry, argument->set_by->at, "the buffer becomes `%s` here",
                        seen->argument);
    else if (launch->chosen_group)
        evidence_relate(entry, call->at, "with no local size here, the driver chose groups of %zu",
                        launch->chosen_group);
}

void blame_for_kernel_faults(const Command *launch)
{
    if (!backend.simulator)
        return;
    EvidenceList all = backend.simulator->take_evidence();
    LIST_EACH (seen, all)
        blame(launch->object.made_by, launch->details, seen);
    evidence_clear(&all);
}
