/* Loads a shared library at run time, and finds its functions. Thread-safe. */
#ifndef SUPPORT_OS_LIBRARY_H
#define SUPPORT_OS_LIBRARY_H

struct library;
typedef void (*library_function)(void);

/* Whether libraries that are loaded later can link to its functions. */
enum library_scope { LIBRARY_PRIVATE, LIBRARY_SHARED };

/* Loads it for the life of the process. On failure it gives NULL and the system's reason, which is
 * valid until this thread's next call of any function here. */
struct library *library_load(const char *file_name, enum library_scope scope, const char **why_not);

/* The library's own function of this name, or NULL. */
library_function library_find(struct library *library, const char *name);

/* The function that a program linked to a shared one would call, or NULL. So one from a library in
 * LD_PRELOAD comes first, which is how simulators and tracers take over an API. */
library_function library_link(struct library *library, const char *name);

#endif
