/* What main() is given, and what a console shows, is in a code page that lacks most characters. */
#include "support/os/console.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/os/windows/wide.h"

#include <shellapi.h>

static UINT users_code_page;

/* The console outlives the command. */
static void restore_code_page(void)
{
    fflush(NULL);
    SetConsoleOutputCP(users_code_page);
}

void console_start(struct arena *arena, int *count, char ***arguments)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    users_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
    }
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (!wide) {
        return;
    }
    *arguments = ARENA_ARRAY(arena, char *, *count + 1);
    for (int i = 0; i < *count; i++) {
        (*arguments)[i] = wide_to_arena(arena, wide[i]);
    }
    LocalFree(wide);
}
