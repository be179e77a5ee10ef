/* A say in how the process ends. */
#ifndef SUPPORT_OS_EXIT_H
#define SUPPORT_OS_EXIT_H

#include <stdbool.h>

/* Has exit() ask before it runs the handlers and destructors that are registered by now. If that is
 * unsafe, then on Linux streams are flushed and the process ends at once, with the status it was
 * given. Other systems do not tell the status, so there exit() waits until it is safe, for at most
 * ten seconds. Every call must pass the same function. */
void exit_ask_first(bool (*is_unsafe)(void));

#endif
