/* Loads a shared library at run time, and finds its functions. Thread-safe. */
#ifndef SUPPORT_OS_LIBRARY_H
#define SUPPORT_OS_LIBRARY_H

typedef void (*library_function)(void);

/* Loads it for the life of the process. Returns NULL, or else the system's reason for failing,
 * which is valid until this thread's next call of either function. */
const char *library_load(const char *file_name);

/* The function that a program linked to the loaded libraries would call, or NULL. So one from a
 * library in LD_PRELOAD comes first, which is how simulators and tracers take over an API. */
library_function library_find(const char *name);

#endif
