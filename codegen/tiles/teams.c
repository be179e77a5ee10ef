/* Gives each work-item one thread that owns it, and a team for its inner loops. The body is cut at
 * the headers of those loops. Owners run a stretch and wait; the group runs the loop for all who
 * wait there; and they go on from its header, which then mostly finds nothing left to do:
 *
 *     state = owner ? run up to a shared loop, or to the end : done
 *     share loop 0;    if (state == 0) state = run on from its header
 *     share loop 1;    if (state == 1) state = run on from its header
 *
 * So the barriers are outside all of the body's conditions. A block that several stretches reach is
 * copied into each. If a shared loop is inside another, the group goes round until all are done. */
#include "codegen/ir/copy.h"
#include "codegen/passes/passes.h"
#include "codegen/tiles/forms.h"
#include "codegen/tiles/share.h"

enum {
    DONE = -1,
    MOST_LOOPS = 6,
    FEWEST_TRIPS = 16,
    MOST_TILE_WORDS =
        6 * 1024,       /* with the smaller arrays, they fit the 32 KiB that OpenCL promises */
    LARGEST_STEP = 400, /* in instructions */
    MOST_POSTED = 24,
};

/* ---- Choosing the loops ---- */

struct choice {
    VEC(struct split) loops;
    int gain; /* the accesses that teams bring together, less those that they spread out */
    bool is_uneven;
    const char *obstacle; /* of a loop that would have gained */
};

static int gain_of(const struct ir_function *body, struct ir_block *header,
                   const struct step *across)
{
    struct inner_loop loop = {.header = header};
    VEC_EACH (block, body->blocks) {
        if (block->loop == header)
            VEC_PUSH(body->arena, loop.blocks, block);
    }
    const struct step *along = steps_along_loop(body, &loop);
    int gain = 0;
    VEC_EACH (block, loop.blocks) {
        IR_EACH (value, block) {
            uint32_t index = is_global_access(value) ? ir_operand(value, 0)->id : 0;
            if (is_global_access(value) && !step_is_zero(across[index]))
                gain += (step_is_wide(across[index]) && step_is_near(along[index])) -
                        (step_is_near(across[index]) && step_is_wide(along[index]));
        }
    }
    return gain;
}

static struct choice choose_loops(const struct ir_function *body, bool may_reduce)
{
    const struct step *across = steps_along_dimension(body, 0);
    struct choice choice = {0};
    VEC_EACH (header, body->blocks) {
        if (header->loop != header || ir_most_trips(header) < FEWEST_TRIPS)
            continue;
        struct split split;
        const char *obstacle = split_loop(body, header, may_reduce, &split);
        if (!obstacle && (choice.loops.count == MOST_LOOPS || split.invariants.count > MOST_POSTED))
            obstacle = "the kernel has too many such loops, or the loop too many variables";
        int gain = gain_of(body, header, across);
        if (obstacle) {
            choice.obstacle = gain > 0 && !choice.obstacle ? obstacle : choice.obstacle;
            continue;
        }
        VEC_PUSH(body->arena, choice.loops, split);
        choice.gain += gain;
        choice.is_uneven |= across[split.loop.counted.limit->id].kind == STEP_UNKNOWN;
    }
    return choice;
}

/* What is left to the owners alone runs on a fraction of the threads. */
static bool has_other_loops(const struct ir_function *body, const struct choice *choice)
{
    uint32_t count = 0;
    VEC_EACH (header, body->blocks)
        count += header->loop == header && ir_most_trips(header) >= FEWEST_TRIPS;
    return count > choice->loops.count;
}

struct tile_outlook survey_teams(struct ir_function *body)
{
    struct choice choice = choose_loops(body, true);
    return (struct tile_outlook){choice.loops.count > 0 ? TILE_TEAMS : TILE_NONE,
                                 choice.gain > 0 && !has_other_loops(body, &choice),
                                 choice.gain < 0 && !has_other_loops(body, &choice),
                                 choice.is_uneven,
                                 choice.loops.count > 1,
                                 choice.obstacle};
}

/* 0 if even one iteration for each thread needs too much local memory. */
static uint32_t choose_depth(const struct group *group, const struct choice *choice)
{
    uint32_t words = 0;
    uint32_t depth = group->tile->depth;
    VEC_EACH (split, choice->loops) {
        words += share_tile_words(group->body, &split);
        while (depth > 1 && depth * split.loop.size > LARGEST_STEP)
            depth /= 2;
    }
    while (depth > 0 && words * tile_threads(group->tile) * (depth + 1) > MOST_TILE_WORDS)
        depth /= 2;
    return depth;
}

/* ---- Stretches ---- */

struct stretch {
    struct teams *teams;
    const struct choice *choice;
    uint32_t state; /* a variable */
    struct ir_block *after;
    struct ir_block **copies; /* by block id */
    ir_blocks originals;      /* those that have a copy */
};

static struct ir_value *value_in(const struct stretch *stretch, const struct ir_value *value)
{
    struct ir_builder *out = &stretch->teams->group->out;
    if (value->op == IR_CONSTANT)
        return ir_constant(out->function, value->type, value->bits);
    if (value->op == IR_INPUT)
        return ir_input_value(out->function, value->input);
    return ir_get(out, stretch->teams->first_value + value->id, value->type);
}

static void stop(const struct stretch *stretch, struct ir_builder *out, int state)
{
    ir_set(out, stretch->state, ir_int(out, state));
    ir_jump(out, stretch->after);
}

static struct ir_block *copy_of(struct stretch *stretch, struct ir_block *block)
{
    struct ir_function *root = stretch->teams->group->out.function;
    if (!stretch->copies[block->id]) {
        stretch->copies[block->id] = ir_new_block(root);
        VEC_PUSH(root->arena, stretch->originals, block);
    }
    return stretch->copies[block->id];
}

static struct ir_block *target_of(struct stretch *stretch, const struct ir_block *from,
                                  struct ir_block *to)
{
    for (uint32_t i = 0; i < stretch->choice->loops.count; i++) {
        const struct inner_loop *loop = &stretch->choice->loops.items[i].loop;
        if (loop->entry == from && loop->header == to) {
            struct ir_builder wait = ir_build_block(stretch->teams->group->out.function);
            stop(stretch, &wait, (int)i);
            return wait.block;
        }
    }
    return copy_of(stretch, to);
}

static struct ir_value *copy_instruction(const struct stretch *stretch,
                                         const struct ir_value *value)
{
    struct teams *teams = stretch->teams;
    struct ir_builder *out = &teams->group->out;
    if (value->op == IR_GLOBAL_ID)
        return teams->ids[value->index];
    if (value->op == IR_PHI)
        return ir_get(out, teams->first_incoming + value->id, value->type);
    struct ir_value *copy = ir_copy_instruction(out->function, value);
    VEC_EACH (operand, value->operands)
        ir_add_operand(out, copy, value_in(stretch, operand));
    ir_insert(out->block, NULL, copy);
    return copy;
}

static void copy_block(struct stretch *stretch, const struct ir_block *block)
{
    struct teams *teams = stretch->teams;
    struct group *group = teams->group;
    struct ir_builder *out = &group->out;
    out->block = stretch->copies[block->id];
    for (const struct ir_value *value = block->first; value != block->last; value = value->next) {
        struct ir_value *copy = copy_instruction(stretch, value);
        if (value->type != IR_VOID)
            ir_set(out, teams->first_value + value->id, copy)->name = value->name;
    }
    VEC_EACH (successor, block->successors) {
        IR_EACH_PHI (phi, successor)
            ir_set(out, teams->first_incoming + phi->id,
                   value_in(stretch, ir_operand(phi, ir_edge_index(block, successor))));
    }
    if (block->last->op == IR_UNWIND)
        report_exception(group->program, out, group->record, teams->ids);
    if (block->successors.count == 0) {
        stop(stretch, out, DONE);
        return;
    }
    copy_instruction(stretch, block->last);
    VEC_EACH (successor, block->successors)
        ir_add_edge(out->function, out->block, target_of(stretch, block, successor));
}

static void run_stretch(struct stretch stretch, struct ir_value *condition, struct ir_block *start)
{
    struct group *group = stretch.teams->group;
    stretch.after = group_if(group, condition);
    stretch.copies = ARENA_ARRAY(group->body->arena, struct ir_block *, group->body->blocks.count);
    ir_jump(&group->out, copy_of(&stretch, start));
    VEC_EACH (block, stretch.originals)
        copy_block(&stretch, block);
    group->out.block = stretch.after;
}

static void share_each(struct stretch stretch)
{
    struct ir_builder *out = &stretch.teams->group->out;
    for (uint32_t i = 0; i < stretch.choice->loops.count; i++) {
        const struct split *split = &stretch.choice->loops.items[i];
        struct ir_value *is_waiting =
            ir_binary(out, IR_EQ, ir_get(out, stretch.state, IR_INT), ir_int(out, i));
        share_loop(stretch.teams, split, is_waiting);
        run_stretch(stretch, is_waiting, split->loop.header);
    }
}

/* An owner that still waits after a round writes the next round's number. */
static void share_in_rounds(struct stretch stretch)
{
    struct group *group = stretch.teams->group;
    struct ir_builder *out = &group->out;
    struct ir_value *zero = ir_int(out, 0);
    const struct ir_memory *wanted = group_array(group, "wanted_round", IR_INT, 1);
    uint32_t variable = ir_new_variable(out->function);
    ir_set(out, variable, zero);
    ir_store(out, wanted, zero, zero);
    struct ir_block *round = ir_new_block(out->function);
    group_end_if(group, round);
    share_each(stretch);
    struct ir_value *number = ir_get(out, variable, IR_INT);
    struct ir_block *after = group_if(
        group, ir_binary(out, IR_NE, ir_get(out, stretch.state, IR_INT), ir_int(out, DONE)));
    ir_store(out, wanted, zero, ir_binary(out, IR_ADD, number, ir_int(out, 1)));
    group_end_if(group, after);
    group_wait(group);
    struct ir_value *next = ir_load(out, wanted, zero);
    ir_set(out, variable, next)->name = "round";
    ir_branch_away(out, ir_binary(out, IR_NE, next, number), round);
}

/* The padding spreads both a step's stores and the owners' loads over the banks. */
static struct teams begin_teams(struct group *group, uint32_t depth)
{
    enum { BANKS = 32 };
    group_begin(group);
    struct ir_function *root = group->out.function;
    uint32_t team = group->tile->team;
    struct teams teams = {
        .group = group,
        .depth = depth,
        .tile_length = group->tile->local[0] * (team * depth + (team > 1 ? team % BANKS + 1 : 0)),
        .owner = group_thread(group, 0),
        .first_value = root->variable_count,
        .first_incoming = root->variable_count + group->body->value_count,
    };
    root->variable_count += 2 * group->body->value_count;
    teams.is_owner = team > 1 ? ir_binary(&group->out, IR_LT, teams.owner,
                                          ir_int(&group->out, group->tile->local[0]))
                              : ir_constant(root, IR_BOOL, true);
    teams.ids[0] = group_id(group, 0, teams.owner);
    teams.ids[1] = group->corner[1];
    teams.ids[2] = group->corner[2];
    return teams;
}

const char *make_teams(struct group *group)
{
    struct choice choice = choose_loops(group->body, group->tile->team > 1);
    if (choice.loops.count == 0)
        return choice.obstacle ? choice.obstacle : "no loop is left that threads could share";
    uint32_t depth = choose_depth(group, &choice);
    if (depth == 0)
        return "its recurrences need too many values of each iteration";

    struct teams teams = begin_teams(group, depth);
    struct ir_builder *out = &group->out;
    struct stretch stretch = {&teams, &choice, .state = ir_new_variable(out->function)};
    ir_set(out, stretch.state, ir_int(out, DONE))->name = "state";
    run_stretch(stretch, ir_binary(out, IR_AND, teams.is_owner, group_has_item(group, teams.ids)),
                group->body->blocks.items[0]);
    bool has_nested = false;
    VEC_EACH (split, choice.loops)
        has_nested |= split.loop.header->outer_loop != NULL;
    (has_nested ? share_in_rounds : share_each)(stretch);
    ir_end(out, IR_RETURN);
    return NULL;
}
