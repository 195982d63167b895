/* Writes a page that needs no other file: a template from `libexec`, with data in place of its
 * marks. include.awk has put the styles and scripts into the template. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *mark; /* as in "@REPORT@" */
    const char *json;
} PageData;

/* `data` is in the template's order, and ends with an empty one. Returns NULL if the template
 * cannot be read. The caller frees the page. */
GString *page_fill(const char *libexec, const char *template_name, const PageData *data,
                   GError **error);
