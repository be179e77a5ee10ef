/* One place that holds classes: a folder, a jar, or a web application inside one. */
#ifndef CLI_LOCATION_H
#define CLI_LOCATION_H

#include "classfile/classfile.h"
#include "cli/jar.h"
#include "support/map.h"

/* Names of classes are in UTF-8 here, as they are in the file system. */
struct stored_class {
    const char *origin;            /* the path of a file */
    const struct jar_entry *entry; /* or NULL */
    struct location *location;
    /* What stored_class_examine() has found: a failure, or else the rest. */
    bool examined;
    const char *failure;
    const char *name;
    const char *name_in_file; /* in modified UTF-8 */
    uint32_t access;
    bool refers_to_api;     /* to a method of Parallel or its like */
    string_list takers;     /* other classes that it may give a function for a device */
    string_list supertypes; /* the superclass, if there is one, comes first */
};

typedef VEC(struct stored_class *) stored_list;

struct location {
    const char *path;
    struct jar *jar; /* NULL for a folder */
    /* A folder whose classes lie loose in it, though they belong to this package: "a/b/" or "". */
    const char *package;
    /* Where in the folder location_index() looks. */
    const char *indexed_folder;
    bool indexed_recursively;

    VEC(struct location *) applications; /* the .war files inside a jar, which share its `jar` */

    struct map by_name;
    stored_list classes; /* all of a jar's; a folder's once it is indexed */
    struct map subtypes;
    bool indexed;
};

/* Gives NULL and says why not if the path is neither a folder nor a jar. The release is that of
 * `struct jar`. */
struct location *location_open(struct arena *arena, const char *path, uint32_t release,
                               const char **why_not);
/* Where the relatives of an examined class file are, going by its package. */
struct location *location_around(struct arena *arena, const struct stored_class *stored);
void location_close(struct location *location);

/* The file at the place where the class belongs. Once a location is indexed, also a misplaced one.
 * NULL if there is none. */
struct stored_class *location_find(struct arena *arena, struct location *location,
                                   const char *name);
/* Examines every class, the first time. */
void location_index(struct arena *arena, struct location *location);
/* The classes that directly extend or implement this one. */
stored_list location_subtypes(struct arena *arena, struct location *location, const char *name);

struct stored_class *stored_class_at(struct arena *arena, const char *path);
/* Returns NULL, or else why the file cannot be read. */
const char *stored_class_read(struct arena *arena, const struct stored_class *stored,
                              struct bytes *bytes);
/* Gives NULL and says why not if the file cannot be read or is malformed. */
const struct classfile *stored_class_parse(struct arena *arena, const struct stored_class *stored,
                                           const char **why_not);
/* Whether an earlier class of its jar takes its place, so that it never runs. */
bool stored_class_is_hidden(const struct stored_class *stored);
/* Whether both can be read, and have the same bytes. */
bool stored_classes_are_equal(struct arena *arena, const struct stored_class *left,
                              const struct stored_class *right);
/* Returns whether it is a well-formed class. */
bool stored_class_examine(struct arena *arena, struct stored_class *stored);

#endif
