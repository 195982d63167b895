#include "checker/oclgrind/workload.h"

#include "checker/oclgrind/llvm.h"

static struct {
    bool is_wanted;
    long operations, read[SPACE_LOCAL + 1], written[SPACE_LOCAL + 1];
} counts;

void workload_begin(bool is_wanted)
{
    counts = (__typeof__(counts)){.is_wanted = is_wanted};
}

/* Oclgrind calls both global, but the first pointer that a load, vload or read_image is given
 * knows. */
static bool reads_constant(const void *instruction)
{
    for (int i = 0; instruction && i < LLVMGetNumOperands(instruction); i++) {
        const void *type = LLVMTypeOf(LLVMGetOperand(instruction, i));
        if (LLVMGetTypeKind(type) == LLVM_POINTER_TYPE)
            return LLVMGetPointerAddressSpace(type) == SPACE_CONSTANT;
    }
    return false;
}

void workload_access(const Access *access)
{
    if (!counts.is_wanted)
        return;
    const bool is_constant = access->kind == ACCESS_READ && reads_constant(access->instruction);
    if (access->kind != ACCESS_WRITE)
        counts.read[is_constant ? SPACE_CONSTANT : access->space] += (long)access->size;
    if (access->kind != ACCESS_READ)
        counts.written[access->space] += (long)access->size;
}

static int operations_for_each_element(const void *instruction)
{
    const int opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode != LLVM_CALL)
        return opcode == LLVM_FADD || opcode == LLVM_FSUB || opcode == LLVM_FMUL ||
               opcode == LLVM_FDIV;
    size_t length;
    const char *name = LLVMGetValueName2(LLVMGetCalledValue(instruction), &length);
    return 2 * (g_str_has_prefix(name, "llvm.fmuladd") || g_str_has_prefix(name, "_Z3fma") ||
                g_str_has_prefix(name, "_Z3mad") || g_str_has_prefix(name, "_Z3dot"));
}

void workload_instruction(const void *instruction)
{
    const long each = counts.is_wanted ? operations_for_each_element(instruction) : 0;
    if (!each)
        return;
    const void *type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    counts.operations +=
        each * (LLVMGetTypeKind(type) == LLVM_VECTOR_TYPE ? LLVMGetVectorSize(type) : 1);
}

void workload_summarise(Simulation *simulation)
{
    static const char *const names[] = {
        [SPACE_GLOBAL] = "global", [SPACE_CONSTANT] = "constant", [SPACE_LOCAL] = "local"};
    simulation->operations = counts.operations;
    for (Space space = SPACE_GLOBAL; space <= SPACE_LOCAL; space++)
        list_add(simulation->spaces,
                 {g_strdup(names[space]), counts.read[space], counts.written[space]});
}
