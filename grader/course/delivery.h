/* Puts the course's files into a workspace, and later brings them up to date. The workspace records
 * a checksum of each file as it was delivered, which tells an edited file from an old one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    unsigned written, removed;
    GString *kept; /* a line for each edited file whose newer version now lies beside it; or NULL */
} Delivery;

/* It adds to what `delivery` holds. */
bool deliver(const char *workspace, Delivery *delivery, GError **error);
