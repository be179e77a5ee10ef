/* The translator's picture of the heap.
 *
 * Every object that a kernel can meet is in one region, and each reference in the program has a set
 * of regions that it may point into. A region has one class, so a set answers virtual calls and
 * casts; and one form, which says where its fields are kept:
 *
 *   host    the objects of one node of the shape, in kernel arguments and buffers
 *   value   immutable objects made in the kernel, whose fields travel with the reference
 *   slots   other objects and arrays from one place in the kernel, in private arrays
 *   shared  those of one class that the host may get, in buffers that last for the whole launch
 *
 * At run time a reference is the tag of its region and an index within it, and either disappears
 * when the set leaves no choice. */
#ifndef CODEGEN_OBJECTS_HEAP_H
#define CODEGEN_OBJECTS_HEAP_H

#include "codegen/classes/classes.h"

/* An instruction, as one instance of its method runs it. */
struct place {
    struct instance *instance;
    const struct ir_value *value;
};
typedef VEC(struct place) places;

/* Sets are interned, so equal ones are one object. */
struct set {
    uint32_t count;
    struct region *const *members; /* by rising tag */
};
typedef VEC(struct region *) regions;

#define SET_EACH(member, set)                                                         \
    for (struct region *const *member##_at = (set)->members, *(member);               \
         member##_at < (set)->members + (set)->count && ((member) = *member##_at, 1); \
         member##_at++)

/* What a value or cell may be: a primitive, or with type 'L' a reference into a set. */
struct sort {
    char type;
    const struct set *set;
};

/* One field of all the objects of a region, or all the elements of its arrays. */
struct cell {
    struct region *region;
    const struct field *field; /* NULL for elements, and for what is no field in Java */
    const char *name;
    struct sort sort;
    const struct set *initial;     /* what the host puts there */
    const struct shape_edge *edge; /* which says so */
    bool read, written;
    bool is_scratch; /* a field of the kernel or the library that starts afresh in each work-item */
    places stores;   /* those that added to its set */
    VEC(struct instance *) readers;
    struct storage *storage; /* once lowered */
};
typedef VEC(struct cell *) cells;

enum region_form {
    FORM_NULL,    /* null; static fields count as its cells */
    FORM_UNKNOWN, /* what comes of a refused operation, or of a field that the shape lacks */
    FORM_HOST,
    FORM_VALUE,
    FORM_SLOTS,
    FORM_SHARED,
};

struct region {
    uint32_t tag;
    enum region_form form;
    struct class *class; /* NULL for null and the unknown */
    const char *name;
    const struct set *alone;       /* the set of just this region */
    const struct shape_node *node; /* of host objects and of null */
    enum address_space space;      /* of a host region's primitives */
    int32_t fixed_length;          /* of arrays, or -1 */
    bool indexed;                  /* its references need an index */
    bool is_compared;              /* by identity, with others of its own */
    bool is_hashed;                /* by identity, with codes of the device's choosing */
    cells cells;
    cells parts; /* what travels with a reference: a value's fields, or an array's length */
    struct place made_at;                 /* of slots; none for a @PrivateMemorySpace array */
    const struct source_position *origin; /* which tells the uses of that place apart */
    bool is_of_numbers;                   /* that place is only the first of many: see numbers.c */
    struct slots *slots;
    bool is_published;            /* its objects are shared, and work-items can find each other's */
    struct shared_layout *shared; /* once lowered */
};

/* What is found out about a class whose objects the kernel makes. */
struct class_usage {
    bool needs_slots; /* they change, are compared by identity, or hold their own kind */
    bool has_serial;  /* as values, their first two parts say who made them, and as which object */
    bool leaks;       /* other code can see one before its constructor has finished */
};

/* What analyses have found out, for those that start again. It is in the loader's arena. */
struct findings {
    struct map usages;   /* by class */
    struct map escaping; /* the allocations whose objects the host may get */
    const struct source_position *numbers_origin; /* see numbers.c */
};

struct heap {
    struct arena *arena;
    struct loader *loader;
    regions regions; /* by tag */
    struct region *null, *unknown;
    struct region *patterns, *unknown_texts; /* NULL until needed: see strings.c */
    const struct set *empty;
    struct cell *thrown; /* the pending exception, if any code catches one */
    bool draws;          /* unseeded random numbers, whose count is the library's only variable */
    VEC(struct field_key) wanted;
    struct findings *findings;
    struct map sets, cells, made;
};

struct heap *heap_create(struct arena *arena, struct loader *loader, const struct shape *shape,
                         struct findings *findings);
struct class_usage *heap_usage(struct heap *heap, const struct class *class);

/* The region of the immutable objects of a class. */
struct region *heap_values_named(struct heap *heap, const char *class_name);
/* The two regions of strings that have no characters on the device. */
struct region *heap_patterns(struct heap *heap);
struct region *heap_unknown_texts(struct heap *heap);
/* The region of what an instruction allocates; `origin` tells the uses of a library method apart.
 */
struct region *heap_allocation(struct heap *heap, struct place place,
                               const struct source_position *origin, struct class *class);
/* Has the next analysis make the objects of these slots in the shared region of their class. */
void heap_note_escape(struct heap *heap, const struct region *region);

/* The cell of a field, or of the elements if that is NULL; NULL if the region has no such thing. */
struct cell *heap_cell(struct heap *heap, struct region *region, const struct field *field);
struct cell *heap_thrown_cell(struct heap *heap);

/* Whether its objects come from a `new` of the kernel's. */
bool region_is_made(const struct region *region);
bool region_is_throwable(const struct region *region);
/* Whether each work-item has its own, which never reaches the host. */
bool cell_is_private(const struct cell *cell);

/* ---- numbers.c ---- */

/* The origin of all the code of big numbers, whose problems are laid at its first use. */
const struct source_position *numbers_origin(struct heap *heap,
                                             const struct source_position *first_use);
bool numbers_share_region(const struct heap *heap, struct place place, const struct class *class);

/* ---- sets.c ---- */

const struct set *set_of(struct heap *heap, regions members);
const struct set *set_union(struct heap *heap, const struct set *left, const struct set *right);
const struct set *set_without_null(struct heap *heap, const struct set *set);
/* The objects that are instances of the class, and the unknown. */
const struct set *set_instances(struct heap *heap, const struct set *set, struct class *class);
/* The region's place in the set, or the set's count if it is not there. */
uint32_t set_position(const struct set *set, const struct region *region);
bool set_has(const struct set *set, const struct region *region);

#endif
