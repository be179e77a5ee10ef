/* Work that a launch does not wait for. */
#ifndef RUNTIME_VARIANTS_BACKGROUND_H
#define RUNTIME_VARIANTS_BACKGROUND_H

#include <stdbool.h>

#include "support/os/thread.h"

/* A zeroed one is idle. It belongs to one thread at a time. */
struct background {
    struct thread thread;
    bool started;
    void (*work)(void *context);
    void *context;
};

/* Joins the last work first. Returns false if no thread could be had. */
bool background_start(struct background *background, void (*work)(void *context), void *context);
void background_join(struct background *background);

#endif
