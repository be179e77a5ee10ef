/* Paths with drives, and either kind of slash. */
#include "support/os/path.h"

#include <stdbool.h>
#include <string.h>

const char path_separators[] = "/\\";
const char path_list_separator = ';';

size_t path_root_length(const char *path)
{
    bool is_letter = (path[0] >= 'A' && path[0] <= 'Z') || (path[0] >= 'a' && path[0] <= 'z');
    size_t drive = is_letter && path[1] == ':' ? 2 : 0;
    return drive + (strspn(path + drive, path_separators) > 0);
}
