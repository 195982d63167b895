/* Finds the command that was asked for and runs it. */
#include "grader/command/command.h"

#include "common/text.h"
#include "common/version.h"
#include "grader/course/places.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

static GSList *commands;
static const Command *running;

static int by_name(const void *left, const void *right)
{
    return strcmp(((const Command *)left)->name, ((const Command *)right)->name);
}

void command_register(const Command *command)
{
    commands = g_slist_insert_sorted(commands, (void *)command, by_name);
}

int command_fail(const char *format, ...)
{
    g_autofree char *message = FORMATTED(format);
    g_autofree char *safe = text_printable(message);
    fflush(stdout);
    fprintf(stderr, "clbook: %s\n", safe);
    return EXIT_TROUBLE;
}

bool command_parse(int *argc, char ***argv, const GOptionEntry *options)
{
    g_autofree char *name = g_strconcat("clbook ", running->name, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(running->arguments);
    g_option_context_set_summary(context, running->summary);
    if (options)
        g_option_context_add_main_entries(context, options, NULL);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse(context, argc, argv, &error))
        return true;
    command_fail("%s. See `%s --help`.", error->message, name);
    return false;
}

static void list_commands(FILE *out)
{
    fputs("Usage: clbook COMMAND [--help]\n\n", out);
    for (GSList *node = commands; node; node = node->next) {
        const Command *command = node->data;
        fprintf(out, "  %-16s %s\n", command->name, command->summary);
    }
}

/* A set-up without root has its own binutils and bubblewrap, which only make puts on PATH. */
static void use_private_tools(void)
{
    g_autofree char *link = g_build_filename(places()->build, "private-tools", NULL);
    g_autofree char *tools = g_file_read_link(link, NULL);
    g_autofree char *path = tools ? g_strjoin(":", tools, g_getenv("PATH"), NULL) : NULL;
    if (path)
        g_setenv("PATH", path, TRUE);
}

int main(int argc, char **argv)
{
    /* Only the character set: numbers in reports and in generated code keep their dots. */
    setlocale(LC_CTYPE, "");
    use_private_tools();
    if (argc > 1 && (g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "help"))) {
        list_commands(stdout);
        return 0;
    }
    if (argc > 1 && g_str_equal(argv[1], "--version")) {
        puts("clbook " WORKBOOK_VERSION);
        return 0;
    }
    GSList *found =
        argc > 1 ? g_slist_find_custom(commands, &(Command){.name = argv[1]}, by_name) : NULL;
    if (!found) {
        if (argc > 1)
            command_fail("there is no command \"%s\".", argv[1]);
        list_commands(stderr);
        return EXIT_TROUBLE;
    }
    running = found->data;
    return running->run(argc - 1, argv + 1);
}
