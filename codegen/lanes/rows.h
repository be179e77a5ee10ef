/* Loops in which each lane runs along a row of its own. */
#ifndef CODEGEN_LANES_ROWS_H
#define CODEGEN_LANES_ROWS_H

#include "codegen/ir/ir.h"
#include "codegen/types/lane_form.h"
#include "codegen/types/options.h"

/* These take a function for find_patterns(), and leave it simplified. */

/* Whether rows_use_tiles() would find any in a loop that no other holds. */
bool rows_in_outermost_loop(struct ir_function *function, const struct variant_options *options);

/* Has such loops read and write their rows through tiles. Sets what the form says of those. */
void rows_use_tiles(struct ir_program *program, struct ir_function *function,
                    const struct variant_options *options, struct lane_form *form);

#endif
