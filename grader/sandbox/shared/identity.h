/* Ids for the separate-user sandbox that no account and no other sandbox is using. */
#pragma once

#include <sys/types.h>

/* Opens the file whose locks record the ids in use. Only root can. */
int identity_registry_open(void);

/* Returns an id that is the caller's until `registry` is closed, or 0. */
id_t identity_claim(int registry);
