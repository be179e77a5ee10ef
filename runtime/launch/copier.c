/* One copy at a time is cut into pieces, which the caller and a crew of threads take by ticket.
 * Copies come in quick runs and take less time than waking a thread does, so the crew stays awake
 * for a moment after each. A caller that finds the crew busy copies alone. */
#include "runtime/launch/copier.h"

#include <stdatomic.h>

#include "support/os/clock.h"
#include "support/os/thread.h"

enum { MOST_THREADS = 12 };
#define PIECE_SIZE (SMALLEST_SHARED_COPY / 4)
#define WAKEFUL_TIME (500 * MICROSECOND)

static struct {
    struct once once;
    struct mutex owner; /* held for the length of a copy */
    /* Written before the tickets are issued, and read only by a thread that holds one. */
    copier_work *work;
    void *context;
    struct span bytes;
    _Atomic int64_t tickets, unfinished;
    struct mutex bed;
    struct condition_variable alarm;
} crew = {.once = ONCE_INITIALIZER,
          .owner = MUTEX_INITIALIZER,
          .bed = MUTEX_INITIALIZER,
          .alarm = CONDITION_INITIALIZER};

static void copy_pieces(void)
{
    int64_t ticket = atomic_load(&crew.tickets);
    while (ticket > 0) {
        if (atomic_compare_exchange_weak(&crew.tickets, &ticket, ticket - 1)) {
            int64_t begin = crew.bytes.begin + (ticket - 1) * PIECE_SIZE;
            crew.work(crew.context,
                      (struct span){begin, least(begin + PIECE_SIZE, crew.bytes.end)});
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
        thread_yield();
    }
    mutex_lock(&crew.bed);
    if (atomic_load(&crew.tickets) == 0) {
        condition_wait(&crew.alarm, &crew.bed); /* waking for nothing is harmless */
    }
    mutex_unlock(&crew.bed);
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
    for (int64_t i = 1; i < least(thread_core_count(), MOST_THREADS); i++) {
        thread_start_daemon("bc2cl-copier", serve, NULL);
    }
}

void copier_share(copier_work *work, void *context, struct span bytes)
{
    if (span_length(bytes) < SMALLEST_SHARED_COPY || !mutex_try_lock(&crew.owner)) {
        work(context, bytes);
        return;
    }
    once_run(&crew.once, hire);
    crew.work = work;
    crew.context = context;
    crew.bytes = bytes;
    int64_t pieces = divide_up(span_length(bytes), PIECE_SIZE);
    atomic_store(&crew.unfinished, pieces);
    mutex_lock(&crew.bed);
    atomic_store(&crew.tickets, pieces);
    mutex_unlock(&crew.bed);
    condition_wake_all(&crew.alarm);

    copy_pieces();
    while (atomic_load(&crew.unfinished) > 0) {
        thread_yield();
    }
    mutex_unlock(&crew.owner);
}
