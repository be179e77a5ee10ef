/* exit_ask_first() for the systems on which it waits. */
#ifndef SUPPORT_OS_EXIT_DELAY_H
#define SUPPORT_OS_EXIT_DELAY_H

#include "support/os/exit.h"

/* `at_exit` registers a handler for the whole process. */
void exit_delay(int (*at_exit)(void (*handler)(void)), bool (*is_unsafe)(void));

#endif
