/* The few functions of LLVM's stable C interface that the plugin uses. Oclgrind has loaded LLVM
 * already; declaring them here spares a student its headers. */
#pragma once

#include <stddef.h>

enum {
    LLVM_BRANCH = 2,
    LLVM_FADD = 9,
    LLVM_FSUB = 11,
    LLVM_FMUL = 13,
    LLVM_UDIV = 14,
    LLVM_SDIV = 15,
    LLVM_FDIV = 16,
    LLVM_UREM = 17,
    LLVM_SREM = 18,
    LLVM_CALL = 45,
};
enum { LLVM_POINTER_TYPE = 12, LLVM_VECTOR_TYPE = 13 };

unsigned LLVMGetDebugLocLine(const void *instruction);
int LLVMGetInstructionOpcode(const void *instruction);
const void *LLVMGetOperand(const void *instruction, unsigned index);
const void *LLVMGetCalledValue(const void *instruction);
const char *LLVMGetValueName2(const void *value, size_t *length);
int LLVMIsDeclaration(const void *function);
const void *LLVMTypeOf(const void *value);
int LLVMGetNumOperands(const void *instruction);
int LLVMGetTypeKind(const void *type);
unsigned LLVMGetVectorSize(const void *type);
unsigned LLVMGetPointerAddressSpace(const void *type);
char *LLVMPrintTypeToString(const void *type);
void LLVMDisposeMessage(char *message);
