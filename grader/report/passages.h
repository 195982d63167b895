/* What is said about a finding, in order: for a terminal, a page or any other text. */
#pragma once

#include "common/finding.h"

typedef struct {
    const char *text;
    const Remark *place; /* that it is about; or NULL, and then it starts a paragraph */
    bool is_laid_out;    /* as a table or a map, so its lines must stay as they are */
} Passage;

/* They point into the finding. */
typedef struct {
    Passage items[4];
    size_t count;
} Passages;

Passages finding_passages(const Finding *finding);

/* The passages, with no layout or colour, and not yet made safe. The caller frees the text. */
char *finding_text(const Finding *finding);
