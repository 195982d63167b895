#include "checker/page/page.h"

#include <string.h>

GString *page_fill(const char *libexec, const char *template_name, const PageData *data,
                   GError **error)
{
    g_autofree char *path = g_build_filename(libexec, template_name, NULL);
    g_autofree char *template = NULL;
    if (!g_file_get_contents(path, &template, NULL, error))
        return NULL;
    GString *page = g_string_new(NULL);
    const char *rest = template;
    for (const char *mark; data->mark && (mark = strstr(rest, data->mark)); data++) {
        g_string_append_len(page, rest, mark - rest);
        /* No text in the data can then end the element that holds it. */
        for (const char *at = data->json; *at; at++)
            *at == '<' ? g_string_append(page, "\\u003c") : g_string_append_c(page, *at);
        rest = mark + strlen(data->mark);
    }
    return g_string_append(page, rest);
}
