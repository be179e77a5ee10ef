/* Unlike atexit, on_exit tells a handler the status. */
#include "support/os/exit.h"

#include <stdio.h>
#include <stdlib.h>

static void ask(int status, void *question)
{
    bool (*must_skip_handlers)(void) = (bool (*)(void))question;
    if (must_skip_handlers()) {
        fcloseall(); /* flushes as exit() does: without waiting for a thread that is reading */
        _Exit(status);
    }
}

void exit_ask_first(bool (*must_skip_handlers)(void))
{
    on_exit(ask, (void *)must_skip_handlers);
}
