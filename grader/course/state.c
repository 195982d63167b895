#include "grader/course/places.h"

#include "common/files.h"

char *state_read(const char *name)
{
    g_autofree char *path = g_build_filename(places()->state, name, NULL);
    char *contents = NULL;
    g_file_get_contents(path, &contents, NULL, NULL);
    return contents;
}

bool state_write(const char *name, const char *contents, GError **error)
{
    g_autofree char *path = g_build_filename(places()->state, name, NULL);
    return save_file(path, contents, -1, error);
}

bool state_load(const char *name, const Schema *schema, void *value)
{
    g_autofree char *path = g_build_filename(places()->state, name, NULL);
    return schema_load(schema, path, value);
}

bool state_save(const char *name, const Schema *schema, const void *value, GError **error)
{
    g_autofree char *text = schema_print(schema, value, false);
    return state_write(name, text, error);
}

guint32 state_seed(void)
{
    g_autofree char *stored = state_read("seed");
    guint64 seed;
    if (stored && g_ascii_string_to_unsigned(g_strstrip(stored), 10, 0, G_MAXUINT32, &seed, NULL))
        return seed;
    seed = g_random_int_range(10000, 100000);
    g_autofree char *text = g_strdup_printf("%u\n", (unsigned)seed);
    /* A workspace that cannot be written to still gets a verdict, and it names the seed. */
    state_write("seed", text, NULL);
    return seed;
}
