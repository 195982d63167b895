#include "checker/api/stack.h"

#include "checker/api/sanitizer.h"
#include "grader/runner/runner.h"

#include <string.h>

enum { RUBBISH = 0xFE, CLANG_RUBBISH = 0xAA, MALLOC_RUBBISH = 0xBE, SOILED_BYTES = 2048 };

void poison_stack(void)
{
    char below[SOILED_BYTES];
    memset(below, RUBBISH, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

void stack_change_rubbish(Range range)
{
    unsigned char *bytes = (unsigned char *)range.start;
    const size_t usable = host_usable_size(range);
    for (size_t i = 0; i < usable; i++)
        if (bytes[i] == RUBBISH || bytes[i] == CLANG_RUBBISH || bytes[i] == MALLOC_RUBBISH)
            bytes[i]--;
}

/* The sanitizer keeps variables whose address is taken in frames of its own, with a function for
 * each size. A frame's last word is its own. */
#define SOIL_FRAMES(size_class)                                        \
    WEAK void *__asan_stack_malloc_##size_class(size_t size);          \
    EXPORT void *__wrap___asan_stack_malloc_##size_class(size_t size); \
    void *__wrap___asan_stack_malloc_##size_class(size_t size)         \
    {                                                                  \
        void *frame = __asan_stack_malloc_##size_class(size);          \
        if (frame)                                                     \
            memset(frame, RUBBISH, size - sizeof(void *));             \
        return frame;                                                  \
    }

SOIL_FRAMES(0)
SOIL_FRAMES(1)
SOIL_FRAMES(2)
SOIL_FRAMES(3)
SOIL_FRAMES(4)
SOIL_FRAMES(5)
SOIL_FRAMES(6)
