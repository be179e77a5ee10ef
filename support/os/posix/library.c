/* Libraries by way of dlopen. */
#include "support/os/library.h"

#include <dlfcn.h>
#include <stddef.h>

struct library *library_load(const char *file_name, enum library_scope scope, const char **why_not)
{
    struct library *library =
        dlopen(file_name, RTLD_LAZY | (scope == LIBRARY_SHARED ? RTLD_GLOBAL : RTLD_LOCAL));
    *why_not = library ? NULL : dlerror();
    return library;
}

library_function library_find(struct library *library, const char *name)
{
    return (library_function)dlsym(library, name);
}

library_function library_link(struct library *library, const char *name)
{
    (void)library;
    return (library_function)dlsym(RTLD_DEFAULT, name);
}
