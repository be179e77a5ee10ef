/* What support/os/signals.h is built on, where there are signals. */
#ifndef SUPPORT_OS_POSIX_SIGNALS_H
#define SUPPORT_OS_POSIX_SIGNALS_H

#include <signal.h>

#include "support/os/signals.h"

/* Puts the saved action back if the signal has another handler by now. */
void signals_restore(int number, const struct sigaction *saved);

#endif
