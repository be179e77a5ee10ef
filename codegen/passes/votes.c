/* Exceptions in a kernel with barriers. A work-item cannot simply leave, since its group would wait
 * for it forever. So it goes on to the barrier that it would have reached next, doing nothing on
 * the way, and there the group votes:
 *
 *     if (pending) failed[turn] = 1;
 *     barrier();
 *     if (failed[turn]) leave;
 *     turn ^= 1;
 *
 * Two flags take turns, so that no work-item sets one while another still reads it. For "next" to
 * have one answer, a branch that decides between barriers gets a barrier of its own before it. */
#include "codegen/ir/build.h"
#include "codegen/ir/copy.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/passes.h"

struct voting {
    struct ir_function *function;
    struct arena *arena;
    struct ir_block *leave; /* the only return */
    /* By block id: the first barrier, or else `leave`, from the start of the block on. It is NULL
     * for a doomed block, from which every path throws. */
    struct ir_block **next;
    uint32_t block_count; /* of those that have an entry in `next` */
    uint32_t destination; /* a variable: the id of the block that a doomed path will go on to */
};

static bool is_stop(const struct voting *voting, const struct ir_block *block)
{
    return block == voting->leave || block->first->op == IR_BARRIER;
}

static void start_block_at(struct ir_function *function, struct ir_value *value)
{
    struct ir_builder builder = {.function = function, .block = value->block};
    ir_jump(&builder, ir_split_block(function, value));
}

/* Gives a block whose branch leads to two different stops, or NULL once there is none. */
static struct ir_block *find_next_stops(struct voting *voting)
{
    struct ir_function *function = voting->function;
    ir_analyse_flow(function);
    voting->block_count = function->blocks.count;
    voting->next = ARENA_ARRAY(voting->arena, struct ir_block *, function->blocks.count);
    struct ir_block **after = ARENA_ARRAY(voting->arena, struct ir_block *, function->blocks.count);
    ir_blocks work = {0};
    VEC_EACH (block, function->blocks) {
        if (is_stop(voting, block))
            VEC_PUSH(voting->arena, work, voting->next[block->id] = block);
    }
    VEC_EACH (block, work) {
        VEC_EACH (predecessor, block->predecessors) {
            if (is_stop(voting, predecessor) && predecessor->first->next == predecessor->last)
                continue; /* its branch has a barrier already */
            if (after[predecessor->id] && after[predecessor->id] != voting->next[block->id])
                return predecessor;
            after[predecessor->id] = voting->next[block->id];
            if (!voting->next[predecessor->id]) {
                voting->next[predecessor->id] = voting->next[block->id];
                VEC_PUSH(voting->arena, work, predecessor);
            }
        }
    }
    return NULL;
}

static void mark_stops(struct voting *voting)
{
    struct ir_function *function = voting->function;
    struct ir_builder leave = ir_build_block(function);
    ir_values found = {0};
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op == IR_BARRIER || value->op == IR_RETURN)
            VEC_PUSH(voting->arena, found, value);
    }
    while (found.count > 0) {
        struct ir_value *value = VEC_POP(found);
        if (value->op == IR_BARRIER)
            start_block_at(function, value);
        else
            ir_return_to(function, value, 0, leave.block);
    }
    ir_end(&leave, IR_RETURN);
    voting->leave = leave.block;
    for (struct ir_block *deciding; (deciding = find_next_stops(voting));) {
        struct ir_builder builder = ir_build_before(function, deciding->last);
        start_block_at(function,
                       ir_emit_indexed(&builder, IR_BARRIER, IR_VOID, NULL, IR_FENCE_LOCAL));
    }
}

/* ---- The way from a fault to the next stop ---- */

/* A jump into the middle of a loop would give it a second entry, which drivers cannot handle
 * together with barriers. So loops are entered and repeated through their headers. */
static struct ir_block *waypoint(const struct ir_block *from, struct ir_block *stop)
{
    struct ir_block *target = stop;
    struct ir_block *loop = stop->loop;
    for (; loop && !ir_in_loop(from, loop); loop = loop->outer_loop)
        target = loop;
    return loop && target->id <= from->id ? loop : target;
}

static struct ir_block *stop_after(const struct voting *voting, const struct ir_block *block)
{
    VEC_EACH (successor, block->successors) {
        if (successor->id < voting->block_count && voting->next[successor->id])
            return voting->next[successor->id];
    }
    return voting->leave;
}

/* One way into doomed code, or a header that passes work-items on. */
struct detour {
    struct ir_block *from, *into, *target;
};
typedef VEC(struct detour) detours;

static void add_relays(const struct voting *voting, detours *relays, struct ir_block *header)
{
    while (!is_stop(voting, header)) {
        VEC_EACH (relay, *relays) {
            if (relay.from == header)
                return;
        }
        struct ir_block *target = waypoint(header, voting->next[header->id]);
        VEC_PUSH(voting->arena, *relays, (struct detour){header, NULL, target});
        header = target;
    }
}

/* Adds the target to the lists of all blocks from the doomed one on. */
static void spread_target(const struct voting *voting, ir_blocks *targets, struct ir_block *doomed,
                          struct ir_block *target)
{
    ir_blocks work = {0};
    VEC_PUSH(voting->arena, work, doomed);
    VEC_EACH (block, work) {
        bool known = false;
        VEC_EACH (other, targets[block->id])
            known |= other == target;
        if (known)
            continue;
        VEC_PUSH(voting->arena, targets[block->id], target);
        VEC_EACH (successor, block->successors)
            VEC_PUSH(voting->arena, work, successor);
    }
}

/* `targets` is by block id: where the work-items that run a doomed block must go on to. */
static void plan_detours(const struct voting *voting, detours *entries, detours *relays,
                         ir_blocks *targets)
{
    VEC_EACH (block, voting->function->blocks) {
        if (!voting->next[block->id])
            continue;
        struct ir_block *stop = stop_after(voting, block);
        struct ir_block *target = stop == voting->leave ? stop : waypoint(block, stop);
        if (block->last->op == IR_UNWIND)
            VEC_PUSH(voting->arena, targets[block->id], target);
        VEC_EACH (successor, block->successors) {
            if (voting->next[successor->id])
                continue;
            VEC_PUSH(voting->arena, *entries, (struct detour){block, successor, target});
            spread_target(voting, targets, successor, target);
            add_relays(voting, relays, target);
        }
    }
}

static void replace_unwind(const struct voting *voting, struct ir_block *block, ir_blocks targets)
{
    struct ir_builder builder = {.function = voting->function, .block = block};
    ir_remove_terminator(block);
    while (targets.count > 1) {
        struct ir_block *target = VEC_POP(targets);
        struct ir_value *destination = ir_get(&builder, voting->destination, IR_INT);
        ir_branch_away(&builder,
                       ir_binary(&builder, IR_EQ, destination, ir_int(&builder, target->id)),
                       target);
    }
    ir_jump(&builder, targets.items[0]);
}

static void route_faults(struct voting *voting)
{
    struct ir_function *function = voting->function;
    detours entries = {0};
    detours relays = {0};
    ir_blocks *targets = ARENA_ARRAY(voting->arena, ir_blocks, voting->block_count);
    plan_detours(voting, &entries, &relays, targets);

    ir_demote_values(function);
    voting->destination = ir_new_variable(function);
    VEC_EACH (entry, entries) {
        struct ir_builder builder =
            ir_build_before(function, ir_split_edge(function, entry.from, entry.into)->last);
        ir_set(&builder, voting->destination, ir_int(&builder, entry.target->id));
    }
    for (uint32_t i = 0; i < voting->block_count; i++) {
        if (function->blocks.items[i]->last->op == IR_UNWIND)
            replace_unwind(voting, function->blocks.items[i], targets[i]);
    }
    VEC_EACH (relay, relays) {
        struct ir_builder builder = {.function = function, .block = relay.from};
        struct ir_block *rest = ir_split_block(function, relay.from->first);
        ir_branch(&builder, ir_is_pending(&builder), relay.target, rest);
    }
}

/* ---- The votes ---- */

static void add_vote(const struct voting *voting, struct ir_block *block,
                     const struct ir_memory *failed, uint32_t turn)
{
    struct ir_function *function = voting->function;
    struct ir_value *barrier = block->first;
    struct ir_block *rest = ir_split_block(function, barrier->next);
    struct ir_builder meet = ir_build_block(function);
    ir_remove(barrier);
    ir_insert(meet.block, NULL, barrier);

    struct ir_builder arrive = {.function = function, .block = block};
    struct ir_value *flag = ir_get(&arrive, turn, IR_INT);
    struct ir_builder complain = ir_build_block(function);
    ir_branch(&arrive, ir_is_pending(&arrive), complain.block, meet.block);
    ir_store(&complain, failed, flag, ir_int(&complain, 1));
    ir_jump(&complain, meet.block);

    ir_branch_away(&meet, ir_binary(&meet, IR_NE, ir_load(&meet, failed, flag), ir_int(&meet, 0)),
                   voting->leave);
    ir_set(&meet, turn, ir_binary(&meet, IR_XOR, flag, ir_int(&meet, 1)))->name = "turn";
    ir_jump(&meet, rest);
}

static void add_votes(const struct voting *voting, struct ir_program *program)
{
    struct ir_function *function = voting->function;
    struct ir_memory *failed =
        ir_declare_private(program, "group_failed", 'I', (struct ir_extent){.constant = 2});
    failed->space = SPACE_LOCAL;
    uint32_t turn = ir_new_variable(function);
    for (uint32_t i = 0; i < voting->block_count; i++) {
        if (function->blocks.items[i]->first->op == IR_BARRIER)
            add_vote(voting, function->blocks.items[i], failed, turn);
    }
    struct ir_builder start = ir_build_before(function, function->blocks.items[0]->first);
    ir_store(&start, failed, ir_int(&start, 0), ir_int(&start, 0));
    ir_store(&start, failed, ir_int(&start, 1), ir_int(&start, 0));
    ir_emit_indexed(&start, IR_BARRIER, IR_VOID, NULL, IR_FENCE_LOCAL);
    ir_set(&start, turn, ir_int(&start, 0));
}

struct ir_block *vote_at_barriers(struct ir_program *program)
{
    struct voting voting = {.function = program->root, .arena = program->arena};
    mark_stops(&voting);
    if (voting.leave->predecessors.count == 0) /* every path throws, so it was dropped */
        voting.leave = ir_new_block(voting.function);
    route_faults(&voting);
    add_votes(&voting, program);
    ir_remove_terminator(voting.leave);
    return voting.leave;
}
