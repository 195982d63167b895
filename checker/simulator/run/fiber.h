/* Stacks that take turns on one thread. A switch makes no system call. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *memory;
    size_t size;
} Stack;

/* Makes the stack at least this large, losing what it holds. Its memory is NULL on failure. */
void stack_reserve(Stack *stack, size_t size);

/* Where a fiber has got to. One that is never switched to again needs no cleaning up. */
typedef struct Context Context;

/* `start` must not return. */
Context *fiber_new(uint8_t *stack_top, void (*start)(void));
void fiber_switch(Context **from, Context *to);
