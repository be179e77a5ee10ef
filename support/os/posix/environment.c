/* The environment as the C library keeps it. */
#include "support/os/environment.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/os/posix/extras.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

/* A list of variables that we have made, and after it the text of the one that we set. */
struct version {
    struct version *previous;
    char *entries[];
};

static struct version *latest;

const char *environment_get(const char *name)
{
    return extras_is_privileged() ? NULL : getenv(name);
}

/* setenv() may free the list while another thread's getenv() reads it, and a JVM always has other
 * threads. So a new list takes its place, and none is ever changed or freed. */
void environment_set(const char *name, const char *value)
{
    size_t count = 0;
    while (environ && environ[count]) {
        count++;
    }
    size_t length = strlen(name);
    size_t text_size = value ? length + strlen(value) + sizeof "=" : 0;
    struct version *version = malloc(sizeof *version + (count + 2) * sizeof(char *) + text_size);
    if (!version) {
        return;
    }
    char **end = version->entries;
    for (size_t i = 0; i < count; i++) {
        if (strncmp(environ[i], name, length) != 0 || environ[i][length] != '=') {
            *end++ = environ[i];
        }
    }
    if (value) {
        *end = (char *)&version->entries[count + 2];
        (void)snprintf(*end++, text_size, "%s=%s", name, value);
    }
    *end = NULL;
    version->previous = latest;
    latest = version;
    atomic_thread_fence(memory_order_release);
    environ = version->entries;
}
