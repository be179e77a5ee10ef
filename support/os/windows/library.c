/* A library comes from the program's folder or the system's, and never from the working folder or
 * from PATH, where anyone may have left one. */
#include "support/os/library.h"

#include "support/os/windows/wide.h"

struct library *library_load(const char *file_name, enum library_scope scope, const char **why_not)
{
    (void)scope;
    wchar_t wide[WIDE_SIZE];
    HMODULE library = wide_from_text(file_name, wide)
                          ? LoadLibraryExW(wide, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
                          : NULL;
    *why_not = library ? NULL : wide_last_error();
    return (struct library *)library;
}

library_function library_find(struct library *library, const char *name)
{
    return (library_function)GetProcAddress((HMODULE)library, name);
}

/* An import names its DLL, so no other can come first. */
library_function library_link(struct library *library, const char *name)
{
    return library_find(library, name);
}

/* Contexts and threads last as long as the process, so this code must too, even if a JVM unloads it
 * with its class loader. Elsewhere the linker's -z nodelete sees to that. */
__attribute__((constructor)) static void stay_loaded(void)
{
    static const wchar_t within_this_module;
    HMODULE self = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       &within_this_module, &self);
}
