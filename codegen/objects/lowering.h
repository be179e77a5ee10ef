/* What the files that lower references share. */
#ifndef CODEGEN_OBJECTS_LOWERING_H
#define CODEGEN_OBJECTS_LOWERING_H

#include "codegen/ir/build.h"
#include "codegen/objects/lower.h"
#include "codegen/objects/slots.h"
#include "support/text.h"

/* A Java value as scalars: a primitive, or a reference with all that travels with it. */
struct datum {
    struct ir_value *scalar;
    const struct set *set;
    struct ir_value *tag, *index;
    struct datum **parts; /* for each member of the set, a datum for each of its parts */
};

struct lowering {
    struct arena *arena;
    struct analysis *analysis;
    struct heap *heap;
    struct lowered *result;
    struct ir_program *program;
    VEC(struct instance *) instances; /* those that are called */
    struct map parameters, sites, messages;
    const struct lowering_choices *choices;
    bool may_exit;
    const struct ir_memory *last_serial; /* NULL until an object needs one */
    struct ir_memory *claims;            /* NULL until something needs the shared heap */
    uint32_t section_count;

    /* The function being written */
    struct ir_builder out;
    struct place place;
    struct datum *data; /* by value id */
    uint32_t threw;     /* a variable: whether the last caught call did */
};

/* ---- data.c ---- */

/* Between functions and blocks a reference is a tag and an index, each left out if the set gives
 * it. In memory it is always one handle. */
enum packing { IN_REGISTERS, IN_MEMORY };

struct component_info {
    char type;
    const char *name;
    const struct set *handle_into; /* of a handle */
};
typedef VEC(struct component_info) layout;

layout layout_of(struct lowering *lowering, struct sort sort, enum packing packing,
                 const char *name);
/* Appends the components. What the datum lacks, or all if it is NULL, is zero. */
void datum_flatten(struct lowering *lowering, const struct datum *datum, struct sort sort,
                   enum packing packing, ir_values *components);
/* Takes the components from *next on, and advances that. */
struct datum datum_assemble(struct lowering *lowering, struct sort sort, enum packing packing,
                            struct ir_value ***next);
/* Only the tag and the index. */
struct datum datum_of_handle(struct lowering *lowering, struct ir_value *handle,
                             const struct set *set);
/* The same value as one of another sort, in which it is known to be. NULL gives zero. */
struct datum datum_as(struct lowering *lowering, const struct datum *datum, struct sort sort);
/* A reference to an object of the region, with all its parts zero. */
struct datum datum_into(struct lowering *lowering, struct region *region, struct ir_value *index);
struct datum *datum_parts(const struct datum *datum, const struct region *region);
struct ir_value *datum_is_in(struct lowering *lowering, const struct datum *datum,
                             const struct set *set);
struct ir_value *pack_handle(struct lowering *lowering, struct ir_value *tag,
                             struct ir_value *index);
/* The set's references differ in tag or index. */
bool set_needs_handle(const struct set *set);

/* Variables that can hold a datum. */
struct datum_variable {
    struct sort sort;
    layout layout;
    uint32_t first;
};
struct datum_variable datum_variable(struct lowering *lowering, struct sort sort, const char *name);
void datum_set(struct lowering *lowering, const struct datum_variable *variable,
               const struct datum *datum);
struct datum datum_get(struct lowering *lowering, const struct datum_variable *variable);

/* Code that depends on the region of a reference: begin, then for each of `count` cases
 * choice_when(), its code and choice_yield(), and then end. One case takes no branch. */
struct choice {
    struct sort sort; /* of the result; its type is 'V' if there is none */
    uint32_t cases_left;
    struct datum only_result;
    struct datum_variable variable;
    struct ir_block *next, *done;
};
struct choice choice_begin(struct lowering *lowering, struct sort sort, uint32_t count);
void choice_when(struct lowering *lowering, struct choice *choice, const struct datum *reference,
                 const struct set *set);
void choice_yield(struct lowering *lowering, struct choice *choice, const struct datum *result);
struct datum choice_end(struct lowering *lowering, struct choice *choice);

/* ---- shared_heap.c ---- */

struct section {
    uint32_t number;
    const struct ir_input *capacity;
};

struct shared_layout {
    struct section objects;
    /* Only for arrays */
    struct section elements;
    const struct ir_memory *starts, *lengths;
};

struct section add_section(struct lowering *lowering, const char *name);
/* Gives the first of so many places that nothing else has, or takes an exit. */
struct ir_value *claim_in_section(struct lowering *lowering, struct section section,
                                  struct ir_value *count);
const struct shared_layout *shared_layout(struct lowering *lowering, struct region *region);
/* A buffer of zeros with an element for each place in the section. */
struct ir_memory *add_shared_buffer(struct lowering *lowering, const struct region *region,
                                    struct section section, struct parameter parameter);
/* `length` is NULL unless they are arrays. */
struct datum allocate_shared(struct lowering *lowering, struct region *region,
                             struct ir_value *length);
/* Tells the host how to rebuild the objects, once all code has been lowered. */
void describe_shared_heap(struct lowering *lowering);

/* ---- storage.c ---- */

struct storage {
    layout layout;
    VEC(const struct ir_memory *) memories; /* one for each component */
    /* Unless its capacity is NULL, all components but the handle are in this section of the shared
     * heap, and a value's handle has their index. */
    struct section values;
};

/* The scalar or the buffer for a new parameter. Its number is the index of their argument. */
const struct ir_input *add_host_scalar(struct lowering *lowering, struct parameter parameter);
struct ir_memory *add_host_buffer(struct lowering *lowering, struct parameter parameter,
                                  bool written);

const struct storage *cell_storage(struct lowering *lowering, struct cell *cell);
struct datum load_cell(struct lowering *lowering, struct cell *cell, struct ir_value *address);
void store_cell(struct lowering *lowering, struct cell *cell, struct ir_value *address,
                const struct datum *datum);
/* The value that the host gives one of the kernel's own fields. */
struct datum load_host_field(struct lowering *lowering, const struct cell *cell);
struct ir_value *array_length(struct lowering *lowering, const struct datum *array,
                              struct region *region);
struct ir_value *element_address(struct lowering *lowering, const struct datum *array,
                                 struct region *region, struct ir_value *index);
/* How many values a private cell holds. */
struct ir_extent cell_extent(const struct cell *cell);

/* ---- sizes.c ---- */

/* A name for a size, a memory or a function that serves the region. */
const char *helper_name(struct lowering *lowering, const struct region *region, const char *suffix);
void size_slots(struct lowering *lowering, struct region *region);
/* These tell that an allocation needs so many more slots, and an array of that length. */
void claim_slots(struct lowering *lowering, const struct region *region, struct ir_value *taken,
                 struct ir_value *more);
void claim_capacity(struct lowering *lowering, const struct region *region,
                    struct ir_value *length);

/* ---- lower.c ---- */

const struct datum *lowered_operand(struct lowering *lowering, uint32_t index);
struct sort sort_of(const struct lowering *lowering, const struct instance *instance,
                    const struct ir_value *value);
struct ir_function *lowered_function(struct lowering *lowering, struct instance *instance);
struct sort result_sort(const struct instance *instance);
struct ir_value *launch_input(struct lowering *lowering, enum argument_kind kind, uint32_t index);
void finish_function(struct lowering *lowering);

/* ---- Each of these lowers the instruction at the lowering's place. ---- */

/* access.c */
struct datum lower_access(struct lowering *lowering);
struct datum lower_query(struct lowering *lowering);

/* allocate.c */
struct datum lower_allocation(struct lowering *lowering);
/* The memory that has the identity hash of each of the region's slots. */
const struct ir_memory *identity_hashes(struct lowering *lowering, const struct region *region);
/* Adds the amount to the pins of every recycled slot in the set that a live variable refers to.
 * Gives whether there is any such variable. */
bool pin_live_references(struct lowering *lowering, const struct set *recycled, int amount);
/* Gives private memories the values that they must have before the kernel's own code runs. */
void preset_private_memory(struct lowering *lowering);

/* invoke.c */
struct datum lower_call(struct lowering *lowering);

/* throw.c */
void prepare_faults(struct lowering *lowering);
/* The number of a site at the current place. */
uint32_t add_site(struct lowering *lowering, enum fault_kind kind, struct class *class,
                  const struct class *target);
struct datum lower_exceptional(struct lowering *lowering);
/* Comes before the instruction, and ends the block unless the instruction may still run. */
void lower_exit(struct lowering *lowering);
/* An exit for want of room, if the condition holds. */
void lower_limit(struct lowering *lowering, struct ir_value *condition, enum exit_kind kind,
                 const struct refusal *refusal);

#endif
