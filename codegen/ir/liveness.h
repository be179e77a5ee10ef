/* Which values are still needed after an instruction. */
#ifndef CODEGEN_IR_LIVENESS_H
#define CODEGEN_IR_LIVENESS_H

#include "codegen/ir/ir.h"

struct ir_liveness_query {
    bool (*tracks)(const struct ir_value *value, const void *context);
    bool (*asks_at)(const struct ir_value *instruction, const void *context);
    const void *context;
};

/* For each instruction asked about, by its id: the tracked instructions and parameters that come
 * before it and are used after it. The flow must be analysed. */
ir_values *ir_live_across(const struct ir_function *function,
                          const struct ir_liveness_query *query);

#endif
