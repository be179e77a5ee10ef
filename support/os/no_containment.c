/* Only Linux lets a process restrain a driver's LLVM: with seccomp, and by way of its ELF
 * libraries. These are the functions that do so there, for the other systems. Their drivers need no
 * linker from the system, and signals_guard() still puts back the handlers that one replaces. */
#include <stddef.h>

#include "support/os/environment.h"
#include "support/os/linker.h"
#include "support/os/signals.h"

void signals_freeze_for_thread(void)
{
}

void signals_disarm(const char *library, const char *installer)
{
    (void)library, (void)installer;
}

void linker_protect(const char *library)
{
    (void)library;
}

void linker_set_variable(const char *name, const char *value)
{
    environment_set(name, value);
}

const char *linker_check(void)
{
    return NULL;
}
