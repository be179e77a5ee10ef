/* Each piece of work has a thread of its own, and they take turns, so that all use one core. */
#include "runtime/variants/background.h"

#include <stddef.h>

static struct mutex turn = MUTEX_INITIALIZER;

static void *run(void *context)
{
    const struct background *background = context;
    mutex_lock(&turn);
    background->work(background->context);
    mutex_unlock(&turn);
    return NULL;
}

bool background_start(struct background *background, void (*work)(void *context), void *context)
{
    background_join(background);
    background->work = work;
    background->context = context;
    background->started = thread_start(&background->thread, "bc2cl-builder", run, background);
    return background->started;
}

void background_join(struct background *background)
{
    if (background->started) {
        thread_join(&background->thread);
        background->started = false;
    }
}
