/* Paths with one root. */
#include "support/os/path.h"

const char path_separators[] = "/";
const char path_list_separator = ':';

size_t path_root_length(const char *path)
{
    return path[0] == '/';
}
