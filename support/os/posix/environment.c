/* The environment as the C library keeps it. */
#include "support/os/environment.h"

#include <stdlib.h>

#include "support/os/posix/extras.h"

const char *environment_get(const char *name)
{
    return extras_is_privileged() ? NULL : getenv(name);
}

void environment_set(const char *name, const char *value)
{
    if (value) {
        setenv(name, value, 1);
    } else {
        unsetenv(name);
    }
}
