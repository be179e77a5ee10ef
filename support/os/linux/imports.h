/* Makes a loaded library call a function of ours in place of one that it imports. */
#ifndef SUPPORT_OS_LINUX_IMPORTS_H
#define SUPPORT_OS_LINUX_IMPORTS_H

#include <stddef.h>

struct redirection {
    const char *name;
    void (*replacement)(void);
};

/* Applies to each loaded library whose path contains `library`, for good. The rest of the process
 * keeps the original functions. Thread-safe. */
void imports_redirect(const char *library, const struct redirection *redirections, size_t count);

#endif
