/* PoCL copies into the kernel every function that asks for a work-item id, once for each chain of
 * calls, and then takes far more than linear time over the result. So large functions are marked
 * never to be inlined, and they and their callees are handed the ids:
 *
 *     int f(int n) { ... get_global_id(0) ... }   =>   int f(int n, int global_id) { ... }
 */
#include "codegen/ir/build.h"
#include "codegen/ir/calls.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

/* In instructions: a function that is cheap to copy, and what all copies of another may come to. */
enum { LARGEST_CHEAP = 100, MOST_COPIED = 1000 };

struct handed_id {
    const struct ir_value *query;
    struct ir_value *parameter;
};

struct summary {
    uint64_t size; /* with the callees that may be inlined */
    uint32_t call_count;
    bool detached; /* it, or a caller, is never inlined */
    VEC(struct handed_id) ids;
};

static void choose_functions(const struct ir_program *program, struct summary *summaries)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op == IR_CALL)
                summaries[value->callee->id].call_count++;
        }
    }
    VEC_EACH (function, program->functions) {
        struct summary *own = &summaries[function->id];
        IR_EACH_IN_FUNCTION (value, function) {
            bool copies = value->op == IR_CALL && !value->callee->never_inline;
            own->size += copies ? summaries[value->callee->id].size : 1;
        }
        /* What is left of a recursion has cycles with several entries, which are the slowest. Next
         * to a barrier, PoCL crashes on even a small one, and its time doubles with each branch of
         * the bodies that a tile's thread runs in a row. */
        bool is_large = own->size > LARGEST_CHEAP;
        own->detached = function->never_inline |=
            own->call_count > 0 && !function->has_barrier &&
            ((is_large && own->size * own->call_count > MOST_COPIED) ||
             (program->tile && own->call_count > 1) ||
             ((is_large || program->root->has_barrier) && ir_is_irreducible(function)));
    }
    for (uint32_t i = program->functions.count; i-- > 0;) {
        IR_EACH_IN_FUNCTION (value, program->functions.items[i]) {
            if (value->op == IR_CALL)
                summaries[value->callee->id].detached |= summaries[i].detached;
        }
    }
}

static bool asks_for_id(const struct ir_value *value)
{
    return value->op == IR_GLOBAL_ID || value->op == IR_LOCAL_ID || value->op == IR_GROUP_ID ||
           value->op == IR_LOCAL_SIZE || value->op == IR_ITEM_NUMBER ||
           value->op == IR_GROUP_NUMBER;
}

static struct ir_value *answer(struct ir_builder *builder, struct summary *summary,
                               const struct ir_value *query)
{
    if (!summary->detached)
        return ir_emit_indexed(builder, query->op, query->type, NULL, query->index);
    VEC_EACH (id, summary->ids) {
        if (id.query->op == query->op && id.query->index == query->index)
            return id.parameter;
    }
    struct ir_function *function = builder->function;
    struct handed_id id = {query, ir_add_parameter(function, query->type, ir_ops[query->op].name)};
    VEC_PUSH(function->arena, summary->ids, id);
    return id.parameter;
}

static void hand_on_ids(struct ir_function *function, struct summary *summaries)
{
    struct summary *own = &summaries[function->id];
    bool changed = false;
    IR_EACH_IN_FUNCTION (value, function) {
        struct ir_builder builder = ir_build_before(function, value);
        if (value->op == IR_CALL) {
            VEC_EACH (id, summaries[value->callee->id].ids) {
                ir_add_operand(&builder, value, answer(&builder, own, id.query));
                changed = true;
            }
        } else if (own->detached && asks_for_id(value)) {
            ir_replace(value, answer(&builder, own, value));
            changed = true;
        }
    }
    if (changed)
        simplify_function(function);
}

void detach_large_functions(struct ir_program *program)
{
    ir_summarise_calls(program);
    struct summary *summaries =
        ARENA_ARRAY(program->arena, struct summary, program->functions.count);
    choose_functions(program, summaries);
    VEC_EACH (function, program->functions)
        hand_on_ids(function, summaries);
}
