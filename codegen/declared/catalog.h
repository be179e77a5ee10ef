/* The classes of one class path, numbered as they are named and read at first need. */
#ifndef CODEGEN_DECLARED_CATALOG_H
#define CODEGEN_DECLARED_CATALOG_H

#include "bc2cl/translate.h"
#include "classfile/classfile.h"
#include "codegen/types/shape.h"
#include "support/map.h"
#include "support/vec.h"

typedef VEC(struct listed_class *) class_list;

struct listed_class {
    class_id id;
    const char *name;
    struct bc2cl_class contents; /* once fetched; without bytes, the origin says why not */
    const struct classfile *file;
    class_list supertypes;            /* itself and all above it; empty until needed */
    const struct lambda_site *lambda; /* if it stands for one; it then has no file */
    uint32_t lambda_index;
    bool fetched, parsed;
    bool used; /* the translator has read it */
};

/* Start one with its arena and its path. */
struct catalog {
    struct arena *arena;
    const struct bc2cl_class_path *path; /* or NULL */
    class_list classes;                  /* by id, from 1 */
    class_list used;
    struct map by_name;
    bool has_jdk;
    bool ran_short; /* the arena did, in a call from the translator */
};

struct listed_class *catalog_find(struct catalog *catalog, const char *name);

/* A class of objects as one catalog names it to another: a class, or a lambda that it makes. */
struct object_class {
    const char *name;
    struct lambda_site lambda; /* all zeros for the class itself; its host is left out */
    uint32_t index; /* of the lambda, from 1; several may have one constant and one line */
};

struct listed_class *catalog_adopt(struct catalog *catalog, struct object_class type);
struct object_class catalog_export(const struct catalog *catalog, const struct listed_class *type);

/* Gives a class these bytes, whatever the path has. They must outlive the catalog. */
void catalog_define(struct listed_class *type, struct bc2cl_class contents,
                    const struct classfile *file);

/* The parsed class. NULL for an array, and for a class that is missing or malformed, which the
 * translator reports if it matters. */
const struct classfile *catalog_file(struct catalog *catalog, struct listed_class *type);

/* A class, and all above it. */
class_list catalog_supertypes(struct catalog *catalog, struct listed_class *type);

/* Whether a variable of type `wanted` can hold a `type`, as far as the catalog can tell. */
bool catalog_is_subtype(struct catalog *catalog, struct listed_class *type,
                        struct listed_class *wanted);

/* Sets has_jdk, before any class is asked for. */
void catalog_look_for_jdk(struct catalog *catalog);

/* The catalog as the translator sees it. */
struct class_source catalog_source(struct catalog *catalog);

/* Whether the class is one that a class path never supplies. */
bool catalog_is_built_in(const char *name);

bool class_list_has(class_list list, const struct listed_class *type);
/* Adds the class unless the list has it. */
void class_list_add(struct arena *arena, class_list *list, struct listed_class *type);

#endif
