/* Unlike atexit, on_exit tells a handler the status. */
#include "support/os/exit.h"

#include <stdio.h>
#include <stdlib.h>

static void ask(int status, void *question)
{
    bool (*is_unsafe)(void) = (bool (*)(void))question;
    if (is_unsafe()) {
        fcloseall(); /* flushes as exit() does: without waiting for a thread that is reading */
        _Exit(status);
    }
}

void exit_ask_first(bool (*is_unsafe)(void))
{
    on_exit(ask, (void *)is_unsafe);
}
