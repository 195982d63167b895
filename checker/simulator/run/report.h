/* Records evidence, and names work-items, elements and lines as a student would. */
#pragma once

#include "checker/simulator/run/access.h"
#include "checker/simulator/run/job.h"

/* Comes before each report. True only the first time, and may restart the launch instead. */
bool report_is_due(Fault fault);
Evidence *report(const char *kind, unsigned site, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Puts the running work-item's name before the text. */
void report_work_item(const char *kind, unsigned site, const char *text);
/* Marks the evidence with the name of the buffer. */
Evidence *report_access(const Access *access, Certainty certainty, const char *kind,
                        const char *format, ...) G_GNUC_PRINTF(4, 5);

Place place_of(unsigned site);
/* For counts, which take all the lines of included files as line 0. */
int own_line_of(unsigned site);
/* "work-item 5" or "work-item (1,0)", by global id. The caller frees it. */
char *name_work_item(uint64_t group, unsigned lane);
/* "sum[7]" or "tile[0][1]". The caller frees it. */
char *name_element(const Access *access);
size_t element_size(const Access *access);
