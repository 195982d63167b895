#include "grader/tutor/tutor.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

static struct termios usual, single_keys;
static bool is_open;

static void restore(void)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}

static void restore_and_die(int number)
{
    restore();
    signal(number, SIG_DFL);
    raise(number);
}

/* The shell puts its own settings back when Ctrl-Z stops the program. */
static void resume(int number)
{
    (void)number;
    tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);
}

static void handle(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

bool keyboard_open(void)
{
    if (tcgetpgrp(STDIN_FILENO) != getpgrp() || tcgetattr(STDIN_FILENO, &usual) != 0)
        return false;
    single_keys = usual;
    single_keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    atexit(restore);
    handle(SIGINT, restore_and_die);
    handle(SIGTERM, restore_and_die);
    handle(SIGQUIT, restore_and_die);
    handle(SIGCONT, resume);
    resume(0);
    return is_open = true;
}

char keyboard_wait(int milliseconds)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    char key = 0;
    if (poll(&input, is_open, milliseconds) > 0 && read(STDIN_FILENO, &key, 1) != 1)
        return 'q';
    return key;
}
