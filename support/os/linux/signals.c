/* Keeps a driver from installing signal handlers in the first place. */
#include "support/os/posix/signals.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/vec.h"

enum { STANDARD_SIGNALS = 32, MOST_COPIES = 8 };

/* A seccomp filter, which fails each sigaction that is given a new action. */
void signals_freeze_for_thread(void)
{
    enum { ACTION = offsetof(struct seccomp_data, args[1]) };
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_sigaction, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, ACTION),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, ACTION + sizeof(uint32_t)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
    };
    const struct sock_fprog filter = {COUNT_OF(rules), rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) != 0) {
        return;
    }
    /* Only seccomp() can ask that the thread is not slowed down against Spectre. But a filter that
     * is already there may kill the process for that call, as systemd's @system-service does;
     * and gVisor and kernels before 4.17 refuse the flag. */
    if (prctl(PR_GET_SECCOMP) != SECCOMP_MODE_DISABLED ||
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter)) {
        prctl(PR_SET_SECCOMP, (unsigned long)SECCOMP_MODE_FILTER, &filter);
    }
}

struct copies {
    const char *library;
    const char *paths[MOST_COPIES];
    size_t count;
};

static int note_copy(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct copies *copies = context;
    if (strstr(library->dlpi_name, copies->library)) {
        copies->paths[copies->count++] = library->dlpi_name;
    }
    return copies->count == MOST_COPIES;
}

static void install_and_undo(void (*install_handlers)(void))
{
    struct sigaction saved[STANDARD_SIGNALS] = {0};
    for (int number = 1; number < STANDARD_SIGNALS; number++) {
        sigaction(number, NULL, &saved[number]);
    }
    stack_t stack;
    sigaltstack(NULL, &stack);

    signals_guard();
    install_handlers();
    signals_unguard(); /* the urgent ones first */

    for (int number = 1; number < STANDARD_SIGNALS; number++) {
        signals_restore(number, &saved[number]);
    }
    sigaltstack(&stack, NULL);
}

static void disarm(const char *path, const char *installer)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) {
        return;
    }
    void (*install_handlers)(void) = (void (*)(void))dlsym(library, installer);
    if (install_handlers) {
        install_and_undo(install_handlers);
    }
    dlclose(library);
}

void signals_disarm(const char *library, const char *installer)
{
    struct copies copies = {.library = library};
    dl_iterate_phdr(note_copy, &copies);
    for (size_t i = 0; i < copies.count; i++) {
        disarm(copies.paths[i], installer);
    }
}
