/* Work-items in the lanes of vectors, for CPU devices.
 *
 * The kernel is first written for one work-item, with IR_LANE for what tells it from its neighbours
 * (runs.c). Its state is moved out of memory or spread over the lanes (interleave.c), it is
 * cut at its barriers (phases.c), and its loops get a regular form (loops.c). Two analyses then
 * feed each other: how each value differs from lane to lane (strides.c), and where lanes may be
 * waiting while others run (turns.c). Last, the kernel is written anew for all lanes at once
 * (widen.c, operations.c, maths.c).
 *
 * Before that, a kernel without groups may get a better form (columns.c, rows.c, selects.c), and a
 * cost model says whether lanes pay at all (costs.c). Those go by guesses (patterns.c). */
#ifndef CODEGEN_LANES_LANES_H
#define CODEGEN_LANES_LANES_H

#include "codegen/lanes/exits.h"
#include "codegen/types/lane_form.h"
#include "codegen/types/options.h"
#include "codegen/types/translation.h"

/* Whether the kernel can have lanes. The program must be ordered. */
struct lanes_outlook survey_lanes(const struct ir_program *program);

/* For code with one lane, before its exceptions are expanded: moves the checks of a loop's counter
 * out of the loop. The flow must be analysed. */
void fold_checks_into_limits(struct ir_program *program);

/* Gives each work-item that a thread runs at once its own elements of the private memories. The
 * root must have been through body_flatten(). */
void separate_private_memory(struct ir_program *program, const struct variant_options *options);

/* After separate_private_memory(), replaces the root by one that runs a box of work-items as the
 * options ask. The new root is left with variables. */
struct lane_form run_in_lanes(struct ir_program *program, const struct variant_options *options,
                              enum other_lanes others);

/* How long a CPU driver takes to build the finished program, in milliseconds. */
uint32_t guess_build_time(const struct ir_program *program);

/* Adds the code of the routines that the program uses, and turns their builtins into calls. */
void link_routines(struct ir_program *program);

#endif
