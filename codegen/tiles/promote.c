/* A loop that accumulates in an array is given a variable instead, so that it has no effect:
 *
 *     for (k = 0; k < n; k++)          sum = c[i];
 *         c[i] += a[k];          =>    for (k = 0; k < n; k++) sum += a[k];
 *                                      if (0 < n) c[i] = sum;
 */
#include "codegen/tiles/promote.h"

#include "codegen/ir/build.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/simplify.h"
#include "codegen/tiles/steps.h"

/* Whether the value could be computed before the loop, even if that never runs. */
static bool is_invariant(const struct inner_loop *loop, const struct ir_value *value,
                         uint32_t depth)
{
    if (!loop_has(loop, value))
        return true;
    bool is =
        depth > 0 && ir_has_trait(value, IR_PURE) && value->op != IR_DIV && value->op != IR_REM;
    VEC_EACH (operand, value->operands)
        is = is && is_invariant(loop, operand, depth - 1);
    return is;
}

static void hoist(const struct inner_loop *loop, struct ir_value *value, struct ir_block *to)
{
    if (!loop_has(loop, value))
        return;
    VEC_EACH (operand, value->operands)
        hoist(loop, operand, to);
    ir_remove(value);
    ir_insert(to, to->last, value);
}

static bool can_promote(const struct inner_loop *loop, const struct ir_value *store)
{
    enum { DEEPEST = 6 };
    bool can = store->op == IR_STORE && is_global_access(store) &&
               parameter_type_size(store->memory->element) >= sizeof(int32_t) &&
               loop_always_runs(loop, store->block) &&
               is_invariant(loop, ir_operand(store, 0), DEEPEST) &&
               is_invariant(loop, loop->counted.limit, DEEPEST);
    VEC_EACH (block, loop->blocks) {
        IR_EACH (value, block) {
            if (can && ir_uses_memory(value) && value->memory == store->memory)
                can = value->op != IR_ATOMIC && block != loop->header &&
                      ir_operand(value, 0) == ir_operand(store, 0);
        }
    }
    return can;
}

/* What the element holds as the loop begins. That is often what was stored just before. */
static struct ir_value *first_value(struct ir_builder *before, const struct inner_loop *loop,
                                    const struct ir_value *store, struct ir_value *runs)
{
    struct ir_value *index = ir_operand(store, 0);
    for (struct ir_value *value = loop->entry->last; value; value = value->previous) {
        if (!ir_has_trait(value, IR_WRITES) || value->memory != store->memory)
            continue;
        if (value->op == IR_STORE && ir_operand(value, 0) == index)
            return ir_operand(value, 1);
        break;
    }
    return ir_load(before, store->memory, ir_select(before, runs, index, ir_int(before, 0)));
}

static void promote(struct ir_function *function, const struct inner_loop *loop,
                    const struct ir_value *store)
{
    const struct ir_memory *memory = store->memory;
    struct ir_block *header = loop->header;
    struct ir_block *exit = header->successors.items[header->successors.items[0]->loop == header];
    struct ir_value *index = ir_operand(store, 0);
    struct ir_value *limit = ir_operand(ir_operand(header->last, 0), 1);
    struct ir_value *start = loop_first(loop, loop->counted.counter);
    struct ir_builder before =
        ir_build_before(function, ir_split_edge(function, loop->entry, header)->last);
    hoist(loop, index, before.block);
    hoist(loop, limit, before.block);
    struct ir_value *runs = ir_binary(&before, loop->counted.op, start, limit);
    uint32_t variable = ir_new_variable(function);
    ir_set(&before, variable, first_value(&before, loop, store, runs))->name = memory->name;

    VEC_EACH (block, loop->blocks) {
        IR_EACH (value, block) {
            if (!ir_uses_memory(value) || value->memory != memory)
                continue;
            struct ir_builder at = ir_build_before(function, value);
            if (value->op == IR_LOAD) {
                ir_replace(value, ir_get(&at, variable, value->type));
            } else {
                ir_set(&at, variable, ir_operand(value, 1));
                ir_remove(value);
            }
        }
    }
    struct ir_builder after = {function, .block = ir_split_edge(function, header, exit)};
    struct ir_block *rest = ir_split_block(function, after.block->last);
    struct ir_builder storing = ir_build_block(function);
    ir_branch(&after, runs, storing.block, rest);
    ir_store(&storing, memory, index, ir_get(&storing, variable, ir_type_of(memory->element)));
    ir_jump(&storing, rest);
    ir_promote_variables(function);
    simplify_function(function);
}

static bool promote_one(struct ir_function *function)
{
    VEC_EACH (header, function->blocks) {
        struct inner_loop loop;
        if (header->loop != header || match_inner_loop(function, header, &loop) ||
            loop.has_other_exits)
            continue;
        VEC_EACH (block, loop.blocks) {
            IR_EACH (value, block) {
                if (can_promote(&loop, value)) {
                    promote(function, &loop, value);
                    return true;
                }
            }
        }
    }
    return false;
}

void promote_elements(struct ir_function *function)
{
    while (promote_one(function))
        continue;
}
