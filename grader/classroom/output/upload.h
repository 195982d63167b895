/* The file to import into the LMS. It holds only the marks that the grader may set: any other cell
 * of the export may be stale by now, and importing it would undo someone's work. */
#pragma once

#include "grader/classroom/grading/ledger.h"
#include "grader/classroom/roster/gradebook.h"

typedef struct {
    GString *text;
    GString *remarks; /* a line for each mark that is left out or cut, or that replaces one */
    unsigned marks;
} Upload;

void upload_clear(Upload *upload);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Upload, upload_clear)

/* Fails if the column was only a guess, and holds marks that are not the grader's. */
bool upload_check_column(const Gradebook *book, const Assignment *assignment, Ledger *ledger,
                         GError **error);

/* `shares` gives each Student who has a mark a share of full marks, as a double. The ledger learns
 * what was offered. With `replace_any`, marks that are not the grader's are replaced too. */
Upload upload_make(const Gradebook *book, const Class *class, GHashTable *shares, Ledger *ledger,
                   bool replace_any);
