/* Each piece of work has a thread of its own, and they take turns, so that tuning uses one core. */
#include "runtime/launch/background.h"

#include <stdatomic.h>
#include <stdlib.h>

static struct once once = ONCE_INITIALIZER;
static struct mutex turn = MUTEX_INITIALIZER;
static _Atomic bool exiting;

static void await_work(void)
{
    exiting = true;
    mutex_lock(&turn);
    mutex_unlock(&turn);
}

/* The drivers have loaded by now, so this runs before their own handlers do. */
static void guard_exit(void)
{
    exiting = atexit(await_work) != 0;
}

static void *run(void *context)
{
    const struct background *background = context;
    mutex_lock(&turn);
    if (!exiting) {
        background->work(background->context);
    }
    mutex_unlock(&turn);
    return NULL;
}

bool background_start(struct background *background, void (*work)(void *context), void *context)
{
    once_run(&once, guard_exit);
    background_join(background);
    background->work = work;
    background->context = context;
    background->started = thread_start(&background->thread, "bc2cl-tuner", run, background);
    return background->started;
}

void background_join(struct background *background)
{
    if (background->started) {
        thread_join(&background->thread);
        background->started = false;
    }
}
