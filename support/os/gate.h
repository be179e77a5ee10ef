/* Lets in any number of threads of one side, or of the other, but never of both. Neither side can
 * starve the other. */
#ifndef SUPPORT_OS_GATE_H
#define SUPPORT_OS_GATE_H

#include "support/os/thread.h"

struct gate {
    struct mutex turnstile; /* held by a thread that waits for the other side to leave */
    struct mutex mutex;
    struct condition_variable emptied;
    int inside[2];
};

/* A gate is never destroyed. A side is 0 or 1. */
void gate_init(struct gate *gate);
void gate_enter(struct gate *gate, int side);
/* Returns false instead of waiting for the other side. */
bool gate_try_enter(struct gate *gate, int side);
void gate_leave(struct gate *gate, int side);

/* How many threads of the side are inside just now. */
int gate_count(struct gate *gate, int side);

#endif
