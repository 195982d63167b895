/* Garbage in the student's stack frames. The compiler fills variables that are declared with no
 * value, but not those whose declaration a goto jumps over, which might then be NULL by luck. */
#pragma once

#include "checker/api/strict_driver.h"

/* Fills the stack below the caller's frame, where the next function's variables will lie. */
void poison_stack(void);

/* Real garbage differs from run to run, and ours does not. This changes the bytes of the range that
 * still look as the compiler or malloc filled them. */
void stack_change_garbage(Range range);
