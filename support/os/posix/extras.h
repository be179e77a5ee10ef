/* What this folder needs and POSIX lacks. It comes from linux/process.c, or else from plain.c. */
#ifndef SUPPORT_OS_POSIX_EXTRAS_H
#define SUPPORT_OS_POSIX_EXTRAS_H

#include <pthread.h>
#include <stdbool.h>

void extras_name_thread(pthread_t thread, const char *name);

/* Whether the process has more rights than whoever started it. */
bool extras_is_privileged(void);

#endif
