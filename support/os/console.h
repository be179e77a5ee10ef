/* A command's arguments and its output. */
#ifndef SUPPORT_OS_CONSOLE_H
#define SUPPORT_OS_CONSOLE_H

#include "support/arena.h"

/* Takes what main() was given, and puts arguments in UTF-8 in its place. From then on, the standard
 * streams take UTF-8 too, and leave the ends of lines alone. */
void console_start(struct arena *arena, int *count, char ***arguments);

#endif
