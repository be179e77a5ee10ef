/* As much of the job of linux/ as POSIX alone can do. */
#include <stdlib.h>
#include <unistd.h>

#include "support/os/exit_delay.h"
#include "support/os/hardware.h"
#include "support/os/posix/extras.h"
#include "support/os/thread.h"

/* A name only serves debuggers, and each system has a call of its own for it. */
void extras_name_thread(pthread_t thread, const char *name)
{
    (void)thread, (void)name;
}

bool extras_is_privileged(void)
{
    return getuid() != geteuid() || getgid() != getegid();
}

int thread_machine_core_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

int thread_core_count(void)
{
    return thread_machine_core_count();
}

bool thread_may_bind_to_every_core(void)
{
    return false;
}

void exit_ask_first(bool (*is_unsafe)(void))
{
    exit_delay(atexit, is_unsafe);
}

/* No bus can be read. On macOS a card's driver comes with the system, so none is ever missing. */
bool hardware_has_card(const char *imitation, uint16_t pci_vendor)
{
    (void)imitation, (void)pci_vendor;
    return false;
}
