/* Bodies that run down a column of their box, for work-items that have more in common with those
 * below them than with their neighbours in the vector. */
#ifndef CODEGEN_LANES_COLUMNS_H
#define CODEGEN_LANES_COLUMNS_H

#include "codegen/ir/ir.h"
#include "codegen/types/lane_form.h"
#include "codegen/types/options.h"

/* Gives a function of the three ids and a height, with its lanes added to the first id; or NULL if
 * nothing would be gained. The body must be flat and still ask for its ids, and is not changed in
 * what it does. Sets what the form says of columns. */
struct ir_function *columns_create(struct ir_program *program, struct ir_function *body,
                                   const struct variant_options *options, struct lane_form *form);

#endif
