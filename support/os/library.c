/* A library joins the global scope, so that the usual order of lookup applies to its functions. */
#include "support/os/library.h"

#include <dlfcn.h>
#include <stddef.h>

const char *library_load(const char *file_name)
{
    return dlopen(file_name, RTLD_LAZY | RTLD_GLOBAL) ? NULL : dlerror();
}

library_function library_find(const char *name)
{
    return (library_function)dlsym(RTLD_DEFAULT, name);
}
