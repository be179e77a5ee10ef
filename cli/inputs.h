/* From the arguments to the classes that they name. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/class_path.h"
#include "cli/options.h"

struct inputs {
    stored_list classes; /* examined and well formed */
    bool is_one_class;   /* as opposed to a collection, even one of a single class */
    bool has_empty;      /* one of them holds no class, which has been reported */
    bool failed;         /* something could not be read, which has been reported */
};

/* Also fills in the class path: first the inputs' own locations, then those of the options. */
struct inputs inputs_gather(struct class_path *path, const struct options *options);

#endif
