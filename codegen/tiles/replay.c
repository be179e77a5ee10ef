/* The serial part of a loop, as the owner of a work-item runs it. */
#include "codegen/ir/copy.h"
#include "codegen/tiles/sharing.h"

/* So many iterations are written out, so that their loads are not made one at a time. */
enum { UNROLLED = 16, LARGEST_UNROLLED = 16 };

struct iteration {
    const struct sharing *sharing;
    struct ir_builder *out;
    struct ahead ahead;
    struct ir_value *place;   /* in the tiles */
    struct ir_block **blocks; /* by block id: the copies, if there are branches */
    struct ir_block *end;
};

static uint32_t incoming(const struct iteration *iteration, const struct ir_value *phi)
{
    return iteration->sharing->teams->first_incoming + phi->id;
}

static void replay_instruction(struct iteration *iteration, const struct ir_value *value)
{
    const struct sharing *sharing = iteration->sharing;
    struct ahead *ahead = &iteration->ahead;
    if (sharing->split->roles[value->id] == ROLE_STAGED) {
        ir_spill(&ahead->group->out, sharing->tiles[value->id], iteration->place,
                 ahead_value(ahead, ir_operand(value, 1)));
    } else if (value->op == IR_PHI) {
        ahead->values[value->id] = ir_get(iteration->out, incoming(iteration, value), value->type);
    } else {
        struct ir_value *copy = ir_copy_instruction(iteration->out->function, value);
        VEC_EACH (operand, value->operands)
            ir_add_operand(iteration->out, copy, ahead_value(ahead, operand));
        ir_insert(iteration->out->block, NULL, copy);
        ahead->values[value->id] = copy;
    }
}

static void set_phis(struct iteration *iteration, const struct ir_block *from,
                     const struct ir_block *to)
{
    IR_EACH_PHI (phi, to) {
        if (iteration->sharing->split->roles[phi->id] == ROLE_SERIAL)
            ir_set(iteration->out, incoming(iteration, phi),
                   ahead_value(&iteration->ahead, ir_operand(phi, ir_edge_index(from, to))));
    }
}

/* The iteration is known to stay in the loop, so the ways out are left out. A cheap value is
 * computed in its own block, which dominates its uses. */
static void replay_block(struct iteration *iteration, const struct ir_block *block)
{
    const struct split *split = iteration->sharing->split;
    iteration->out->block = iteration->blocks[block->id];
    IR_EACH (value, block) {
        enum role role = split->roles[value->id];
        if (value == block->last || iteration->ahead.values[value->id])
            continue;
        if (role == ROLE_CHEAP) {
            if (value->op == IR_PHI)
                ahead_value(&iteration->ahead, value);
            else
                replay_instruction(iteration, value);
        } else if (role >= ROLE_STAGED) {
            replay_instruction(iteration, value);
        }
    }
    struct ir_block *targets[2] = {0};
    uint32_t count = 0;
    VEC_EACH (successor, block->successors) {
        if (successor->loop != split->loop.header)
            continue;
        set_phis(iteration, block, successor);
        targets[count++] =
            successor == split->loop.header ? iteration->end : iteration->blocks[successor->id];
    }
    if (count == 1)
        ir_jump(iteration->out, targets[0]);
    else
        ir_branch(iteration->out, ahead_value(&iteration->ahead, ir_operand(block->last, 0)),
                  targets[0], targets[1]);
}

static void replay_with_branches(struct iteration *iteration)
{
    const struct inner_loop *loop = &iteration->sharing->split->loop;
    struct ir_function *function = iteration->out->function;
    iteration->blocks =
        ARENA_ARRAY(function->arena, struct ir_block *, iteration->ahead.group->body->blocks.count);
    VEC_EACH (block, loop->blocks)
        iteration->blocks[block->id] = ir_new_block(function);
    iteration->end = ir_new_block(function);
    ir_jump(iteration->out, iteration->blocks[loop->header->id]);
    VEC_EACH (block, loop->blocks)
        replay_block(iteration, block);
    iteration->out->block = iteration->end;
}

static void replay_iteration(struct sharing *sharing, struct ir_value *first,
                             struct ir_value *place, struct ir_value *number)
{
    const struct split *split = sharing->split;
    struct ir_builder *out = sharing->out;
    struct iteration iteration = {sharing, out, ahead_copy(&sharing->owner),
                                  .place = ir_exact(out, IR_ADD, place, number)};
    struct ir_value **values = iteration.ahead.values;
    iteration.ahead.iteration = ir_exact(out, IR_ADD, first, number);
    VEC_EACH (value, split->handed_over)
        values[value->id] = ir_reload(out, sharing->tiles[value->id], iteration.place, value->type);
    VEC_EACH (phi, split->recurrences)
        values[phi->id] = ir_get(out, incoming(&iteration, phi), phi->type);
    if (split->replays_branches) {
        replay_with_branches(&iteration);
        return;
    }
    VEC_EACH (value, split->replayed)
        replay_instruction(&iteration, value);
    set_phis(&iteration, split->loop.latch, split->loop.header);
}

void replay_iterations(struct sharing *sharing, struct ir_value *first, struct ir_value *most,
                       struct ir_value *place)
{
    struct ir_builder *out = sharing->out;
    struct ir_value *trips = ir_get(out, sharing->owned_trips, IR_INT);
    if (sharing->leaves) {
        struct ir_value *leaves = ir_reload(out, sharing->leaves, sharing->teams->owner, IR_BOOL);
        trips = ir_select(out, leaves, first, trips);
        ir_set(out, sharing->owned_trips, trips);
    }
    struct ir_value *count = ir_binary(out, IR_MIN, ir_exact(out, IR_SUB, trips, first), most);
    struct ir_value *done = ir_int(out, 0);
    if (sharing->split->replayed.count <= LARGEST_UNROLLED) {
        done = ir_binary(out, IR_AND, count, ir_int(out, -UNROLLED));
        struct ir_loop runs =
            ir_begin_strided_loop(out, ir_int(out, 0), done, ir_int(out, UNROLLED));
        for (uint32_t i = 0; i < UNROLLED; i++)
            replay_iteration(sharing, first, place,
                             ir_exact(out, IR_ADD, runs.counter, ir_int(out, i)));
        ir_end_loop(out, runs);
    }
    struct ir_loop rest = ir_begin_strided_loop(out, done, count, ir_int(out, 1));
    replay_iteration(sharing, first, place, rest.counter);
    ir_end_loop(out, rest);
}
