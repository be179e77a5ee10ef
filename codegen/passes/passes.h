/* Passes over a lowered program. codegen/translator.c and codegen/variant.c give their order. */
#ifndef CODEGEN_PASSES_PASSES_H
#define CODEGEN_PASSES_PASSES_H

#include "codegen/diagnostics/faults.h"
#include "codegen/diagnostics/problems.h"
#include "codegen/ir/build.h"

/* ---- Once for a translation ---- */

/* Turns the calls of the library's routines into builtins, and takes their code out of the program.
 */
void outline_routines(struct ir_program *program);
/* Whether any of those builtins is left. */
bool calls_routine(const struct ir_program *program);

/* Inlines all that a function calls, at any depth. None of that may be recursive. */
void inline_callees(const struct ir_program *program, struct ir_function *function);

/* Turns each set of recursive functions into one function with a stack of its own. */
void remove_recursion(struct ir_program *program, uint32_t limit, struct faults *faults);

/* Inlines accessors, constructors and the device library, which would only clutter the output. */
void inline_plumbing(struct ir_program *program);

void hoist_loop_limits(struct ir_program *program);

/* Sets the fence of each barrier, and reports a program too large to run in rounds. */
void check_barriers(struct ir_program *program, struct problems *problems);

/* Sets is_signal and is_ordered on the memories. The program must be ordered. */
void find_ordered_memories(struct ir_program *program);

/* These two need the signals to have been found. The first also sets the program's exit_count. */
struct side_exits classify_exits(struct ir_program *program, struct faults *faults,
                                 bool uses_group);
/* If so, one that has taken an exit could keep the others waiting for ever. */
bool items_may_wait_for_each_other(const struct ir_program *program);

/* By memory id: whether two work-items of a range of one dimension might use the same element. The
 * program must be ordered. */
const bool *find_contended_memories(const struct ir_program *program);

/* Drops the private memories that nothing reads, and the memories and inputs that nothing uses. */
void prune_program(struct ir_program *program);

/* ---- For each variant ---- */

/* Replaces each scalar parameter for which `fixed` is true by the constant with these bits. */
void fix_scalars(struct ir_program *program, const bool *fixed, const int64_t *values);

/* Puts the buffers that would be in constant memory in global memory. */
void avoid_constant_memory(struct ir_program *program);

/* Counts the indices of global buffers from an origin that each command may choose. */
void index_windows(struct ir_program *program);

/* Leaves the root as the only function with barriers. Exceptions must be expanded. */
void inline_barriers(struct ir_program *program);

/* Inlines every call but those whose exceptions have a handler. An inlined check that fails then
 * leaves the root directly, without first rejoining the code after the call. */
void inline_uncaught(struct ir_program *program);

/* Inlines every call into the root. Exceptions must be expanded. */
void inline_everything(struct ir_program *program);

/* Turns checks, and calls that may throw, into branches. The callees must be summarised. */
void expand_exceptions(struct ir_function *function);
void expand_all_exceptions(struct ir_program *program);
/* Ends the builder's block with what the check does when it fails. */
void fail_check(struct ir_builder *builder, const struct ir_value *check);

/* Whether every barrier is reached unconditionally, or once in each trip of loops that are. */
bool has_plain_barriers(const struct ir_program *program);

/* Lets a root with barriers return or throw in some work-items only. It is left with variables. */
void run_in_rounds(struct ir_program *program, const struct ir_memory *record);

/* Makes group ids count from the start of the range, and not of the enqueued slice. */
void offset_group_ids(struct ir_program *program);

/* Makes the root return at once after a pass that failed, and beyond the range in each dimension
 * that is padded. `padded` is NULL if the root tests its ids itself. */
void add_guards(struct ir_program *program, const bool *padded, const struct ir_memory *record);
/* If an earlier pass has failed, goes to the target, or returns if that is NULL. Gives whether. */
struct ir_value *leave_after_failure(struct ir_program *program, struct ir_builder *builder,
                                     const struct ir_memory *record, struct ir_block *target);
/* Makes a work-item that is marked in the record return at once. It must come before the guards. */
void skip_marked_items(struct ir_program *program, const struct ir_memory *record);

/* The buffer in which the kernel reports an exception, which is added at its first use. Each
 * parameter here that is named `record` takes this, or NULL if the root cannot throw. */
struct ir_memory *fault_record_of(struct ir_program *program);

/* For a program whose items wait, before its exceptions are expanded. */
void poll_for_exits(struct ir_program *program);

/* Calls the root from a new one that reports its exception. The record must not be NULL. */
void catch_in_new_root(struct ir_program *program, const struct ir_memory *record);

/* Gives the root the kernel's name, and turns its variables into values. */
void finish_root(struct ir_program *program);

/* Makes a new, empty function the root, and gives a builder for it. */
struct ir_builder begin_new_root(struct ir_program *program);
/* The value, in the root, of a kernel argument that describes the launch. */
struct ir_value *launch_value(struct ir_program *program, enum argument_kind kind, uint32_t index);
/* Writes the pending exception or exit to the record. `ids` are the failing work-item's global ids,
 * or NULL for those of the thread. */
void report_exception(struct ir_program *program, struct ir_builder *builder,
                      const struct ir_memory *record, struct ir_value *const *ids);

/* Puts fences round the accesses to signals, if any memory is ordered. */
void insert_fences(struct ir_program *program);

/* Gives each of these parameters a buffer of marks, which every store to it sets. */
void mark_stores(struct ir_program *program, const bool *marked);

/* Keeps a driver from assuming that integers do not wrap. */
void protect_wrapping(struct ir_program *program);
/* Keeps a driver from assuming that negations do not wrap, in a way that also works on vectors. */
void hide_negations(struct ir_program *program);

/* Keeps a driver from computing its maths functions while it compiles. */
void hide_maths_arguments(struct ir_program *program);

/* Calls helpers for the operations on floats that the program's work-arounds say are not Java's. No
 * later pass may add such operations. */
void soften_floats(struct ir_program *program);

/* Leaves no function with more than one result. */
void pass_results_in_arrays(struct ir_program *program);

/* Keeps a driver from copying large functions into the kernel. */
void detach_large_functions(struct ir_program *program);

/* A scratch buffer is a private memory that has moved; this says how large each was. */
struct scratch {
    struct ir_extent extent;
    size_t element_size;
};
typedef VEC(struct scratch) scratch_list;

/* Moves every local memory to a scratch buffer, of which each group has so many bytes. */
void spill_local_memory(struct ir_program *program, uint32_t share);

/* Moves private memories to scratch buffers until the rest fit, and gives the bytes of those. */
size_t place_private_memory(struct ir_program *program, size_t limit, scratch_list *moved);

#endif
