/* A function with several results is normally handed the addresses of its caller's variables.
 * NVIDIA's compiler lets such variables share memory, and then loses what one holds where the scope
 * of another begins or ends. So the results go through arrays that last for the whole kernel:
 *
 *     f(x, &a, &b);     =>     f(x, results);  a = results[0];  b = results[1];
 *
 * Where the driver inlines every call, as it does in all but large kernels, the arrays vanish. */
#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

struct results {
    struct ir_program *program;
    uint32_t most;                          /* of any function */
    struct ir_memory *arrays[IR_REFERENCE]; /* by type, made on demand */
};

static bool has_several_results(const struct ir_function *function)
{
    return function->results.count > 1;
}

static const struct ir_memory *array_for(struct results *results, enum ir_type type)
{
    struct ir_memory **array = &results->arrays[ir_stored_type(type)];
    if (!*array) {
        *array = ir_declare_private(results->program, "results", ir_letter_of(ir_stored_type(type)),
                                    (struct ir_extent){.constant = results->most});
    }
    return *array;
}

static void store_results(struct results *results, struct ir_function *function,
                          struct ir_value *end)
{
    struct ir_builder out = ir_build_before(function, end);
    for (uint32_t i = 0; i < end->operands.count; i++) {
        struct ir_value *value = ir_operand(end, i);
        ir_spill(&out, array_for(results, value->type), ir_int(&out, i), value);
    }
    end->operands.count = 0;
}

static void load_results(struct results *results, struct ir_function *function,
                         const struct ir_value *call)
{
    struct ir_builder out = ir_build_after(function, call);
    while (call->next->op == IR_RESULT) {
        struct ir_value *result = call->next;
        ir_replace(result, ir_reload(&out, array_for(results, result->type),
                                     ir_int(&out, result->index), result->type));
    }
}

void pass_results_in_arrays(struct ir_program *program)
{
    struct results results = {.program = program};
    VEC_EACH (function, program->functions) {
        if (function->results.count > results.most)
            results.most = function->results.count;
    }
    VEC_EACH (function, program->functions) {
        VEC_EACH (block, function->blocks) {
            for (struct ir_value *value = block->first; value; value = value->next) {
                if (value->op == IR_CALL && has_several_results(value->callee))
                    load_results(&results, function, value);
                else if (value->op == IR_RETURN && has_several_results(function))
                    store_results(&results, function, value);
            }
        }
    }
    VEC_EACH (function, program->functions) {
        if (has_several_results(function))
            function->results.count = 0;
    }
    if (results.most > 1)
        simplify_program(program);
}
