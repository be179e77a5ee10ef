/* Writing IR. The functions that take operands for a pure operation fold it where they can, so they
 * may give back a constant or an older value. */
#ifndef CODEGEN_IR_BUILD_H
#define CODEGEN_IR_BUILD_H

#include "codegen/ir/flow.h"

struct ir_builder {
    struct ir_function *function;
    struct ir_block *block;
    struct ir_value *before; /* NULL to append */
    const struct source_position *position;
};

/* A builder that appends to a new block of the function. */
struct ir_builder ir_build_block(struct ir_function *function);
/* A builder that inserts before the instruction, at its source position. */
struct ir_builder ir_build_before(struct ir_function *function, struct ir_value *value);
/* One that inserts at the first place where the instruction or parameter can be used. */
struct ir_builder ir_build_after(struct ir_function *function, const struct ir_value *value);

/* Adds an instruction as it is. The first NULL ends the operands. */
struct ir_value *ir_emit(struct ir_builder *builder, enum ir_op op, enum ir_type type,
                         struct ir_value *first, struct ir_value *second);
void ir_add_operand(struct ir_builder *builder, struct ir_value *value, struct ir_value *operand);
/* An instruction of at most one operand that uses `index`. */
struct ir_value *ir_emit_indexed(struct ir_builder *builder, enum ir_op op, enum ir_type type,
                                 struct ir_value *operand, uint32_t index);

struct ir_value *ir_int(struct ir_builder *builder, int64_t number);
struct ir_value *ir_zero(struct ir_builder *builder, enum ir_type type);
struct ir_value *ir_unary(struct ir_builder *builder, enum ir_op op, struct ir_value *operand);
struct ir_value *ir_binary(struct ir_builder *builder, enum ir_op op, struct ir_value *left,
                           struct ir_value *right);
/* Arithmetic that is known not to wrap, such as that on addresses. */
struct ir_value *ir_exact(struct ir_builder *builder, enum ir_op op, struct ir_value *left,
                          struct ir_value *right);
struct ir_value *ir_extent_size(struct ir_builder *builder, struct ir_extent extent);
struct ir_value *ir_convert(struct ir_builder *builder, enum ir_type type, struct ir_value *value);
/* What a load gives from an element of this type, once the value has been stored there. */
struct ir_value *ir_as_stored(struct ir_builder *builder, char element, struct ir_value *value);
struct ir_value *ir_select(struct ir_builder *builder, struct ir_value *condition,
                           struct ir_value *if_true, struct ir_value *if_false);

/* What an atomic stores in place of the old value. `expected` is only for a comparing one. */
struct ir_value *ir_updated(struct ir_builder *builder, enum ir_atomic atomic, struct ir_value *old,
                            struct ir_value *expected, struct ir_value *operand);

/* The result has the type of the first operand. The second may be NULL. */
struct ir_value *ir_call_builtin(struct ir_builder *builder, enum builtin id,
                                 struct ir_value *first, struct ir_value *second);

struct ir_value *ir_load(struct ir_builder *builder, const struct ir_memory *memory,
                         struct ir_value *index);
void ir_store(struct ir_builder *builder, const struct ir_memory *memory, struct ir_value *index,
              struct ir_value *value);
/* A store and a load of a value of any type, in memory of its `ir_stored_type`. */
void ir_spill(struct ir_builder *builder, const struct ir_memory *memory, struct ir_value *index,
              struct ir_value *value);
struct ir_value *ir_reload(struct ir_builder *builder, const struct ir_memory *memory,
                           struct ir_value *index, enum ir_type type);
/* Gives the call, and appends its results to the list. */
struct ir_value *ir_call(struct ir_builder *builder, struct ir_function *callee,
                         ir_values arguments, ir_values *results);
void ir_raise(struct ir_builder *builder, struct ir_value *code, struct ir_value *first,
              struct ir_value *second);
void ir_clear_pending(struct ir_builder *builder);
/* Whether an exception is pending. */
struct ir_value *ir_is_pending(struct ir_builder *builder);

/* Variables stand in for phis until ir_promote_variables(). */
uint32_t ir_new_variable(struct ir_function *function);
struct ir_value *ir_get(struct ir_builder *builder, uint32_t variable, enum ir_type type);
struct ir_value *ir_set(struct ir_builder *builder, uint32_t variable, struct ir_value *value);

/* These end the builder's block. Their targets must have no phis, or get the operands later. */
void ir_jump(struct ir_builder *builder, struct ir_block *target);
void ir_branch(struct ir_builder *builder, struct ir_value *condition, struct ir_block *if_true,
               struct ir_block *if_false);
/* Branches to the target if the condition holds, and otherwise goes on in a new block. */
void ir_branch_away(struct ir_builder *builder, struct ir_value *condition,
                    struct ir_block *target);
/* The same for a return with no results. */
void ir_return_if(struct ir_builder *builder, struct ir_value *condition);
void ir_end(struct ir_builder *builder, enum ir_op op);

/* for (int counter = 0; counter < limit; counter++), by way of a variable. */
struct ir_loop {
    struct ir_value *counter, *step;
    uint32_t variable;
    struct ir_block *header, *exit;
};
struct ir_loop ir_begin_loop(struct ir_builder *builder, struct ir_value *limit);
struct ir_loop ir_begin_strided_loop(struct ir_builder *builder, struct ir_value *start,
                                     struct ir_value *limit, struct ir_value *step);
/* Its counter is otherwise "i". */
void ir_name_loop(struct ir_loop loop, const char *name);
void ir_end_loop(struct ir_builder *builder, struct ir_loop loop);

#endif
