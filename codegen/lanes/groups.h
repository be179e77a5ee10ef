/* One thread that runs a whole group, whose size the variant knows. */
#ifndef CODEGEN_LANES_GROUPS_H
#define CODEGEN_LANES_GROUPS_H

#include "codegen/ir/build.h"
#include "codegen/types/options.h"

/* The group's work-items, with each row made up to whole vectors. */
uint32_t groups_places(const struct variant_options *options);

/* Writes the code for the group whose first work-item has these global ids. The body must be fit
 * for phases_cut(). */
void groups_run_one(struct ir_program *program, struct ir_builder *out, struct ir_function *body,
                    const struct variant_options *options, struct ir_value *const *first_ids);

#endif
