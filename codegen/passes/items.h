/* One thread that does the work of several work-items. */
#ifndef CODEGEN_PASSES_ITEMS_H
#define CODEGEN_PASSES_ITEMS_H

#include "codegen/ir/build.h"
#include "codegen/types/options.h"
#include "codegen/types/translation.h"

/* For a program that does not use its group. */
bool can_merge_items(const struct ir_program *program);
/* Gives a sharing outlook's dimensions, for a function that calls no other. */
uint8_t find_sharing_dimensions(struct ir_function *body);

/* Replaces the root by one that runs the items that the options ask for, skips those beyond the
 * range, and reports their exceptions. The old one must call nothing, and have its exceptions
 * expanded. The new one is left with variables. */
void merge_items(struct ir_program *program, const struct variant_options *options,
                 const struct ir_memory *record);
bool merges_items(const struct variant_options *options);

/* Gives a function with no parameters and no calls one parameter for each global id. */
void take_ids_as_parameters(struct ir_function *body);
/* The same, but the function must be simplified next. */
void add_id_parameters(struct ir_function *body);

/* ---- jam.c ---- */

struct item {
    struct ir_value *ids[3];
    uint32_t place[3]; /* in the thread's block of items */
};

/* The items of a thread, dimension 0 varying fastest. */
struct item_block {
    uint32_t counts[3];
    VEC(struct item) items;
    ir_values arguments; /* for the body's parameters, which all the items share */
};

/* Where a thread goes after its items. */
struct jam_ends {
    struct ir_block *done;
    const struct ir_memory *record; /* in which it first reports any exception */
    struct ir_block *start_again;   /* unless it is NULL, an exception leads here instead */
};

/* Ends the builder's block with the body, run for all the items at once. */
void jam_items(struct ir_program *program, struct ir_builder *builder, struct ir_function *body,
               const struct item_block *block, struct jam_ends ends);

/* ---- accumulators.c ---- */

struct accumulator {
    const struct ir_memory *real, *copy;
    enum ir_atomic combine;
};
typedef VEC(struct accumulator) accumulators;

/* Sets each parameter's `update`. The signals must have been found. */
void classify_updates(const struct ir_program *program, struct parameter *parameters);
/* Points the body's atomics at copies in local or private memory. */
accumulators privatise_accumulators(struct ir_program *program, const struct ir_function *body,
                                    const struct private_bins *bins, enum address_space space);
/* For a thread that is alone in its group: spells out atomics on local and private memory. */
void lower_unshared_atomics(struct ir_function *function);
/* For local copies, the whole group must run each of these. */
void clear_accumulators(struct ir_builder *builder, accumulators all);
void flush_accumulators(struct ir_builder *builder, accumulators all);

#endif
