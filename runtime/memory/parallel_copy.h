/* Shares a copy among threads, since one cannot keep a GPU's bus busy. Thread-safe. */
#ifndef RUNTIME_MEMORY_PARALLEL_COPY_H
#define RUNTIME_MEMORY_PARALLEL_COPY_H

#include "runtime/numbers.h"

/* A shorter copy is made by the caller alone. */
#define SMALLEST_PARALLEL_COPY (512 * KIB)

typedef void parallel_copy_work(void *context, struct span bytes);

/* Covers the span with calls, on any thread, and waits for them. No cut divides an element. */
void parallel_copy(parallel_copy_work *work, void *context, struct span bytes);

#endif
