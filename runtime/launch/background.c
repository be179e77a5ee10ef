/* Each piece of work has a thread of its own, and they take turns, so that tuning uses one core. */
#include "runtime/launch/background.h"

#include <stdatomic.h>
#include <stdlib.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static _Atomic bool exiting;

static void await_work(void)
{
    exiting = true;
    pthread_mutex_lock(&turn);
    pthread_mutex_unlock(&turn);
}

/* The drivers have loaded by now, so this runs before their own handlers do. */
static void guard_exit(void)
{
    exiting = atexit(await_work) != 0;
}

static void *run(void *context)
{
    const struct background *background = context;
    pthread_setname_np(pthread_self(), "bc2cl-tuner");
    pthread_mutex_lock(&turn);
    if (!exiting) {
        background->work(background->context);
    }
    pthread_mutex_unlock(&turn);
    return NULL;
}

bool background_start(struct background *background, void (*work)(void *context), void *context)
{
    pthread_once(&once, guard_exit);
    background_join(background);
    background->work = work;
    background->context = context;
    background->started = pthread_create(&background->thread, NULL, run, background) == 0;
    return background->started;
}

void background_join(struct background *background)
{
    if (background->started) {
        pthread_join(background->thread, NULL);
        background->started = false;
    }
}
