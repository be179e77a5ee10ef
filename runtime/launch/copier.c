/* One copy at a time is cut into pieces, which the caller and a crew of threads take by ticket.
 * Copies come in quick runs and take less time than waking a thread does, so the crew stays awake
 * for a moment after each. A caller that finds the crew busy copies alone. */
#include "runtime/launch/copier.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#include "runtime/launch/clock.h"
#include "runtime/launch/numbers.h"

enum { MOST_THREADS = 12 };
#define PIECE_SIZE (128 * KIB)
#define SMALLEST_SHARED_COPY (4 * PIECE_SIZE)
#define WAKEFUL_TIME (500 * MICROSECOND)

static struct {
    pthread_once_t once;
    pthread_mutex_t owner; /* held for the length of a copy */
    /* Written before the tickets are issued, and read only by a thread that holds one. */
    char *to;
    const char *from;
    int64_t size;
    _Atomic int64_t tickets, unfinished;
    pthread_mutex_t bed;
    pthread_cond_t alarm;
} crew = {.once = PTHREAD_ONCE_INIT,
          .owner = PTHREAD_MUTEX_INITIALIZER,
          .bed = PTHREAD_MUTEX_INITIALIZER,
          .alarm = PTHREAD_COND_INITIALIZER};

static void copy_pieces(void)
{
    int64_t ticket = atomic_load(&crew.tickets);
    while (ticket > 0) {
        if (atomic_compare_exchange_weak(&crew.tickets, &ticket, ticket - 1)) {
            int64_t offset = (ticket - 1) * PIECE_SIZE;
            memcpy(crew.to + offset, crew.from + offset,
                   (size_t)least(PIECE_SIZE, crew.size - offset));
            atomic_fetch_sub(&crew.unfinished, 1);
            ticket = atomic_load(&crew.tickets);
        }
    }
}

static void await_tickets(void)
{
    int64_t bedtime = clock_now() + WAKEFUL_TIME;
    while (clock_now() < bedtime) {
        if (atomic_load(&crew.tickets) > 0) {
            return;
        }
        sched_yield();
    }
    pthread_mutex_lock(&crew.bed);
    if (atomic_load(&crew.tickets) == 0) {
        pthread_cond_wait(&crew.alarm, &crew.bed); /* NOLINT: waking for nothing is harmless */
    }
    pthread_mutex_unlock(&crew.bed);
}

static _Noreturn void *serve(void *unused)
{
    (void)unused;
    for (;;) {
        await_tickets();
        copy_pieces();
    }
}

/* Copies are right with any number of threads, so one that cannot start is not missed. */
static void hire(void)
{
    cpu_set_t cores;
    int64_t count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); /* the process's signals are not for the crew */
    for (int64_t i = 1; i < least(count, MOST_THREADS); i++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, serve, NULL) == 0) {
            pthread_setname_np(thread, "bc2cl-copier");
            pthread_detach(thread);
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void copier_copy(void *to, const void *from, size_t size)
{
    if (size < SMALLEST_SHARED_COPY || pthread_mutex_trylock(&crew.owner) != 0) {
        memcpy(to, from, size);
        return;
    }
    pthread_once(&crew.once, hire);
    crew.to = to;
    crew.from = from;
    crew.size = (int64_t)size;
    int64_t pieces = divide_up(crew.size, PIECE_SIZE);
    atomic_store(&crew.unfinished, pieces);
    pthread_mutex_lock(&crew.bed);
    atomic_store(&crew.tickets, pieces);
    pthread_mutex_unlock(&crew.bed);
    pthread_cond_broadcast(&crew.alarm);

    copy_pieces();
    while (atomic_load(&crew.unfinished) > 0) {
        sched_yield();
    }
    pthread_mutex_unlock(&crew.owner);
}
