/* What each OpenCL error means, and what usually causes it. All results are static. */
#pragma once

#include <stdbool.h>

typedef struct {
    int code;
    /* NULL on an error's first row, which says what it means whatever returned it. Its other rows
     * name calls, separated by spaces; a name that ends in * stands for all that start so. */
    const char *calls;
    const char *advice;
} ClErrorRow;

/* The rows of one error are together, in the order of the codes. A row with no advice ends it. */
extern const ClErrorRow cl_error_rows[];

/* One or two sentences on this error from this call (which may be NULL), or NULL if unknown. */
const char *cl_error_advice(int code, const char *call);

/* Reads "-54", "54", "0xFFFFFFCA", "CL_INVALID_VALUE" or "invalid_value". */
bool cl_error_parse(const char *text, int *code);
