/* What Linux tells of the process and its threads, beyond POSIX. */
#include <sched.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/sysinfo.h>
#include <unistd.h>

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

/* A filter of system calls might answer even a try by killing the process. */
bool thread_may_bind_to_every_core(void)
{
    cpu_set_t allowed;
    cpu_set_t all = {0};
    long count = sysconf(_SC_NPROCESSORS_CONF);
    for (long core = 0; core < count; core++) {
        CPU_SET(core, &all);
    }
    return prctl(PR_GET_SECCOMP) == 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
           CPU_EQUAL(&allowed, &all) && sched_setaffinity(0, sizeof allowed, &allowed) == 0;
}
