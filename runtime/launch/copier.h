/* Shares a copy among threads, since one cannot keep a GPU's bus busy. Thread-safe. */
#ifndef RUNTIME_LAUNCH_COPIER_H
#define RUNTIME_LAUNCH_COPIER_H

#include "runtime/launch/numbers.h"

/* A shorter one is made by the caller alone. */
#define SMALLEST_SHARED_COPY (512 * KIB)

typedef void copier_work(void *context, struct span bytes);

/* Covers the span with calls, on any thread, and waits for them. No cut divides an element. */
void copier_share(copier_work *work, void *context, struct span bytes);

#endif
