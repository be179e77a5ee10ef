/* OpenCL numbers the groups of each enqueued slice from 0, and Java numbers those of the whole
 * range. So the launcher passes the number of a slice's first group:
 *
 *     get_group_id(0)     =>     get_group_id(0) + first_group_x
 */
#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"

void offset_group_ids(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op != IR_GROUP_ID)
                continue;
            struct ir_builder builder = ir_build_before(function, value);
            struct ir_value *own =
                ir_emit_indexed(&builder, IR_GROUP_ID, IR_INT, NULL, value->index);
            struct argument first = {ARGUMENT_FIRST_GROUP, value->index};
            ir_replace(value, ir_exact(&builder, IR_ADD, own,
                                       ir_input_value(function, ir_launch_input(program, first))));
        }
        ir_resolve_operands(function);
    }
}
