/* Puts questions to the probe program (probe/main.c), which may hang or crash with a driver. */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct Probe Probe;

char *probe_path(void);

/* Returns at once, so that several probes can run together. `settings` is NULL or an array of
 * NAME=value strings to add to the environment, or bare NAMEs to remove. `question` ends with
 * NULL. */
Probe *probe_start(const json_t *settings, const char *const *question);

/* Frees the probe and returns its answer, which the caller owns. If there was trouble, "failure"
 * says what happened, "ending" is "hung" or "died" if there was no answer, and "output" holds the
 * last line that the driver printed. */
json_t *probe_finish(Probe *probe);

#define probe_ask(settings, ...) \
    probe_finish(probe_start(settings, (const char *const[]){__VA_ARGS__, NULL}))

/* Starts a tiny kernel on one of a listing's devices. */
Probe *probe_start_kernel(const json_t *device, const json_t *settings);

/* Given the answer of a kernel that ran, says why the course still cannot use the device, in words
 * that follow its name; or returns NULL. The caller frees it. */
char *probe_shortcoming(const json_t *answer);

/* A new array of the settings and one more, which may be NULL. */
json_t *probe_settings(const json_t *settings, const char *more);

static inline size_t answer_count(const json_t *answer, const char *key)
{
    return json_array_size(json_object_get(answer, key));
}

/* A string member of an answer, or NULL. */
static inline const char *answer_text(const json_t *answer, const char *key)
{
    return json_string_value(json_object_get(answer, key));
}
