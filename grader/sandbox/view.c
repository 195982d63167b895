#include "grader/sandbox/view.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINKS = 40 };

void view_clear(View *view)
{
    LIST_EACH (rule, *view)
        g_free(rule->path);
    g_free(view->items);
}

/* Like realpath, and keeps each link so that the path works as written inside the sandbox. */
static char *resolve(View *view, const char *from, const char *path, int *links_left)
{
    char *resolved = g_strdup(g_path_is_absolute(path) ? "/" : from);
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++) {
        if (!**part)
            continue;
        g_autofree char *parent = resolved;
        resolved = g_canonicalize_filename(*part, parent);
        g_autofree char *target = g_file_read_link(resolved, NULL);
        if (target && (*links_left)-- > 0) {
            list_add(*view, {resolved, ACCESS_LINK});
            resolved = resolve(view, parent, target, links_left);
        }
    }
    return resolved;
}

void view_add(View *view, const char *path, Access access)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    g_autofree char *here = g_path_is_absolute(path) ? NULL : realpath(".", NULL);
    int links_left = MOST_LINKS;
    g_autofree char *resolved = resolve(view, here ? here : "/", path, &links_left);
    if (strcmp(resolved, "/") != 0)
        list_add(*view, {g_steal_pointer(&resolved), access});
}

bool path_is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static int by_path_then_strength(const void *left, const void *right)
{
    const Rule *a = left, *b = right;
    const int order = strcmp(a->path, b->path);
    return order ? order : (int)b->access - (int)a->access;
}

/* What sorted rules say of a path. */
static Access access_in(View view, const char *path, Access elsewhere)
{
    Access access = elsewhere;
    LIST_EACH (rule, view)
        if (path_is_within(path, rule->path))
            access = rule->access;
    return access;
}

void view_simplify(View *view, Access elsewhere)
{
    qsort(view->items, view->count, sizeof(Rule), by_path_then_strength);
    View kept = {0};
    LIST_EACH (rule, *view) {
        const Access access = rule->access == ACCESS_IMPLIED ? ACCESS_READ : rule->access;
        const Access around = access_in(kept, rule->path, elsewhere);
        const bool is_repeat = rule != view->items && g_str_equal(rule[-1].path, rule->path);
        const bool needless = is_repeat || access == around ||
                              (access == ACCESS_LINK && around != ACCESS_HIDDEN) ||
                              (access == ACCESS_READ && around == ACCESS_WRITE);
        if (!needless)
            list_add(kept, {g_strdup(rule->path), access});
    }
    view_clear(view);
    *view = kept;
}
