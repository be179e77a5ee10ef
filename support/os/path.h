/* How this system writes paths. They are in UTF-8, and a slash separates folders everywhere. */
#ifndef SUPPORT_OS_PATH_H
#define SUPPORT_OS_PATH_H

#include <stddef.h>

/* What may stand between the folders of a path, and what stands between the paths of a list. */
extern const char path_separators[];
extern const char path_list_separator;

/* The length of the "/", "C:\" or the like that the path starts with; 0 if it is relative. */
size_t path_root_length(const char *path);

#endif
