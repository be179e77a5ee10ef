/* Drivers assume that they own the process. They replace its signal handlers, and crash if exit()
 * destroys their compiler's static objects during a build. */
#include "runtime/opencl/driver.h"

#include <stdatomic.h>

#include "runtime/error.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/loader.h"
#include "runtime/opencl/pocl.h"
#include "support/os/clock.h"
#include "support/os/exit.h"
#include "support/os/signals.h"
#include "support/os/thread.h"

/* ---- Loading ---- */

/* A JVM turns SIGSEGV and SIGFPE into null checks, safepoints and exceptions, all the time and on
 * every thread. PoCL and LLVM replace those handlers. Putting them back after each call would leave
 * a window as long as a build, so instead PoCL is told not to, and LLVM, which installs its
 * handlers only once, is made to do so at a moment when they can be removed at once. */
static const char *load_all(void)
{
    driver_enter();
    const char *problem = loader_load();
    driver_leave();
    signals_disarm("/libLLVM", "LLVMEnablePrettyStackTrace");
    return problem;
}

bool driver_start_all(void (*list_devices)(void), const char **loader_problem)
{
    if (!pocl_begin_start()) {
        return false;
    }
    *loader_problem = load_all();
    if (!*loader_problem) {
        driver_enter();
        list_devices();
        driver_leave();
    }
    pocl_end_start();
    return true;
}

/* ---- Exit ---- */

/* Far longer than a process takes to exit, unless a handler is waiting for the sleeper. */
#define EXIT_TIME (10000 * MILLISECOND)
enum { MOST_EXIT_HANDLERS = 16 };

static _Atomic int threads_inside;
static _Atomic uintptr_t exiting_thread;

/* Waiting for a build to end may be too late: exit handlers run newest first, and the build has
 * added the destructors of its own static objects since this one was registered. */
static bool is_unsafe_to_exit(void)
{
    exiting_thread = thread_identity();
    return threads_inside > 0;
}

void driver_enter(void)
{
    static _Atomic int exit_handlers;
    if (exit_handlers < MOST_EXIT_HANDLERS && !exiting_thread) {
        exit_handlers++;
        exit_ask_first(is_unsafe_to_exit); /* ahead of what the drivers have added so far */
    }
    threads_inside++;
    if (exiting_thread && exiting_thread != thread_identity()) {
        threads_inside--; /* or an exit that waits for the driver would wait for this sleep */
        thread_sleep(EXIT_TIME);
        threads_inside++;
    }
    signals_guard();
}

void driver_leave(void)
{
    signals_unguard();
    threads_inside--;
}

/* ---- Calls on a thread of their own ---- */

struct errand {
    const struct bc2cl_device *device;
    void (*work)(void *context);
    void *context;
};

/* Intel's CPU driver has private copies of LLVM, which cannot be disarmed, and install their
 * handlers as a context is made. A GPU's driver may need the privileges that freezing gives up. */
static void *run_errand(void *context)
{
    const struct errand *errand = context;
    if (device_needs(errand->device, WORKAROUND_FREEZE_SIGNAL_HANDLERS)) {
        signals_freeze_for_thread();
    }
    errand->work(errand->context);
    return NULL;
}

struct bc2cl_error *driver_call(const struct bc2cl_device *device, void (*work)(void *context),
                                void *context)
{
    struct errand errand = {device, work, context};
    struct thread thread;
    driver_enter();
    bool started = thread_start(&thread, "bc2cl-driver", run_errand, &errand);
    if (started) {
        thread_join(&thread);
    }
    driver_leave();
    return started ? NULL
                   : error_create(
                         BC2CL_ERROR_MEMORY,
                         "the host is out of memory, or the process may start no more threads");
}
