/* The commands of clbook. Each lives in its own file and registers itself with COMMAND. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { EXIT_UNFINISHED = 1, EXIT_TROUBLE = 2 };

typedef struct {
    const char *name;
    const char *arguments; /* as shown in the usage line */
    const char *summary;
    int (*run)(int argc, char **argv); /* argv[0] is the command's name */
} Command;

void command_register(const Command *command);

#define COMMAND(...)                                                \
    __attribute__((constructor)) static void register_command(void) \
    {                                                               \
        static const Command command = {__VA_ARGS__};               \
        command_register(&command);                                 \
    }

/* Takes the options out of the running command's arguments. On a wrong call it says why. */
bool command_parse(int *argc, char ***argv, const GOptionEntry *options);

/* Prints "clbook: message" to standard error, made safe, and returns EXIT_TROUBLE. */
int command_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
