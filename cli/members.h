/* Which classes on the class path refer to which members. */
#ifndef CLI_MEMBERS_H
#define CLI_MEMBERS_H

#include "cli/class_path.h"
#include "codegen/declared/uses.h"

/* Start one with its path, and add the checked classes. */
struct members {
    struct class_path *path;
    struct map checked; /* the inputs that are not excluded, by name */
    struct map users;   /* by member; filled at the first question */
    struct map owners;  /* the names that those refer to */
    bool is_indexed;
};

struct member_index members_index(struct members *members);

/* Whether the class is one of bc2cl's own, as a fat jar has them. */
bool class_is_ours(const char *name);

#endif
