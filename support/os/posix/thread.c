/* POSIX threads. */
#include "support/os/thread.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <time.h>

#include "support/os/posix/extras.h"

void mutex_init(struct mutex *mutex)
{
    pthread_mutex_init(&mutex->native, NULL);
}

void mutex_destroy(struct mutex *mutex)
{
    pthread_mutex_destroy(&mutex->native);
}

void mutex_lock(struct mutex *mutex)
{
    pthread_mutex_lock(&mutex->native);
}

void mutex_unlock(struct mutex *mutex)
{
    pthread_mutex_unlock(&mutex->native);
}

bool mutex_try_lock(struct mutex *mutex)
{
    return pthread_mutex_trylock(&mutex->native) == 0;
}

void condition_wait(struct condition_variable *condition, struct mutex *mutex)
{
    pthread_cond_wait(&condition->native, &mutex->native);
}

void condition_wake_all(struct condition_variable *condition)
{
    pthread_cond_broadcast(&condition->native);
}

void once_run(struct once *once, void (*action)(void))
{
    pthread_once(&once->native, action);
}

bool thread_start(struct thread *thread, const char *name, void *(*run)(void *), void *context)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    size_t usual = 0;
    pthread_attr_getstacksize(&attributes, &usual);
    pthread_attr_setstacksize(&attributes, usual > THREAD_LEAST_STACK ? usual : THREAD_LEAST_STACK);
    bool started = pthread_create(&thread->native, &attributes, run, context) == 0;
    pthread_attr_destroy(&attributes);
    if (started && name) {
        extras_name_thread(thread->native, name);
    }
    return started;
}

void thread_join(struct thread *thread)
{
    pthread_join(thread->native, NULL);
}

bool thread_start_daemon(const char *name, void *(*run)(void *), void *context)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    struct thread thread;
    bool started = thread_start(&thread, name, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started) {
        pthread_detach(thread.native);
    }
    return started;
}

uintptr_t thread_identity(void)
{
    return (uintptr_t)pthread_self();
}

void thread_yield(void)
{
    sched_yield();
}

void thread_sleep(int64_t nanoseconds)
{
    const int64_t second = 1000000000;
    struct timespec rest = {nanoseconds / second, nanoseconds % second};
    while (nanosleep(&rest, &rest) != 0 && errno == EINTR) {
    }
}
