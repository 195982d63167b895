/* clbook new: starts a project of the user's own. */
#include "grader/command/command.h"

#include "common/files.h"
#include "common/terminal.h"
#include "grader/course/places.h"

static const struct {
    const char *from, *to;
} FILES[] = {{"main.c", "main.c"},
             {"kernel.cl", "kernel.cl"},
             {"Makefile", "Makefile"},
             {"README.md", "README.md"},
             {"gitignore", ".gitignore"}};

static bool save_in(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return save_file(path, text, -1, error);
}

static bool copy_files(const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path =
            g_build_filename(places()->home, "grader", "tutor", "project", FILES[i].from, NULL);
        g_autofree char *text = NULL;
        if (!g_file_get_contents(path, &text, NULL, error) ||
            !save_in(folder, FILES[i].to, text, error))
            return false;
    }
    return true;
}

/* The project is built with the same compiler and loader as the course. */
static bool write_config(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(places()->build, "toolchain", NULL), *toolchain = NULL;
    if (!g_file_get_contents(path, &toolchain, NULL, error))
        return false;
    g_autofree char *clbook = g_build_filename(places()->build, "bin", "clbook", NULL);
    g_autofree char *quoted = g_shell_quote(clbook);
    g_autoptr(GString) config = g_string_new(NULL);
    g_string_printf(config, "CLBOOK := %s\n", quoted);
    g_string_replace(config, "$", "$$", 0);
    g_string_replace(config, "#", "\\#", 0);
    g_auto(GStrv) lines = g_strsplit(toolchain, "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "CC :=") || g_str_has_prefix(*line, "OPENCL_"))
            g_string_append_printf(config, "%s\n", *line);
    return save_in(folder, "config.mk", config->str, error);
}

static bool is_new_or_empty(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &error);
    return folder ? !g_dir_read_name(folder) : *path && error->code == G_FILE_ERROR_NOENT;
}

static int run_new(int argc, char **argv)
{
    if (!command_parse(&argc, &argv, NULL))
        return EXIT_TROUBLE;
    if (argc != 2 || !is_new_or_empty(argv[1]))
        return command_fail("name one new or empty folder.");
    g_autoptr(GError) error = NULL;
    if (!copy_files(argv[1], &error) || !write_config(argv[1], &error))
        return command_fail("%s", error->message);
    g_autofree char *quoted = g_shell_quote(argv[1]);
    terminal_print(
        PLAIN, "Your project is ready. Edit main.c and kernel.cl, and:\n\n  cd %s\n  make check\n",
        quoted);
    return 0;
}

COMMAND("new", "DIR", "Start a project of your own, with a host, a kernel and a Makefile", run_new)
