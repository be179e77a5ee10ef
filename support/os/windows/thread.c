/* Windows threads, with slim locks. */
#include "support/os/thread.h"

#include <process.h>
#include <stdlib.h>

#include "support/os/clock.h"
#include "support/os/library.h"
#include "support/os/windows/wide.h"

/* ---- Waiting ---- */

void mutex_init(struct mutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
}

/* A slim lock owns nothing. */
void mutex_destroy(struct mutex *mutex)
{
    (void)mutex;
}

void mutex_lock(struct mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void mutex_unlock(struct mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

bool mutex_try_lock(struct mutex *mutex)
{
    return TryAcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void condition_wait(struct condition_variable *condition, struct mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void condition_wake_all(struct condition_variable *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void once_run(struct once *once, void (*action)(void))
{
    BOOL is_first = FALSE;
    InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL);
    if (is_first) {
        action();
        InitOnceComplete((INIT_ONCE *)once, 0, NULL);
    }
}

void thread_yield(void)
{
    SwitchToThread();
}

/* Sleep() rounds up to a tick of 16 ms. It serves before version 1803, which has no finer timer. */
void thread_sleep(int64_t nanoseconds)
{
    enum { HIGH_RESOLUTION = 2 };
    const LARGE_INTEGER from_now = {.QuadPart = -(nanoseconds / 100)};
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep((DWORD)((nanoseconds + MILLISECOND - 1) / MILLISECOND));
    }
    if (timer) {
        CloseHandle(timer);
    }
}

/* ---- Threads ---- */

struct start {
    void *(*run)(void *);
    void *context;
};

static unsigned WINAPI begin(void *context)
{
    struct start start = *(struct start *)context;
    free(context);
    start.run(start.context);
    return 0;
}

/* Not every release of Windows 10 has the function. */
static void set_name(HANDLE thread, const char *name)
{
    typedef HRESULT describer(HANDLE, const wchar_t *);
    struct library *kernel = (struct library *)GetModuleHandleW(L"kernel32.dll");
    describer *describe = (describer *)library_find(kernel, "SetThreadDescription");
    wchar_t wide[WIDE_SIZE];
    if (describe && wide_from_text(name, wide)) {
        describe(thread, wide);
    }
}

bool thread_start(struct thread *thread, const char *name, void *(*run)(void *), void *context)
{
    struct start *start = malloc(sizeof *start);
    if (!start) {
        return false;
    }
    *start = (struct start){run, context};
    thread->native = (HANDLE)_beginthreadex(NULL, THREAD_LEAST_STACK, begin, start,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!thread->native) {
        free(start);
    } else if (name) {
        set_name(thread->native, name);
    }
    return thread->native != NULL;
}

void thread_join(struct thread *thread)
{
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

bool thread_start_daemon(const char *name, void *(*run)(void *), void *context)
{
    struct thread thread;
    bool started = thread_start(&thread, name, run, context);
    if (started) {
        CloseHandle(thread.native);
    }
    return started;
}

uintptr_t thread_identity(void)
{
    return GetCurrentThreadId();
}

/* ---- Cores ---- */

int thread_machine_core_count(void)
{
    DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 0 ? (int)count : 1;
}

bool thread_may_bind_to_every_core(void)
{
    return false;
}

/* The mask is 0 for a process that spans several groups of 64 cores. */
int thread_core_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? __builtin_popcountll(allowed) : thread_machine_core_count();
}
