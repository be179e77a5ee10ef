/* Shares a pass over memory among threads, since one cannot keep a GPU's bus busy. Thread-safe. */
#ifndef RUNTIME_LAUNCH_COPIER_H
#define RUNTIME_LAUNCH_COPIER_H

#include "runtime/launch/numbers.h"

#define COPIER_PIECE_SIZE (128 * KIB)

typedef void copier_work(void *context, struct span bytes);

/* Covers the span with calls, on any thread, and waits for them. It is only cut at multiples of
 * COPIER_PIECE_SIZE from its beginning. */
void copier_share(copier_work *work, void *context, struct span bytes);

#endif
