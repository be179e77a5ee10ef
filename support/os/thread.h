/* Threads, and what they wait on. A static object starts from its INITIALIZER. */
#ifndef SUPPORT_OS_THREAD_H
#define SUPPORT_OS_THREAD_H

#include <stdbool.h>
#include <stdint.h>

/* clang-format off */
#ifdef _WIN32
/* Each is one pointer, which spares every file the macros of <windows.h>. */
struct mutex { void *native; };
struct condition_variable { void *native; };
struct once { void *native; };
struct thread { void *native; };
#define MUTEX_INITIALIZER {0}
#define CONDITION_INITIALIZER {0}
#define ONCE_INITIALIZER {0}
#else
#include <pthread.h>
struct mutex { pthread_mutex_t native; };
struct condition_variable { pthread_cond_t native; };
struct once { pthread_once_t native; };
struct thread { pthread_t native; };
#define MUTEX_INITIALIZER {PTHREAD_MUTEX_INITIALIZER}
#define CONDITION_INITIALIZER {PTHREAD_COND_INITIALIZER}
#define ONCE_INITIALIZER {PTHREAD_ONCE_INIT}
#endif
/* clang-format on */

/* In bytes. A driver's compiler needs more stack than macOS and Windows give a thread unasked. */
enum { THREAD_LEAST_STACK = 8 << 20 };

void mutex_init(struct mutex *mutex);
void mutex_destroy(struct mutex *mutex);
void mutex_lock(struct mutex *mutex);
bool mutex_try_lock(struct mutex *mutex);
void mutex_unlock(struct mutex *mutex);

/* May return without having been woken. */
void condition_wait(struct condition_variable *condition, struct mutex *mutex);
void condition_wake_all(struct condition_variable *condition);

void once_run(struct once *once, void (*action)(void));

/* Returns false if no thread could be had. A name has at most 15 characters, or is NULL. */
bool thread_start(struct thread *thread, const char *name, void *(*run)(void *), void *context);
void thread_join(struct thread *thread);

/* A thread that nobody joins, and that takes none of the process's signals. */
bool thread_start_daemon(const char *name, void *(*run)(void *), void *context);

/* Tells the caller from the other live threads of the process. Never 0. */
uintptr_t thread_identity(void);
void thread_yield(void);
void thread_sleep(int64_t nanoseconds);

/* How many more threads, up to `wanted`, the process can have at once. It finds out by trying. */
int thread_count_startable(int wanted);

/* How many cores the machine has; at least 1. */
int thread_machine_core_count(void);

/* How many cores the process may use; at least 1. */
int thread_core_count(void);

/* Whether the system is sure to let a new thread bind itself to any core of the machine, by a
 * number below their count. */
bool thread_may_bind_to_every_core(void);

#endif
