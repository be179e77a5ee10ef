/* Loop predication for scalar code. Where a loop's bounds come from data, as in a sparse row, no
 * survey can drop the checks of its counter. Those that begin a trip join the loop's own test:
 *
 *     for (; k < end; k++) {             for (; (uint)k < clamp(end, 0, a.length); k++)
 *         check k in a;           =>         sum += a[k];
 *         sum += a[k];                   if (k < end)
 *     }                                      check k in a;
 *
 * The loop stops at the trip that would have failed, before any effect of it, and the same check
 * then fails after the loop. So the loop needs no second copy. */
#include "codegen/ir/build.h"
#include "codegen/lanes/lanes.h"
#include "codegen/lanes/trips.h"
#include "codegen/passes/simplify.h"

struct checked_loop {
    struct ir_block *header, *body, *exit;
    struct ir_value *counter, *limit;
    ir_values checks; /* in order */
};

static bool checks_counter(const struct checked_loop *loop, const struct ir_value *value)
{
    if (value->op != IR_CHECK || value->check->kind != FAULT_INDEX)
        return false;
    const struct ir_value *condition = ir_operand(value, 0);
    const struct ir_value *length = ir_operand(value, 2);
    return condition->op == IR_BELOW && ir_operand(condition, 0) == loop->counter &&
           ir_operand(condition, 1) == length && ir_operand(value, 1) == loop->counter &&
           !(length->block && ir_in_loop(length->block, loop->header));
}

/* The trip that fails no longer runs what comes before its check. */
static bool can_be_skipped(const struct ir_value *value)
{
    return value->op == IR_LOAD ? !value->memory->is_volatile : ir_has_trait(value, IR_PURE);
}

/* A constant limit is left alone, so that a driver can still unroll the loop. */
static bool match_loop(const struct ir_function *function, struct ir_block *header,
                       struct checked_loop *loop)
{
    struct ir_counted_loop counted;
    if (!ir_match_counted_loop(header, &counted) || counted.op != IR_LT ||
        counted.limit->op == IR_CONSTANT)
        return false;
    const struct ir_value *test = ir_operand(header->last, 0);
    bool stays_if_true = ir_in_loop(header->successors.items[0], header);
    *loop = (struct checked_loop){.header = header,
                                  .body = header->successors.items[!stays_if_true],
                                  .exit = header->successors.items[stays_if_true],
                                  .counter = ir_operand(test, 0),
                                  .limit = ir_operand(test, 1)};
    if (loop->body->predecessors.count > 1)
        return false;
    IR_EACH (value, loop->body) {
        if (checks_counter(loop, value))
            VEC_PUSH(function->arena, loop->checks, value);
        else if (!can_be_skipped(value))
            break;
    }
    return loop->checks.count > 0 &&
           trip_step_is(trips_find_steps(function, header)[loop->limit->id], 0);
}

static void shorten_loop(struct ir_function *function, const struct checked_loop *loop)
{
    struct ir_value *branch = loop->header->last;
    struct ir_builder out = ir_build_before(function, branch);
    struct ir_value *limit = ir_binary(&out, IR_MAX, loop->limit, ir_int(&out, 0));
    VEC_EACH (check, loop->checks)
        limit = ir_binary(&out, IR_MIN, limit, ir_operand(check, 2));
    struct ir_value *stays = ir_binary(&out, IR_BELOW, loop->counter, limit);
    branch->operands.items[0] =
        loop->header->successors.items[0] == loop->body ? stays : ir_unary(&out, IR_NOT, stays);
}

static void check_after_loop(struct ir_function *function, const struct checked_loop *loop)
{
    struct ir_value *jump = ir_split_edge(function, loop->header, loop->exit)->last;
    struct ir_builder out = ir_build_before(function, jump);
    struct ir_value *has_ended = ir_binary(&out, IR_GE, loop->counter, loop->limit);
    VEC_EACH (check, loop->checks) {
        struct ir_value *is_inside = ir_binary(&out, IR_BELOW, loop->counter, ir_operand(check, 2));
        check->operands.items[0] = ir_binary(&out, IR_OR, has_ended, is_inside);
        ir_remove(check);
        ir_insert(out.block, jump, check);
    }
}

void fold_checks_into_limits(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        VEC(struct checked_loop) loops = {0};
        VEC_EACH (block, function->blocks) {
            struct checked_loop loop;
            if (block->loop == block && match_loop(function, block, &loop))
                VEC_PUSH(function->arena, loops, loop);
        }
        VEC_EACH (loop, loops) {
            shorten_loop(function, &loop);
            check_after_loop(function, &loop);
        }
        if (loops.count > 0)
            simplify_function(function);
    }
}
