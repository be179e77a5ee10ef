/* The locations in which classes are looked for, in order. */
#ifndef CLI_CLASS_PATH_H
#define CLI_CLASS_PATH_H

#include "bc2cl/translate.h"
#include "cli/jdk.h"

/* Start one with its arena. */
struct class_path {
    struct arena *arena;
    struct location *home; /* that of the kernel at hand, which comes first; or NULL */
    VEC(struct location *) locations;
    struct jdk jdk;
    struct map opened;
    struct arena last_read;
};

/* Adds a folder or a jar, and whatever the jar's manifest names. */
struct location *class_path_add(struct class_path *path, const char *place, const char **why_not);
/* Adds what the text of a -cp option names, and warns of what cannot be used. */
void class_path_add_option(struct class_path *path, const char *option);
/* Adds the folder around an examined class file, and makes it the class's location. */
void class_path_add_around(struct class_path *path, struct stored_class *stored);
void class_path_close(struct class_path *path);

/* NULL if there is none. */
struct stored_class *class_path_find(struct class_path *path, const char *name);

/* Whether the class is neither there, nor the JDK's, nor bc2cl's. */
bool class_path_lacks(struct class_path *path, const char *name);

enum lineage { IS_KERNEL, IS_NO_KERNEL, HAS_UNKNOWN_SUPERCLASS };

/* Whether an examined class extends Kernel. If a superclass cannot be had, says which and why. */
enum lineage class_path_lineage(struct class_path *path, const struct stored_class *stored,
                                const char **why_unknown);

/* The class path as the translator takes it. */
struct bc2cl_class_path class_path_callbacks(struct class_path *path);

#endif
