/* What Linux tells of the process and its threads, beyond POSIX. */
#include <sched.h>
#include <sys/auxv.h>
#include <sys/sysinfo.h>

#include "support/os/posix/extras.h"
#include "support/os/thread.h"

void extras_name_thread(pthread_t thread, const char *name)
{
    pthread_setname_np(thread, name);
}

bool extras_is_privileged(void)
{
    return getauxval(AT_SECURE) != 0;
}

int thread_machine_core_count(void)
{
    return get_nprocs();
}

int thread_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}
