/* Arguments and streams are bytes, which the system passes on as they are. */
#include "support/os/console.h"

void console_start(struct arena *arena, int *count, char ***arguments)
{
    (void)arena, (void)count, (void)arguments;
}
