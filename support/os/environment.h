/* The process's environment variables. */
#ifndef SUPPORT_OS_ENVIRONMENT_H
#define SUPPORT_OS_ENVIRONMENT_H

/* NULL if it is not set, or if the process has more rights than whoever set it. */
const char *environment_get(const char *name);

/* A value of NULL removes it. What environment_get() has returned stays valid, and other threads
 * may read the environment meanwhile, though not set it. Each call keeps some memory for good. */
void environment_set(const char *name, const char *value);

#endif
