#include "grader/classroom/intake/identify.h"

#include <string.h>

/* Blackboard joins the assignment's name to the username, and either may hold underscores. */
static void shorten_blackboard_ids(Class *class)
{
    const char *first = NULL;
    size_t shared = 0;
    PTR_EACH (const Student, student, class->students) {
        if (student->lms != LMS_BLACKBOARD)
            continue;
        if (!first)
            shared = strlen(first = student->id);
        while (shared > 0 && (first[shared - 1] != '_' || strncmp(first, student->id, shared) != 0))
            shared--;
    }
    PTR_EACH (Student, student, class->students) {
        if (student->lms != LMS_BLACKBOARD)
            continue;
        g_ptr_array_add(student->aliases, student->id);
        student->id = g_strdup(student->id + shared);
        g_free(student->name);
        student->name = plain_line(student->id);
    }
}

static void count_prefixes(GHashTable *counts, const char *name)
{
    for (const char *end = name; (end = strpbrk(end, "-_")); end++) {
        char *prefix = g_strndup(name, end + 1 - name);
        const unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, prefix));
        g_hash_table_insert(counts, prefix, GUINT_TO_POINTER(count + 1));
    }
}

/* lab2-ada is ada's, but jane-lee is not lee's: a prefix counts only if it ends in a number, or if
 * most of the class has it. */
static void add_short_names(Student *student, GHashTable *counts, unsigned class_size)
{
    char *undated = name_without_date(student->id);
    g_ptr_array_add(student->short_names, undated);
    g_ptr_array_add(student->short_names,
                    replace_matches("^(.*\\d|submissions?)[-_](?=\\pL|\\d{4})", undated, ""));
    const char *rest = NULL;
    for (const char *end = undated; (end = strpbrk(end, "-_")); end++) {
        g_autofree char *prefix = g_strndup(undated, end + 1 - undated);
        if (2 * GPOINTER_TO_UINT(g_hash_table_lookup(counts, prefix)) > MAX(class_size, 2))
            rest = end + 1;
    }
    if (rest)
        g_ptr_array_add(student->short_names, g_strdup(rest));
}

static void shorten_folder_names(Class *class)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < class->students->len; i++)
        count_prefixes(counts, ((Student *)class->students->pdata[i])->id);
    for (unsigned i = 0; i < class->students->len; i++)
        if (((Student *)class->students->pdata[i])->lms == LMS_NONE)
            add_short_names(class->students->pdata[i], counts, class->students->len);
}

void shorten_names(Class *class)
{
    shorten_blackboard_ids(class);
    shorten_folder_names(class);
}
