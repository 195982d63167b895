/* Hands each of Oclgrind's events to the checks that need it. */
#include "checker/simulator/simulator.h"

#include "checker/oclgrind/depth.h"
#include "checker/oclgrind/instructions.h"
#include "checker/oclgrind/launch.h"
#include "checker/oclgrind/llvm.h"
#include "checker/oclgrind/memory.h"
#include "checker/oclgrind/races.h"
#include "checker/oclgrind/traffic.h"
#include "checker/oclgrind/workload.h"
#include "common/schema.h"

#include <CL/cl.h>
#include <string.h>

static bool measuring;
static Simulation simulation;

void on_launch(const Grid *grid)
{
    if (measuring)
        depth_end_launch();
    launch_begin(grid);
    races_begin_launch();
}

void on_group(const size_t id[3])
{
    launch.group = id[0] + launch.grid.groups[0] * (id[1] + launch.grid.groups[1] * id[2]);
    races_begin_group();
    instructions_begin_group();
}

static void note_use(BufferUses *uses, const Access *access)
{
    const char *name = name_buffer(access);
    const int line = (int)line_of(access->instruction);
    if (name && line && !buffer_use_line(*uses, launch.grid.kernel, name))
        list_add(*uses, {g_strdup(launch.grid.kernel), g_strdup(name), line});
}

static void note_load(const Access *access)
{
    /* Setting one component of a vector loads the whole of it, though the source reads nothing. */
    if (access->buffer_flags & CL_MEM_READ_ONLY || !access->instruction ||
        LLVMGetTypeKind(LLVMTypeOf(access->instruction)) == LLVM_VECTOR_TYPE)
        return;
    note_use(&simulation.loads, access);
}

void on_access(const Access *access)
{
    memory_check(access);
    if (!access->contents)
        instructions_count_stray_access();
    if (access->space == SPACE_PRIVATE || !access->contents)
        return;
    races_access(access);
    workload_access(access);
    if (measuring) {
        traffic_access(access);
        depth_access(access);
    }
    if (access->space == SPACE_GLOBAL && access->kind == ACCESS_READ)
        note_load(access);
    if (access->space == SPACE_GLOBAL && access->kind != ACCESS_READ)
        note_use(&simulation.stores, access);
}

void on_barrier(const void *instruction, bool local_fence, bool global_fence)
{
    races_barrier(local_fence, global_fence);
    if (measuring) {
        traffic_charge(instruction, METRIC_BARRIERS, 1);
        traffic_settle();
        depth_settle();
    }
}

void on_group_end(void)
{
    if (measuring) {
        traffic_settle();
        depth_end_group();
    }
}

static void report_divergence(const char *message, const void *instruction, const void *barrier)
{
    static const char advice[] =
        "Every work-item of a group must reach the same barrier the same number of times; "
        "otherwise some devices hang and others go on with stale data. Put the guard round the "
        "work and leave the barrier outside it, and do not return before a barrier.";
    g_autoptr(GRegex) counts = g_regex_new("Only (\\d+) out of (\\d+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(counts, message, 0, &match)) {
        g_autofree char *share = g_match_info_expand_references(match, "\\1 of the \\2", NULL);
        evidence_add(&launch.evidence, CERTAIN, KIND_BARRIER_DIVERGENCE, place_of(barrier),
                     "only %s work-items of a group reach this barrier\n%s", share, advice);
        return;
    }
    Evidence *entry = evidence_add(&launch.evidence, CERTAIN, KIND_BARRIER_DIVERGENCE,
                                   place_of(instruction), "some work-items wait here\n%s", advice);
    evidence_relate(entry, place_of(barrier), "while others of their group wait here");
}

/* The simulator gives up here, but the fault is the kernel's. Only the message has the line. */
static void report_image_type(const char *message)
{
    const char *line = strstr(message, "At line ");
    evidence_add(
        &launch.evidence, CERTAIN, KIND_UNDEFINED_BEHAVIOUR,
        (Place){.line = line ? (int)strtol(line + strlen("At line "), NULL, 10) : 0},
        "the image holds floats, but this reads it as integers\nread_imagei and read_imageui do "
        "not convert, and their result is then undefined. Use read_imagef.");
}

void on_error(const char *message, const void *instruction, const void *barrier)
{
    g_autofree char *headline = g_strndup(message, strcspn(message, "\n"));
    /* 10DE is CL_FLOAT. */
    if (strstr(message, "Unsupported image channel data type: 10DE")) {
        report_image_type(message);
    } else if (strstr(headline, "FATAL ERROR")) {
        if (!instructions_stopped() && !simulation.unsupported)
            simulation.unsupported = g_strdup(message);
    } else if (strstr(headline, "divergence")) {
        report_divergence(message, instruction, barrier);
    } else if (strstr(headline, "not aligned")) {
        evidence_add(
            &launch.evidence, CERTAIN, KIND_UNDEFINED_BEHAVIOUR, place_of(instruction),
            "this access is not aligned to the size of its type\nA pointer to a vector must point "
            "to a multiple of the vector's size, such as 16 bytes for a float4, and casting does "
            "not make it so. vloadN and vstoreN work at any element.");
    } else if (strstr(headline, "static array size")) {
        evidence_add(&launch.evidence, CERTAIN, KIND_OUT_OF_BOUNDS, place_of(instruction),
                     "%s\nEach index of an array must stay within its own dimension.", headline);
    } else if (!g_str_has_prefix(headline, "Invalid read") &&
               !g_str_has_prefix(headline, "Invalid write")) {
        /* memory.c has better words for those two. */
        evidence_add(&launch.evidence, CERTAIN, KIND_UNDEFINED_BEHAVIOUR, place_of(instruction),
                     "%s", headline);
    }
}

static EvidenceList take_evidence(void)
{
    const EvidenceList taken = launch.evidence;
    launch.evidence = (EvidenceList){0};
    return taken;
}

static void begin(const SimulatorOptions *options)
{
    evidence_clear(&launch.evidence);
    schema_clear(&simulation_schema, &simulation);
    measuring = options->counts_traffic;
    memory_begin(options->poison);
    instructions_begin(options->item_steps, options->total_steps);
    traffic_begin();
    workload_begin(measuring);
    depth_begin();
}

static Simulation summary(void)
{
    depth_end_launch();
    Simulation taken = simulation;
    simulation = (Simulation){0};
    taken.traffic = traffic_summary();
    workload_summarise(&taken);
    return taken;
}

__attribute__((visibility("default")))
const Simulator clbook_simulator = {begin, take_evidence, summary};
