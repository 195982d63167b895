#include "grader/sandbox/launcher/launcher.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

void send_message(int fd, MessageKind kind, int status)
{
    const Message message = {kind, status};
    send(fd, &message, sizeof message, MSG_NOSIGNAL);
}

int main(int argc, char **argv)
{
    int split = 4;
    while (split < argc && strcmp(argv[split], "--") != 0)
        split++;
    if (split + 1 >= argc) {
        fputs(CONFINE_PROGRAM " is a part of clbook, which starts it.\n", stderr);
        return 2;
    }
    argv[split] = NULL;
    const bool is_supervisor = strcmp(argv[1], "supervise") == 0;
    return (is_supervisor ? supervisor_main : sandbox_init_main)(atoi(argv[2]), argv + 3,
                                                                 argv + split + 1);
}
