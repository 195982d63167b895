/* What a regrade replaces is kept. It gathers in history/pending/, from shards and from runs that
 * were killed too, until a run has written the reports. */
#pragma once

#include "grader/classroom/grading/records.h"

/* Moves a file of the output folder into the history, if it is there. */
bool history_keep(const Records *records, const char *path, GError **error);

/* Saves a file in the output folder, and keeps the one that it replaces. */
bool history_replace(const Records *records, const char *path, const char *bytes, size_t size,
                     GError **error);

/* Names what has gathered by today's date and time. Returns that folder's path inside the output
 * folder, which the caller frees, or NULL if nothing was replaced. */
char *history_close(const Records *records);
