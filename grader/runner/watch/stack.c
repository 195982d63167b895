/* Garbage in the student's stack frames. The compiler fills variables that are declared with no
 * value, but not those whose declaration a goto jumps over, which might then be NULL by luck. */
#include "checker/api/sanitizer.h"
#include "grader/runner/watch/watch.h"

#include <string.h>

enum { GARBAGE = 0xFE, CLANG_GARBAGE = 0xAA, MALLOC_GARBAGE = 0xBE, POISONED_BYTES = 2048 };

void poison_stack(void)
{
    char below[POISONED_BYTES];
    memset(below, GARBAGE, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

void stack_change_garbage(Range range)
{
    unsigned char *bytes = (unsigned char *)range.start;
    const size_t usable = strict_usable_size(range);
    for (size_t i = 0; i < usable; i++)
        if (bytes[i] == GARBAGE || bytes[i] == CLANG_GARBAGE || bytes[i] == MALLOC_GARBAGE)
            bytes[i]--;
}

/* The sanitizer keeps variables whose address is taken in frames of its own, with a function for
 * each size. A frame's last word is its own. */
#define POISON_FRAMES(size_class)                               \
    WEAK void *__asan_stack_malloc_##size_class(size_t size);   \
    void *__wrap___asan_stack_malloc_##size_class(size_t size); \
    void *__wrap___asan_stack_malloc_##size_class(size_t size)  \
    {                                                           \
        void *frame = __asan_stack_malloc_##size_class(size);   \
        if (frame)                                              \
            memset(frame, GARBAGE, size - sizeof(void *));      \
        return frame;                                           \
    }

POISON_FRAMES(0)
POISON_FRAMES(1)
POISON_FRAMES(2)
POISON_FRAMES(3)
POISON_FRAMES(4)
POISON_FRAMES(5)
POISON_FRAMES(6)
