/* What the functions of a program share: its memories, its inputs and the pending exception. OpenCL
 * C has no global variables, so each function is passed those that it or its callees use. */
#ifndef CODEGEN_EMIT_INTERFACE_H
#define CODEGEN_EMIT_INTERFACE_H

#include "codegen/emit/names.h"
#include "codegen/emit/prelude.h"
#include "codegen/emit/syntax.h"

struct signature {
    const char *name;
    bool *memories, *inputs; /* by id: whether the function has it */
    bool pending;
    bool ordered; /* a call must keep its place among effects */
};

struct shared_memory {
    const char *name;
    bool loaded, written;
    bool scalar; /* declared as a plain variable */
};

struct interface {
    struct ir_program *program;
    struct arena *arena;
    prelude_helpers helpers;
    struct names names;           /* those at file scope */
    struct signature *signatures; /* by function id */
    struct shared_memory *memories;
    const char **input_names;
    bool synchronises; /* work-items may see each other's writes */
    bool uses_double;
    bool uses_wide_atomics;
};

struct interface *interface_of(struct ir_program *program);

/* The names that the function's variables must avoid. */
struct names interface_names(const struct interface *interface, const struct ir_function *function);

/* The memory's first element, or the one at the index, as the function spells it. */
struct c_expression *interface_element(const struct interface *interface,
                                       const struct ir_function *function,
                                       const struct ir_memory *memory, struct c_expression *index);

/* Adds to a call what the callee shares with the caller. */
void interface_pass(const struct interface *interface, const struct ir_function *caller,
                    const struct ir_function *callee, c_expressions *arguments);

typedef VEC(const char *) c_declarations;

/* Adds the parameters that interface_pass() supplies, or for the kernel those that the host does.
 */
void interface_parameters(struct interface *interface, const struct ir_function *function,
                          c_declarations *parameters);

/* What the kernel declares for all functions. */
c_declarations interface_storage(struct interface *interface);

#endif
