/* A say in how the process ends. */
#ifndef SUPPORT_OS_EXIT_H
#define SUPPORT_OS_EXIT_H

#include <stdbool.h>

/* Has exit() ask before it runs the handlers and destructors that are registered by now. If the
 * answer is true, streams are flushed and the process ends at once, with the status it was given.
 */
void exit_ask_first(bool (*must_skip_handlers)(void));

#endif
