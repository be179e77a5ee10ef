/* Many kernels cover a matrix with a range of one dimension, and divide the id to find their place.
 * A variant may run such a range in two, where neighbours' indices have plain strides:
 *
 *     row = id / n, column = id % n      =>      row = y, column = x, id = y * n + x
 *
 * The launch must then have rows of `n` work-items, all of them whole. Each work-item computes what
 * it did before, so the survey of the flat range still holds. */
#ifndef CODEGEN_PASSES_UNFLATTEN_H
#define CODEGEN_PASSES_UNFLATTEN_H

#include "codegen/ir/ir.h"
#include "codegen/types/translation.h"

/* Both inline the program's calls, to see through helpers. */
struct row_width find_row_width(struct ir_program *program);
void unflatten_range(struct ir_program *program, struct row_width width);

#endif
