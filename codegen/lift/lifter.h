/* What the files of the lifter share. */
#ifndef CODEGEN_LIFT_LIFTER_H
#define CODEGEN_LIFT_LIFTER_H

#include "classfile/bytecode.h"
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/ir/build.h"
#include "codegen/lift/lift.h"

/* Where a jump, a handler or the code after a branch starts. */
struct leader {
    struct ir_block *block; /* NULL until something leads here */
    VEC(enum ir_type) stack;
};

/* The last lcmp, fcmp or dcmp, so that a branch on it can compare the operands themselves. */
struct comparison {
    struct ir_value *result, *left, *right;
    int if_unordered;
};

struct lifter {
    struct loader *loader;
    struct arena *arena;
    struct method *method;
    struct ir_builder out;
    ir_values stack;
    const char *malformed; /* how the code first broke the JVM's rules, or NULL */

    /* The rest stays empty for a method that has no bytecode. */
    struct bytecode code;
    uint32_t at;             /* the instruction being lifted */
    struct leader **leaders; /* by instruction; NULL within a block */
    VEC(uint32_t) waiting;
    struct map variables, landings;
    bool has_subroutines;
    struct ir_input *markers;  /* by type: what an unassigned local holds */
    uint8_t *loaded_as;        /* by local: a bit for each type that it is loaded as */
    struct ir_value *receiver; /* `this`, if its local is never assigned */
    struct comparison comparison;
};

/* ---- frame.c: the operand stack, the locals, and carrying them along edges ---- */

void lifter_reject(struct lifter *lifter, const char *how);
void lifter_push(struct lifter *lifter, struct ir_value *value);
/* IR_VOID takes any type. */
struct ir_value *lifter_pop(struct lifter *lifter, enum ir_type type);
ir_values lifter_pop_arguments(struct lifter *lifter, const char *descriptor, bool has_receiver);
/* pop, dup, swap and their like. */
void lifter_shuffle(struct lifter *lifter, enum opcode opcode);
/* Starts every local as unassigned. */
void lifter_open_frame(struct lifter *lifter);
/* Once the function is simplified: rejects it if the value of an unassigned local is used. */
void lifter_check_locals(struct lifter *lifter);
struct ir_value *lifter_load(struct lifter *lifter, uint32_t slot, enum ir_type type);
void lifter_store(struct lifter *lifter, uint32_t slot, struct ir_value *value);
/* The name that the debug table gives a local at this offset, or NULL. */
const char *lifter_local_name(const struct lifter *lifter, uint32_t slot, uint32_t pc);
/* Hands the stack on to the instruction, and gives the block to jump to. */
struct ir_block *lifter_leave_for(struct lifter *lifter, uint32_t target);
void lifter_enter(struct lifter *lifter, uint32_t leader);

/* ---- checks.c: the JVM's own exceptions, and the way to handlers ---- */

/* The operands may be NULL. */
void lift_check(struct lifter *lifter, struct ir_check check, struct ir_value *holds,
                struct ir_value *first, struct ir_value *second);
void lift_null_check(struct lifter *lifter, struct ir_value *reference);
void lift_index_check(struct lifter *lifter, struct ir_value *array, struct ir_value *index);
void lift_size_check(struct lifter *lifter, struct ir_value *length);
struct ir_value *lift_cast(struct lifter *lifter, struct ir_value *reference, struct class *class);
/* The same for a reference that is known to pass. */
struct ir_value *lift_narrowing(struct lifter *lifter, struct ir_value *reference,
                                struct class *class);
struct ir_value *lift_instance_of(struct lifter *lifter, struct ir_value *reference,
                                  struct class *class);
void lift_throw(struct lifter *lifter, struct ir_value *exception);
/* Sends an exception that the call leaves to the handlers around it. */
void lift_catch_from(struct lifter *lifter, struct ir_value *call);
struct ir_value *lift_refusal(struct lifter *lifter, const struct refusal *refusal,
                              enum ir_type type);

/* ---- jumps.c and arithmetic.c. Each returns false for an instruction of another kind. ---- */

bool lift_jump(struct lifter *lifter, const struct instruction *instruction);
bool lift_arithmetic(struct lifter *lifter, const struct instruction *instruction);

static inline bool opcode_is_branch(enum opcode opcode)
{
    return (opcode >= OP_IFEQ && opcode <= OP_IF_ACMPNE) || opcode == OP_IFNULL ||
           opcode == OP_IFNONNULL;
}

/* ---- objects.c: all the other instructions ---- */

void lift_object_instruction(struct lifter *lifter, const struct instruction *instruction);
struct class *lifter_class(struct lifter *lifter, const char *name);
/* Marks a use that initialises the class, unless the JVM is known to have done so. */
void lift_initialisation(struct lifter *lifter, struct class *class);
struct ir_value *lift_constant(struct lifter *lifter, const struct constant *constant);
struct ir_value *lift_text(struct lifter *lifter, struct message message, struct ir_value *operand);
/* A string whose characters the device cannot know. */
struct ir_value *lift_unknown_text(struct lifter *lifter);
struct ir_value *lift_new(struct lifter *lifter, struct class *class);
/* The object, which must have been checked, is NULL for a static field. */
struct ir_value *lift_get_field(struct lifter *lifter, struct ir_value *object,
                                const struct field *field);

/* ---- calls.c. Results are NULL for void methods. ---- */

/* A constructor gives its object. */
struct ir_value *lift_call(struct lifter *lifter, struct class *class, enum reference_kind kind,
                           const struct constant *method, ir_values arguments);
struct ir_value *lift_library_call(struct lifter *lifter, const char *class_name, const char *name,
                                   const char *descriptor, struct ir_value *first,
                                   struct ir_value *second);
void lift_invoke(struct lifter *lifter, const struct instruction *instruction);

/* ---- intrinsics.c, dynamic.c, lambdas.c, per_class.c, annotated.c, constructors.c,
 * equality.c, class_calls.c, substitutes.c, unread.c ---- */

struct ir_value *lift_intrinsic(struct lifter *lifter, const struct method *method,
                                ir_values arguments);
/* The name must have a row in ir/builtins.h. */
struct ir_value *lift_builtin(struct lifter *lifter, enum ir_op op, const char *name,
                              const char *descriptor, ir_values arguments);
struct ir_value *lift_dynamic_call(struct lifter *lifter, const struct constant *site,
                                   ir_values arguments);
/* NULL if the call site is malformed. */
struct ir_value *lift_lambda_object(struct lifter *lifter, const struct constant *site,
                                    ir_values captured);
/* These three write the whole body of the lifter's method, but for the return. */
struct ir_value *lift_lambda_body(struct lifter *lifter);
/* The host computes the field, which is ".name" or ".simple name". */
struct ir_value *lift_class_name(struct lifter *lifter, struct class *class, const char *field);
struct ir_value *lift_per_class_body(struct lifter *lifter);
struct ir_value *lift_annotated_body(struct lifter *lifter);
bool method_is_annotated(const struct method *method);
void thread_constructions(struct lifter *lifter, struct body *body);
void mark_equality_shortcuts(const struct method *method, struct ir_function *function);
void pass_objects_for_classes(struct loader *loader, struct ir_function *function);
void exit_before_unread_text(struct ir_function *function);
/* Whether this `new` makes a builder for the message of an exception of the JDK's. */
bool starts_unread_message(const struct lifter *lifter, const char *class_name);
/* The result of a call of such a builder, or NULL for any other call. */
struct ir_value *lift_unread_message(struct lifter *lifter, const struct class *class,
                                     const struct constant *method, ir_values arguments);
/* The static method to call in place of this one, or NULL. It may change the arguments to suit. */
struct method *find_substitute(struct lifter *lifter, const struct class *class,
                               const struct constant *method, ir_values arguments);

#endif
