/* memcpy on several threads, since one cannot keep a GPU's bus busy. Thread-safe. */
#ifndef RUNTIME_LAUNCH_COPIER_H
#define RUNTIME_LAUNCH_COPIER_H

#include <stddef.h>

void copier_copy(void *to, const void *from, size_t size);

#endif
