/* Gives a kernel a single barrier, in a loop that the whole group leaves together:
 *
 *     for (int round = 1;; round++) {
 *         switch (state) { ... the code from one barrier to the next ... }
 *         barrier();
 *         if (nobody is waiting, or somebody has thrown) return;
 *     }
 *
 * A work-item that has returned or thrown keeps going round, doing nothing, so its group never
 * waits for it in vain. And a driver meets a barrier in only the simplest of places. The flags are
 * kept twice, for odd and even rounds, so that none is set while another work-item still reads it.
 */
#include "codegen/ir/build.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/passes.h"

enum { FINISHED = -1 };

struct rounds {
    struct ir_function *function;
    uint32_t state; /* a variable: where the work-item goes on */
    struct ir_block *dispatch;
    ir_cases *resumptions;
    struct ir_builder wait, fail, meet; /* the three ways in which a round ends */
    uint32_t fence;
};

static void add_resumption(const struct rounds *rounds, struct ir_block *block)
{
    int32_t state = (int32_t)rounds->resumptions->count;
    VEC_PUSH(rounds->function->arena, *rounds->resumptions,
             (struct ir_case){state, rounds->dispatch->successors.count});
    ir_add_edge(rounds->function, rounds->dispatch, block);
}

/* Replaces a barrier, a return or an unwind by the way to the end of the round. */
static void end_round_at(struct rounds *rounds, struct ir_value *value)
{
    struct ir_builder builder = {rounds->function, value->block, NULL, value->position};
    struct ir_block *end = value->op == IR_UNWIND ? rounds->fail.block : rounds->meet.block;
    int64_t state = FINISHED;
    if (value->op == IR_BARRIER) {
        end = rounds->wait.block;
        state = rounds->resumptions->count;
        rounds->fence |= value->index;
        add_resumption(rounds, builder.block->successors.items[0]);
        ir_remove(value);
    }
    ir_remove_terminator(builder.block);
    ir_set(&builder, rounds->state, ir_int(&builder, state));
    ir_jump(&builder, end);
}

static void cut_into_rounds(struct rounds *rounds, ir_values ends, struct ir_builder *head,
                            struct ir_block *body)
{
    struct ir_builder dispatch = ir_build_block(rounds->function);
    rounds->dispatch = dispatch.block;
    ir_jump(head, dispatch.block);
    rounds->resumptions = ARENA_NEW(rounds->function->arena, ir_cases);
    ir_emit(&dispatch, IR_SWITCH, IR_VOID, ir_get(&dispatch, rounds->state, IR_INT), NULL)->cases =
        rounds->resumptions;
    ir_add_edge(rounds->function, rounds->dispatch, rounds->meet.block);
    add_resumption(rounds, body);
    VEC_EACH (end, ends)
        end_round_at(rounds, end);
}

/* Resuming inside a loop that can also go round without meeting its barrier gives that loop a
 * second entry, and PoCL crashes on such a cycle next to a barrier. So the cycle is made to pass
 * through the switch. Gives false once there is none. */
static bool reroute_cycle(const struct rounds *rounds)
{
    struct ir_function *function = rounds->function;
    ir_analyse_flow(function);
    VEC_EACH (block, function->blocks) {
        VEC_EACH (successor, block->successors) {
            if (successor->id > block->id || ir_dominates(successor, block))
                continue;
            struct ir_block *resumed = ir_split_edge(function, block, successor);
            struct ir_builder detour = ir_build_block(function);
            ir_redirect_edge(function, block, resumed, detour.block);
            ir_set(&detour, rounds->state, ir_int(&detour, rounds->resumptions->count));
            ir_jump(&detour, rounds->dispatch);
            add_resumption(rounds, resumed);
            return true;
        }
    }
    return false;
}

static const struct ir_memory *declare_flags(struct ir_program *program, struct ir_builder *start,
                                             const char *name)
{
    struct ir_memory *flags =
        ir_declare_private(program, name, 'I', (struct ir_extent){.constant = 2});
    flags->space = SPACE_LOCAL;
    for (int turn = 0; turn < 2; turn++)
        ir_store(start, flags, ir_int(start, turn), ir_int(start, 0));
    return flags;
}

void run_in_rounds(struct ir_program *program, const struct ir_memory *record)
{
    struct ir_function *function = program->root;
    bool leading_barrier = program->workarounds & WORKAROUND_BARRIER_BEFORE_ROUND;
    program->must_stay_scalar = program->workarounds & WORKAROUND_UNVECTORISED_ROUNDS;

    ir_values ends = {0};
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op == IR_BARRIER || value->op == IR_RETURN || value->op == IR_UNWIND)
            VEC_PUSH(function->arena, ends, value);
    }
    for (uint32_t i = ends.count; i-- > 0;) {
        struct ir_builder builder = {.function = function, .block = ends.items[i]->block};
        if (ends.items[i]->op == IR_BARRIER)
            ir_jump(&builder, ir_split_block(function, ends.items[i]->next));
    }
    ir_demote_values(function);

    struct ir_builder start = {.function = function, .block = function->blocks.items[0]};
    struct ir_block *body = ir_split_block(function, start.block->first);
    struct ir_builder head = ir_build_block(function);
    struct rounds rounds = {function, ir_new_variable(function), .fence = IR_FENCE_LOCAL};
    rounds.wait = ir_build_block(function);
    rounds.fail = ir_build_block(function);
    rounds.meet = ir_build_block(function);

    const struct ir_memory *waiting_in = declare_flags(program, &start, "waiting_in_round");
    const struct ir_memory *failed = record ? declare_flags(program, &start, "group_failed") : NULL;
    uint32_t counter = ir_new_variable(function);
    ir_emit_indexed(leading_barrier ? &head : &start, IR_BARRIER, IR_VOID, NULL, IR_FENCE_LOCAL);
    ir_set(&start, rounds.state, ir_int(&start, 0))->name = "state";
    ir_set(&start, counter, ir_int(&start, 1))->name = "round_number";
    ir_jump(&start, head.block);

    struct ir_value *round = ir_get(&head, counter, IR_INT);
    struct ir_value *turn = ir_binary(&head, IR_AND, round, ir_int(&head, 1));
    turn->name = "turn";
    cut_into_rounds(&rounds, ends, &head, body);
    ir_store(&rounds.wait, waiting_in, turn, round);
    ir_jump(&rounds.wait, rounds.meet.block);
    if (failed) {
        report_exception(program, &rounds.fail, record, NULL);
        ir_store(&rounds.fail, failed, turn, ir_int(&head, 1));
    }
    ir_jump(&rounds.fail, rounds.meet.block);

    struct ir_builder *meet = &rounds.meet;
    ir_emit_indexed(meet, IR_BARRIER, IR_VOID, NULL, rounds.fence);
    struct ir_value *over = ir_binary(meet, IR_NE, ir_load(meet, waiting_in, turn), round);
    if (failed)
        over = ir_binary(meet, IR_OR, over,
                         ir_binary(meet, IR_NE, ir_load(meet, failed, turn), ir_int(meet, 0)));
    ir_return_if(meet, over);
    ir_set(meet, counter, ir_binary(meet, IR_ADD, round, ir_int(meet, 1)));
    ir_jump(meet, head.block);
    while (reroute_cycle(&rounds))
        continue;
}
