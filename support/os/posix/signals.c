/* Saves signal handlers, and puts back those that have changed. */
#include "support/os/posix/signals.h"

#include <stddef.h>

#include "support/os/thread.h"
#include "support/vec.h"

/* A program may set a handler for any other signal while a build runs, and that must stand. */
static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGUSR2};

static struct {
    struct mutex mutex;
    unsigned depth;
    struct sigaction saved[COUNT_OF(fault_signals)];
} guard = {.mutex = MUTEX_INITIALIZER};

void signals_restore(int number, const struct sigaction *saved)
{
    struct sigaction current;
    if (sigaction(number, NULL, &current) == 0 && current.sa_handler != saved->sa_handler) {
        sigaction(number, saved, NULL);
    }
}

void signals_guard(void)
{
    mutex_lock(&guard.mutex);
    /* Only the first thread in can be sure that what it sees is not a driver's. */
    if (guard.depth++ == 0) {
        for (size_t i = 0; i < COUNT_OF(fault_signals); i++) {
            sigaction(fault_signals[i], NULL, &guard.saved[i]);
        }
    }
    mutex_unlock(&guard.mutex);
}

void signals_unguard(void)
{
    mutex_lock(&guard.mutex);
    for (size_t i = 0; i < COUNT_OF(fault_signals); i++) {
        signals_restore(fault_signals[i], &guard.saved[i]);
    }
    guard.depth--;
    mutex_unlock(&guard.mutex);
}
