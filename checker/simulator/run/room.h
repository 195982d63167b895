/* The one block that holds a launch's shadow. It is kept for the next, since fresh pages are slow.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether this process could use so much more memory without being killed for it. */
bool machine_has_room(size_t bytes);
/* The block starts with so many zeros, and holds until the next call.
 * Returns NULL and sets `refusal` if there is no room. */
void *room_borrow(size_t bytes, size_t zeros, char **refusal);
