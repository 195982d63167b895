#include "checker/simulator/run/fiber.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A context is the registers that a function must preserve, on top of the fiber's stack. */
#if defined(__x86_64__)
struct Context {
    uint64_t registers[6];
    void (*resume)(void);
    void *caller;
};

/* The next work-item waits at the barrier before this one, so a `ret` would be mispredicted. */
__asm__(".pushsection .text\n"
        ".globl fiber_switch\n"
        ".hidden fiber_switch\n"
        "fiber_switch:\n"
        "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "mov %rsp, (%rdi)\n"
        "mov %rsi, %rsp\n"
        "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "pop %rax; jmp *%rax\n"
        ".popsection");
#elif defined(__aarch64__)
struct Context {
    uint64_t registers[19];
    void (*resume)(void);
};

__asm__(".pushsection .text\n"
        ".globl fiber_switch\n"
        ".hidden fiber_switch\n"
        ".balign 4\n"
        "fiber_switch:\n"
        "stp d8, d9, [sp, -160]!; stp d10, d11, [sp, 16]; stp d12, d13, [sp, 32]\n"
        "stp d14, d15, [sp, 48]; stp x19, x20, [sp, 64]; stp x21, x22, [sp, 80]\n"
        "stp x23, x24, [sp, 96]; stp x25, x26, [sp, 112]; stp x27, x28, [sp, 128]\n"
        "stp x29, x30, [sp, 144]\n"
        "mov x2, sp; str x2, [x0]\n"
        "mov sp, x1\n"
        "ldp x29, x30, [sp, 144]\n"
        "ldp x27, x28, [sp, 128]; ldp x25, x26, [sp, 112]; ldp x23, x24, [sp, 96]\n"
        "ldp x21, x22, [sp, 80]; ldp x19, x20, [sp, 64]; ldp d14, d15, [sp, 48]\n"
        "ldp d12, d13, [sp, 32]; ldp d10, d11, [sp, 16]; ldp d8, d9, [sp], 160\n"
        "ret\n"
        ".popsection");
#else
#error "The simulator runs on x86-64 and arm64."
#endif

Context *fiber_new(uint8_t *stack_top, void (*start)(void))
{
    Context *context = (Context *)(stack_top - (uintptr_t)stack_top % 16) - 1;
    *context = (Context){.resume = start};
    return context;
}

void stack_reserve(Stack *stack, size_t size)
{
    if (stack->size >= size)
        return;
    const size_t guard = sysconf(_SC_PAGESIZE);
    if (stack->memory)
        munmap(stack->memory - guard, guard + stack->size);
    uint8_t *memory = mmap(NULL, guard + size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    *stack = (Stack){0};
    if (memory == MAP_FAILED)
        return;
    mprotect(memory, guard, PROT_NONE);
    *stack = (Stack){memory + guard, size};
}
