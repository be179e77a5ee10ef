/* The command line's options. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/files.h"

enum action { ACTION_TRANSLATE, ACTION_DEVICES, ACTION_DOCTOR, ACTION_HELP, ACTION_VERSION };

/* The default is OpenCL C for one class, and a list of kernels for more. */
enum emit { EMIT_DEFAULT, EMIT_BYTECODE, EMIT_IR, EMIT_CL };

struct options {
    enum action action;
    enum emit emit;
    string_list inputs;
    string_list excluded;                      /* patterns of class names */
    string_list class_paths, source_paths;     /* each as it was given, with its colons */
    const char *output, *entry, *device, *jdk; /* or NULL */
    uint32_t flags;                            /* of bc2cl_translate() */
    bool tiles;
    uint32_t lanes; /* or 0 */
    bool build, json, strict;
};

extern const char options_help[];

/* Returns false after saying what is wrong. */
bool options_parse(struct arena *arena, int count, char **arguments, struct options *options);

#endif
