#include "checker/oclgrind/instructions.h"

#include "checker/oclgrind/launch.h"
#include "checker/oclgrind/llvm.h"
#include "checker/oclgrind/workload.h"

#include <string.h>

/* Past a limit, the kernel is watched for this many more steps, to find its loop's first line. */
enum { WATCHED_STEPS = 20000, MOST_LANES = 1024, MOST_STRAYS = 2000 };

static struct {
    uint64_t item_limit, total_limit;
    uint64_t total, by_lane[MOST_LANES];
    uint64_t watched, strays;
    const void *loop;
    size_t loop_depth;
    bool stopped, reported_arithmetic;
} steps;

void instructions_begin(uint64_t item_limit, uint64_t total_limit)
{
    memset(&steps, 0, sizeof steps);
    steps.item_limit = item_limit;
    steps.total_limit = total_limit;
}

void instructions_begin_group(void)
{
    memset(steps.by_lane, 0, sizeof steps.by_lane);
}

/* Oclgrind takes long over each, and a search that has left its array may never end. */
void instructions_count_stray_access(void)
{
    steps.stopped |= ++steps.strays > MOST_STRAYS;
}

bool instructions_stopped(void)
{
    return steps.stopped;
}

static void watch_loop(const WorkItemState *item, uint32_t lane, const void *instruction)
{
    if (LLVMGetInstructionOpcode(instruction) == LLVM_BRANCH && line_of(instruction)) {
        const size_t depth = shim_call_depth(item);
        if (!steps.loop || depth < steps.loop_depth ||
            (depth == steps.loop_depth && line_of(instruction) < line_of(steps.loop))) {
            steps.loop = instruction;
            steps.loop_depth = depth;
        }
    }
    if (++steps.watched != WATCHED_STEPS)
        return;
    g_autofree char *name = name_work_item(launch.group, lane);
    evidence_add(&launch.evidence, CERTAIN, KIND_TIMEOUT, place_of(steps.loop),
                 "%s is still in this loop, long after a right kernel would have finished\n"
                 "Check that the loop's counter moves towards its end on every turn. An unsigned "
                 "counter is never below zero, and a work-item cannot wait in a loop for another.",
                 name);
    steps.stopped = true;
}

static bool operand_within(const WorkItemState *item, const void *instruction, unsigned index,
                           int64_t least, int64_t most)
{
    int64_t values[16];
    const unsigned count = shim_operand(item, LLVMGetOperand(instruction, index), values);
    for (unsigned i = 0; i < count; i++)
        if (values[i] < least || values[i] > most)
            return false;
    return true;
}

static bool divides_by_zero(const WorkItemState *item, const void *instruction)
{
    int64_t values[16];
    const unsigned count = shim_operand(item, LLVMGetOperand(instruction, 1), values);
    for (unsigned i = 0; i < count; i++)
        if (values[i] == 0)
            return true;
    return false;
}

static bool overflows_24_bits(const WorkItemState *item, const void *call)
{
    size_t length;
    const char *name = LLVMGetValueName2(LLVMGetCalledValue(call), &length);
    if (!g_str_has_prefix(name, "_Z5mul24") && !g_str_has_prefix(name, "_Z5mad24"))
        return false;
    /* In a mangled name, j stands for uint. */
    const int64_t least = strchr(name, 'j') ? 0 : -(1 << 23), most = least + (1 << 24) - 1;
    return !operand_within(item, call, 0, least, most) ||
           !operand_within(item, call, 1, least, most);
}

static void report_arithmetic(uint32_t lane, const void *instruction, const char *kind,
                              const char *text)
{
    g_autofree char *name = name_work_item(launch.group, lane);
    evidence_add(&launch.evidence, CERTAIN, kind, place_of(instruction), "%s %s", name, text);
    steps.reported_arithmetic = true;
}

static void check_arithmetic(const WorkItemState *item, uint32_t lane, const void *instruction)
{
    const int opcode = LLVMGetInstructionOpcode(instruction);
    const bool divides =
        opcode == LLVM_UDIV || opcode == LLVM_SDIV || opcode == LLVM_UREM || opcode == LLVM_SREM;
    if (divides && divides_by_zero(item, instruction))
        report_arithmetic(lane, instruction, KIND_DIVISION_BY_ZERO,
                          "divides an integer by zero\nA device does not stop for this. It goes on "
                          "with some value, which differs from one device to the next.");
    else if (opcode == LLVM_CALL && overflows_24_bits(item, instruction))
        report_arithmetic(lane, instruction, KIND_UNDEFINED_BEHAVIOUR,
                          "gives mul24 or mad24 a factor that needs more than 24 bits\nSome "
                          "devices then drop the upper bits. Use the * operator.");
}

bool on_instruction(const WorkItemState *item, uint32_t lane, const void *instruction)
{
    workload_instruction(instruction);
    if (!steps.reported_arithmetic)
        check_arithmetic(item, lane, instruction);
    if (++steps.total > steps.total_limit || ++steps.by_lane[lane % MOST_LANES] > steps.item_limit)
        watch_loop(item, lane, instruction);
    return !steps.stopped;
}
