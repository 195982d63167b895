/* ledger.json: which assignment an output folder belongs to, and which marks it has put into files
 * to upload. Only those may be replaced in a gradebook. */
#pragma once

#include "student.h"

typedef struct {
    char *title, *exercises; /* NULL in a new folder */
    char *column;            /* the gradebook's heading, or NULL */
    GHashTable *offered;     /* a student's id to a GArray of shares of full marks, oldest first */
} Ledger;

/* `folder` may be NULL or new. One that has results but no ledger gets what they tell. */
Ledger *ledger_load(const char *folder);
bool ledger_save(const Ledger *ledger, const char *folder, GError **error);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* `column` may be NULL. What was offered for another column is forgotten. */
void ledger_assign(Ledger *ledger, const Assignment *assignment, const char *column);

/* The ledger owns the array. */
GArray *ledger_offers(Ledger *ledger, const char *student);
