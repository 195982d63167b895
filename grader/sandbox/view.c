#include "grader/sandbox/view.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINKS = 40 };

static void rule_free(void *rule)
{
    g_free(((Rule *)rule)->path);
    g_free(rule);
}

View *view_new(void)
{
    return g_ptr_array_new_with_free_func(rule_free);
}

static void add_rule(View *view, const char *path, Access access)
{
    Rule *rule = g_new(Rule, 1);
    *rule = (Rule){g_strdup(path), access};
    g_ptr_array_add(view, rule);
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
            add_rule(view, resolved, ACCESS_LINK);
            g_free(resolved);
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
        add_rule(view, resolved, access);
}

bool path_is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static int by_path_then_strength(const void *left, const void *right)
{
    const Rule *a = *(Rule *const *)left, *b = *(Rule *const *)right;
    const int order = strcmp(a->path, b->path);
    return order ? order : (int)b->access - (int)a->access;
}

/* What the first `count` rules say of a path. */
static Access access_so_far(const View *view, unsigned count, const char *path, Access elsewhere)
{
    while (count-- > 0) {
        const Rule *rule = view->pdata[count];
        if (path_is_within(path, rule->path))
            return rule->access;
    }
    return elsewhere;
}

void view_simplify(View *view, Access elsewhere)
{
    g_ptr_array_sort(view, by_path_then_strength);
    g_autofree char *previous = NULL;
    for (unsigned i = 0; i < view->len;) {
        Rule *rule = view->pdata[i];
        if (rule->access == ACCESS_IMPLIED)
            rule->access = ACCESS_READ;
        const Access around = access_so_far(view, i, rule->path, elsewhere);
        const bool needless = g_strcmp0(previous, rule->path) == 0 || rule->access == around ||
                              (rule->access == ACCESS_LINK && around != ACCESS_HIDDEN) ||
                              (rule->access == ACCESS_READ && around == ACCESS_WRITE);
        g_free(previous);
        previous = g_strdup(rule->path);
        if (needless)
            g_ptr_array_remove_index(view, i);
        else
            i++;
    }
}
