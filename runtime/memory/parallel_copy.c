/* One copy at a time is cut into pieces, which the caller and some worker threads take in turn.
 * Copies come in quick succession and take less time than waking a thread does, so the workers spin
 * for a moment after each. A caller that finds the workers busy copies alone. */
#include "runtime/memory/parallel_copy.h"

#include <stdatomic.h>

#include "support/os/clock.h"
#include "support/os/thread.h"

enum { MOST_THREADS = 12 };
#define PIECE_SIZE (SMALLEST_PARALLEL_COPY / 4)
#define SPIN_TIME (500 * MICROSECOND)

static struct {
    struct once once;
    struct mutex owner; /* held for the length of a copy */
    /* Written before `untaken` is set, and read only by a thread that has taken a piece. */
    parallel_copy_work *work;
    void *context;
    struct span bytes;
    _Atomic int64_t untaken, unfinished;
    struct mutex sleep_mutex;
    struct condition_variable has_work;
} workers = {.once = ONCE_INITIALIZER,
             .owner = MUTEX_INITIALIZER,
             .sleep_mutex = MUTEX_INITIALIZER,
             .has_work = CONDITION_INITIALIZER};

static void copy_pieces(void)
{
    int64_t left = atomic_load(&workers.untaken);
    while (left > 0) {
        if (atomic_compare_exchange_weak(&workers.untaken, &left, left - 1)) {
            int64_t begin = workers.bytes.begin + (left - 1) * PIECE_SIZE;
            workers.work(workers.context,
                         (struct span){begin, least(begin + PIECE_SIZE, workers.bytes.end)});
            atomic_fetch_sub(&workers.unfinished, 1);
            left = atomic_load(&workers.untaken);
        }
    }
}

static void await_pieces(void)
{
    int64_t spin_end = clock_now() + SPIN_TIME;
    while (clock_now() < spin_end) {
        if (atomic_load(&workers.untaken) > 0) {
            return;
        }
        thread_yield();
    }
    mutex_lock(&workers.sleep_mutex);
    if (atomic_load(&workers.untaken) == 0) {
        /* A spurious wake-up is harmless. */
        condition_wait(&workers.has_work, &workers.sleep_mutex);
    }
    mutex_unlock(&workers.sleep_mutex);
}

static _Noreturn void *serve(void *unused)
{
    (void)unused;
    for (;;) {
        await_pieces();
        copy_pieces();
    }
}

/* Copies are right with any number of threads, so a failure to start one is ignored. */
static void start_workers(void)
{
    for (int64_t i = 1; i < least(thread_core_count(), MOST_THREADS); i++) {
        thread_start_daemon("bc2cl-copier", serve, NULL);
    }
}

void parallel_copy(parallel_copy_work *work, void *context, struct span bytes)
{
    if (span_length(bytes) < SMALLEST_PARALLEL_COPY || !mutex_try_lock(&workers.owner)) {
        work(context, bytes);
        return;
    }
    once_run(&workers.once, start_workers);
    workers.work = work;
    workers.context = context;
    workers.bytes = bytes;
    int64_t pieces = divide_up(span_length(bytes), PIECE_SIZE);
    atomic_store(&workers.unfinished, pieces);
    mutex_lock(&workers.sleep_mutex);
    atomic_store(&workers.untaken, pieces);
    mutex_unlock(&workers.sleep_mutex);
    condition_wake_all(&workers.has_work);

    copy_pieces();
    while (atomic_load(&workers.unfinished) > 0) {
        thread_yield();
    }
    mutex_unlock(&workers.owner);
}
