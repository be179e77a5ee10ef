/* The classes that a kernel uses, linked as the JVM links them (JVMS chapter 5).
 *
 * Classes load on demand from the host's class source, the JDK's among them. The device library is
 * an overlay: its class comes first, and what that lacks is taken from the JDK's class of the same
 * name. It also patches single methods of the JDK's classes. Lookups do not fail: what cannot be
 * had comes back marked with a refusal, which matters only if the kernel turns out to need it.
 * Everything lives in the loader's arena. */
#ifndef CODEGEN_CLASSES_CLASSES_H
#define CODEGEN_CLASSES_CLASSES_H

#include "classfile/classfile.h"
#include "codegen/classes/jdk.h"
#include "codegen/ir/ir.h"
#include "codegen/types/options.h"

/* Which of the texts that a kernel makes have characters. Each includes those before it. */
enum built_text { BUILT_NONE, BUILT_STRINGS, BUILT_MESSAGES };

struct loader {
    struct arena *arena;
    struct arena scratch; /* within that one, for reading a class; its owner releases it too */
    struct class_source source;
    const struct translator_options *options; /* on which the library's code depends */
    class_id kernel;                          /* whose view of names the library shares */
    struct map by_id, by_name;
    struct map builtins; /* the OpenCL functions that methods call */
    struct map computed; /* the fields that the host computes, by name */
    /* What the kernel has turned out to need of its strings: see objects/strings.c. */
    bool literals_are_objects, asks_for_messages;
    enum built_text wanted_text, built_text; /* the first takes effect when an analysis starts */
    bool meets_inexact_maths; /* a function of Math, whose last bit JVMs choose, has been lifted */
    uint32_t class_count;
    uint32_t depth; /* of the supertypes being loaded */
    uint32_t run;   /* of the translator, from 1; between runs the host may initialise classes */
};

struct field {
    struct class *owner;
    const struct member *member;
    const struct refusal *refusal; /* if it does not exist */
    bool in_library;
    bool is_computed; /* by the host, so only its objects have it */
};

struct method {
    struct class *owner;
    const struct member *member;
    const struct classfile *file;  /* that holds its code */
    const struct refusal *refusal; /* if it does not exist */
    bool in_library;
    const struct lambda *lambda; /* if it is the method of a lambda that the kernel makes */
    bool is_per_class;           /* written for its class: see lift/per_class.c */
    struct body *body;           /* once lifted */
};

struct class
{
    uint32_t number; /* from 1 */
    class_id id;     /* see class_host_id() */
    const char *name;
    const struct classfile *file;  /* NULL for arrays, lambdas and refused classes */
    const char *origin;            /* of the file, for messages */
    const struct refusal *refusal; /* if nothing but its name is known */
    bool in_library;
    bool in_jdk;
    bool is_complete;        /* nothing more is to be taken from the JDK: see class_complete() */
    bool has_all_supertypes; /* they are all complete, and the list below is up to date */
    bool loading;
    bool initialised;
    uint32_t uninitialised_in; /* the last run in which the host said so */
    struct class *super;
    VEC(struct class *) interfaces;
    VEC(struct class *) supertypes; /* all of them and itself, once asked for */
    VEC(struct field *) fields;
    struct method *lambda_method; /* of a lambda that the kernel makes */
    struct map methods;           /* by name and descriptor */
    struct map missing_methods;   /* likewise, so that each lookup gives the same one */
    char element_type;     /* of an array: a descriptor letter, 'L' for any reference; or 0 */
    struct class *element; /* of an array of references */
    struct class *array;   /* of this class, once asked for */
    struct map names;      /* the classes that its code names */
};

typedef VEC(struct class *) class_vector;

bool field_is_static(const struct field *field);
struct field_key field_key_of(struct loader *loader, const struct field *field);
bool method_is_constructor(const struct method *method);
/* Whether its code is the JDK's own, and not the library's or the program's. */
bool method_is_of_jdk(const struct method *method);
/* Whether its literals and concatenations only make messages, which nothing reads. */
bool method_has_only_messages(const struct loader *loader, const struct method *method);
/* In the IR a constructor gives its object. */
enum ir_type method_result_type(struct arena *arena, const struct method *method);

/* ---- Loading ---- */

struct class *class_of_id(struct loader *loader, class_id id);
/* What an internal name or an array descriptor means in the code of `from`, which may be NULL. */
struct class *class_named(struct loader *loader, struct class *from, const char *name);
/* An empty class that the caller fills in. */
struct class *class_create(struct loader *loader, const char *name);
struct field *class_add_field(struct loader *loader, struct class *class,
                              const struct member *member);
struct method *class_add_method(struct loader *loader, struct class *class,
                                const struct member *member);
/* A method that the class itself declares, or NULL. */
struct method *class_declared_method(const struct class *class, const char *name,
                                     const char *descriptor);
/* 0 if the host does not know the class. */
class_id class_host_id(struct loader *loader, struct class *class);
/* Adds to a class of the library what only the JDK's has. That waits until a lookup needs it, so
 * that a kernel which the library serves reads nothing of the JDK. */
void class_complete(struct loader *loader, struct class *class);
/* Whether it is a library class whose fields are not the JDK's, which suits no host object. */
bool class_is_made_only(const struct class *class);
/* Whether calling it on an object of the host's is an exit. */
bool method_is_made_only(const struct method *method, const struct class *receiver);
/* A field that no class declares, whose value the host works out from its name. */
const struct field *class_computed_field(struct loader *loader, struct class *owner,
                                         const char *name, const char *descriptor, bool is_static);
/* The one that holds a string literal. */
const struct field *class_literal_field(struct loader *loader, const char *text);

/* ---- Linking ---- */

const struct field *class_resolve_field(struct loader *loader, struct class *class,
                                        const char *name, const char *descriptor);
struct method *class_resolve_method(struct loader *loader, struct class *class, const char *name,
                                    const char *descriptor);
/* The method that a virtual or interface call runs on an object of this class. */
struct method *class_select_method(struct loader *loader, struct class *receiver,
                                   struct method *resolved);

enum answer { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN };
/* Unknown if it hangs on the supertypes of a refused class. */
enum answer class_is_subtype(struct loader *loader, struct class *class, struct class *target);
bool class_extends(const struct class *class, const char *name);
/* Whether the fields that it has here are those that it has in the JVM. The library's classes need
 * not have all of the JDK's. */
bool class_has_own_fields(const struct class *class);

/* ---- Initialisation ---- */

/* The classes whose static initialisers the JVM has yet to run, and would run in this order at the
 * first use of the class. None outside a JVM. */
class_vector class_pending_initialisers(struct loader *loader, struct class *class);
/* Gives the value of a static final primitive, if the JVM has settled it. */
bool field_constant_bits(struct loader *loader, const struct field *field, uint64_t *bits);

#endif
