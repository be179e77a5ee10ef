/* What the command line does with the classes that it was given. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "bc2cl/device.h"
#include "cli/inputs.h"
#include "cli/kernels.h"
#include "support/text.h"

struct command {
    const struct options *options;
    struct class_path *path;
    struct kernel_finder *finder;
    const struct bc2cl_device *device; /* to build on, or NULL */
    struct text *out;
    bool has_warned;
    struct map printed; /* the problems so far, since kernels may share one */
};

/* Each returns false if some class failed, after saying why. */
bool command_disassemble(const struct command *command, stored_list classes);
/* Takes a class that is a kernel, or has functions for Parallel, or both. */
bool command_translate_class(struct command *command, const struct stored_class *stored);
/* Takes the kernels among the classes, and fails too if an input could not be read. */
bool command_translate_all(struct command *command, const struct inputs *inputs);

#endif
