/* Which classes on the class path refer to which members. */
#ifndef CLI_MEMBERS_H
#define CLI_MEMBERS_H

#include "cli/class_path.h"
#include "codegen/declared/uses.h"

/* Start one with its path. Each map is filled at the first question that needs it. */
struct members {
    struct class_path *path;
    struct map users_of_api, users_of_member;
    struct map owners; /* the names that those refer to */
    bool knows_api, knows_members;
};

struct member_index members_index(struct members *members);

/* Whether the class is one of bc2cl's own, as a fat jar has them. */
bool class_is_ours(const char *name);

#endif
