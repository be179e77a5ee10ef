/* A JVM turns SIGSEGV and SIGFPE into null checks, safepoints and exceptions, all the time and on
 * every thread. PoCL and LLVM replace those handlers. Putting them back after each call would leave
 * a window as long as a build, so instead PoCL is told not to, and LLVM, which installs its
 * handlers only once, is made to do so at a moment when they can be removed at once. */
#include "runtime/opencl/signals.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/opencl/status.h"
#include "support/vec.h"

enum { STANDARD_SIGNALS = 32, MOST_LLVM_COPIES = 8 };

/* A program may set a handler for any other signal while a build runs, and that must stand. */
static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGUSR2};

static struct {
    pthread_mutex_t mutex;
    unsigned depth;
    struct sigaction saved[COUNT_OF(fault_signals)];
} guard = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static void restore(int number, const struct sigaction *saved)
{
    struct sigaction current;
    if (sigaction(number, NULL, &current) == 0 && current.sa_handler != saved->sa_handler) {
        sigaction(number, saved, NULL);
    }
}

void signals_guard(void)
{
    pthread_mutex_lock(&guard.mutex);
    /* Only the first thread in can be sure that what it sees is not a driver's. */
    if (guard.depth++ == 0) {
        for (size_t i = 0; i < COUNT_OF(fault_signals); i++) {
            sigaction(fault_signals[i], NULL, &guard.saved[i]);
        }
    }
    pthread_mutex_unlock(&guard.mutex);
}

void signals_unguard(void)
{
    pthread_mutex_lock(&guard.mutex);
    for (size_t i = 0; i < COUNT_OF(fault_signals); i++) {
        restore(fault_signals[i], &guard.saved[i]);
    }
    guard.depth--;
    pthread_mutex_unlock(&guard.mutex);
}

struct llvm_copies {
    const char *paths[MOST_LLVM_COPIES];
    size_t count;
};

static int note_llvm(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct llvm_copies *copies = context;
    if (strstr(library->dlpi_name, "/libLLVM")) {
        copies->paths[copies->count++] = library->dlpi_name;
    }
    return copies->count == MOST_LLVM_COPIES;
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
        restore(number, &saved[number]);
    }
    sigaltstack(&stack, NULL);
}

static void disarm_llvm(const char *path)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) {
        return;
    }
    void (*install_handlers)(void) = (void (*)(void))dlsym(library, "LLVMEnablePrettyStackTrace");
    if (install_handlers) {
        install_and_undo(install_handlers);
    }
    dlclose(library);
}

void signals_load_drivers(void)
{
    setenv("POCL_SIGFPE_HANDLER", "0", 1);
    signals_guard();
    cl_uint count = 0;
    (void)clGetPlatformIDs(0, NULL, &count); /* whoever lists them reports a failure */
    signals_unguard();

    struct llvm_copies copies = {0};
    dl_iterate_phdr(note_llvm, &copies);
    for (size_t i = 0; i < copies.count; i++) {
        disarm_llvm(copies.paths[i]);
    }
}
