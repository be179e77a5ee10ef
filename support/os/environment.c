/* The environment as glibc keeps it. */
#include "support/os/environment.h"

#include <stdlib.h>

const char *environment_get(const char *name)
{
    return secure_getenv(name);
}

void environment_set(const char *name, const char *value)
{
    if (value) {
        setenv(name, value, 1);
    } else {
        unsetenv(name);
    }
}
