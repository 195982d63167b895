/* The job in hand: its request, its reply so far, and its values. */
#pragma once

#include "checker/evidence.h"
#include "common/kinds.h"

typedef struct {
    json_t *request;
    json_t *reply;
    json_t *evidence; /* part of the reply */
} Job;

extern Job job;

/* Takes over `request`. */
void job_begin(json_t *request);
void job_send_reply(void);

/* Ends the runner over a fault that is not the student's. */
_Noreturn void job_give_up(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* One of the request's "values". */
const json_t *job_value(const char *name);
/* Copy an array from and to the memory file. */
void job_load(const json_t *array, void *memory);
void job_store(const json_t *array, const void *memory);

/* The name of the input that host code was handed at `memory`, or NULL. */
const char *job_input_at(const void *memory);

/* Sends standard output and error to nowhere, or brings them back. Calls nest. */
void job_silence(bool silent);

void run_kernel_job(void);
void run_host_job(void);
