/* A JVM catches its own faults with handlers that no driver can replace. But it writes its crash
 * report from the filter for unhandled exceptions, and LLVM installs one of its own. */
#include "support/os/signals.h"

#include <windows.h>

#include "support/os/thread.h"

static struct {
    struct mutex mutex;
    unsigned depth;
    LPTOP_LEVEL_EXCEPTION_FILTER saved;
} guard = {.mutex = MUTEX_INITIALIZER};

void signals_guard(void)
{
    mutex_lock(&guard.mutex);
    if (guard.depth++ == 0) {
        guard.saved = SetUnhandledExceptionFilter(NULL); /* the only way to read it */
        SetUnhandledExceptionFilter(guard.saved);
    }
    mutex_unlock(&guard.mutex);
}

void signals_unguard(void)
{
    mutex_lock(&guard.mutex);
    SetUnhandledExceptionFilter(guard.saved);
    guard.depth--;
    mutex_unlock(&guard.mutex);
}
