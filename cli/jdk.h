/* The classes of an installed JDK or JRE. */
#ifndef CLI_JDK_H
#define CLI_JDK_H

#include <stdio.h>

#include "bc2cl/translate.h"
#include "cli/location.h"

/* A zeroed one has no classes. */
struct jdk {
    struct location *jar; /* Java 8's rt.jar */
    FILE *image;          /* or the module image of a later one */
    const char *path;
    uint32_t release;     /* of Java, such as 17 */
    struct map resources; /* of the image, by the names of their classes */
};

/* Each returns NULL, or else why it failed. */
const char *jdk_open(struct arena *arena, const char *home, struct jdk *jdk);
const char *jdk_read(struct arena *arena, const struct jdk *jdk, const char *name,
                     struct bc2cl_class *found);

bool jdk_has(const struct jdk *jdk, const char *name);
void jdk_close(struct jdk *jdk);

#endif
