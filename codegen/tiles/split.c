#include "codegen/tiles/split.h"

#include "codegen/ir/flow.h"

struct splitter {
    const struct ir_function *function;
    struct split *split;
    const struct inner_loop *loop;
    VEC(const struct ir_memory *) serial_memories;
    bool *is_serial_block; /* by block id: a recurrence decides whether it runs */
};

static enum role role_of(const struct splitter *splitter, const struct ir_value *value)
{
    return splitter->split->roles[value->id];
}

static bool decides_serially(const struct splitter *splitter, const struct ir_block *block)
{
    return splitter->is_serial_block[block->id] ||
           (block->last->op == IR_BRANCH &&
            role_of(splitter, ir_operand(block->last, 0)) == ROLE_SERIAL);
}

static bool is_entered_serially(const struct splitter *splitter, const struct ir_block *block)
{
    bool is_serial = false;
    VEC_EACH (predecessor, block->predecessors)
        is_serial |= decides_serially(splitter, predecessor);
    return is_serial;
}

/* ---- Roles ---- */

static bool is_serial_access(const struct splitter *splitter, const struct ir_value *access)
{
    bool is_serial = !is_global_access(access) || splitter->is_serial_block[access->block->id] ||
                     role_of(splitter, ir_operand(access, 0)) == ROLE_SERIAL;
    VEC_EACH (memory, splitter->serial_memories)
        is_serial |= memory == access->memory;
    return is_serial;
}

static enum role classify(const struct splitter *splitter, const struct ir_value *value)
{
    const struct inner_loop *loop = splitter->loop;
    if (loop_carries(loop, value))
        return induction_update(value) ? ROLE_CHEAP : ROLE_SERIAL;
    enum role role = ROLE_CHEAP;
    VEC_EACH (operand, value->operands)
        role = role_of(splitter, operand) > role ? role_of(splitter, operand) : role;
    if (value->op == IR_PHI)
        return role == ROLE_SERIAL || is_entered_serially(splitter, value->block) ? ROLE_SERIAL
                                                                                  : ROLE_SHARED;
    if (ir_uses_memory(value) && is_serial_access(splitter, value))
        return ROLE_SERIAL;
    if (value->op == IR_STORE)
        return role != ROLE_SERIAL                    ? ROLE_SHARED
               : loop_always_runs(loop, value->block) ? ROLE_STAGED
                                                      : ROLE_SERIAL;
    if (value->op != IR_LOAD && !ir_has_trait(value, IR_PURE | IR_ENDS))
        return ROLE_SERIAL;
    bool is_costly = value->op == IR_LOAD || value->op == IR_BUILTIN || value->op == IR_DIV ||
                     value->op == IR_REM;
    bool moves = !step_is_zero(splitter->split->steps[value->id]);
    return role == ROLE_CHEAP && is_costly && moves ? ROLE_SHARED : role;
}

static void classify_all(const struct splitter *splitter)
{
    const struct inner_loop *loop = splitter->loop;
    VEC_EACH (block, loop->blocks) {
        splitter->is_serial_block[block->id] =
            !loop_always_runs(loop, block) && is_entered_serially(splitter, block);
        IR_EACH (value, block)
            splitter->split->roles[value->id] = classify(splitter, value);
    }
}

/* Iterations may write a memory out of turn if each has an element of its own, which it stores
 * last, and none can be cut off by an earlier one's leaving the loop. */
static bool is_independent(const struct splitter *splitter, const struct ir_value *write)
{
    const struct ir_value *index = ir_operand(write, 0);
    struct step step = splitter->split->steps[index->id];
    if (splitter->loop->has_other_exits || step.kind != STEP_EXACT || step.amount == 0)
        return false;
    bool is_written = false;
    VEC_EACH (block, splitter->loop->blocks) {
        IR_EACH (value, block) {
            if (!ir_uses_memory(value) || value->memory != write->memory)
                continue;
            if (is_written || ir_operand(value, 0) != index ||
                role_of(splitter, value) == ROLE_SERIAL)
                return false;
            is_written = value->op == IR_STORE;
        }
    }
    return true;
}

/* Gives whether it has found one. */
static bool find_serial_memory(struct splitter *splitter)
{
    VEC_EACH (block, splitter->loop->blocks) {
        IR_EACH (value, block) {
            if (!ir_has_trait(value, IR_WRITES) || is_independent(splitter, value))
                continue;
            bool is_known = false;
            VEC_EACH (memory, splitter->serial_memories)
                is_known |= memory == value->memory;
            if (is_known)
                continue;
            VEC_PUSH(splitter->function->arena, splitter->serial_memories, value->memory);
            return true;
        }
    }
    return false;
}

/* ---- Reductions ---- */

static bool is_exact_in_any_order(const struct ir_value *value)
{
    if (value->op == IR_BUILTIN) {
        enum builtin id = value->builtin->id;
        return id == BUILTIN_FLOAT_MIN || id == BUILTIN_FLOAT_MAX || id == BUILTIN_DOUBLE_MIN ||
               id == BUILTIN_DOUBLE_MAX;
    }
    return ir_is_integer(value->type) && (value->op == IR_SUB || ir_has_trait(value, IR_COMMUTES));
}

static bool adds_alike(const struct ir_value *left, const struct ir_value *right)
{
    enum ir_op op = left->op == IR_SUB ? IR_ADD : left->op;
    return op == (right->op == IR_SUB ? IR_ADD : right->op) &&
           (op != IR_BUILTIN || left->builtin == right->builtin);
}

/* A link of a reduction's chain adds one term to it, or chooses among its links. */
static bool is_link(const struct splitter *splitter, const struct ir_value *value,
                    const bool *in_chain, struct reduction *reduction)
{
    uint32_t links = 0;
    VEC_EACH (operand, value->operands) {
        links += in_chain[operand->id];
        if (!in_chain[operand->id] && role_of(splitter, operand) > ROLE_SHARED)
            return false;
    }
    if (value->op == IR_PHI)
        return links == value->operands.count && !is_entered_serially(splitter, value->block);
    if (value->op == IR_SELECT)
        return links == 2 && !in_chain[ir_operand(value, 0)->id];
    if (links != 1 || !is_exact_in_any_order(value) ||
        (value->op == IR_SUB && !in_chain[ir_operand(value, 0)->id]))
        return false;
    reduction->operation = reduction->operation ? reduction->operation : value;
    return adds_alike(reduction->operation, value);
}

static bool find_reduction(const struct splitter *splitter, const struct ir_value *phi)
{
    const struct inner_loop *loop = splitter->loop;
    struct arena *arena = splitter->function->arena;
    bool *in_chain = ARENA_ARRAY(arena, bool, splitter->function->value_count);
    struct reduction reduction = {.phi = phi};
    in_chain[phi->id] = true;
    VEC_EACH (block, loop->blocks) {
        IR_EACH (value, block) {
            bool uses_chain = false;
            VEC_EACH (operand, value->operands)
                uses_chain |= in_chain[operand->id] && !loop_carries(loop, value);
            if (uses_chain && !is_link(splitter, value, in_chain, &reduction))
                return false;
            in_chain[value->id] |= uses_chain;
        }
    }
    IR_EACH_PHI (carried, loop->header) {
        if (in_chain[loop_next(loop, carried)->id] != (carried == phi) || !reduction.operation)
            return false;
    }
    IR_EACH_IN_FUNCTION (value, splitter->function) {
        if (in_chain[value->id]) {
            splitter->split->roles[value->id] = ROLE_REDUCED;
            value->exact = false; /* a partial result may wrap where the whole would not */
        }
    }
    VEC_PUSH(arena, splitter->split->reductions, reduction);
    return true;
}

/* ---- What each thread needs ---- */

static bool is_replayed(const struct splitter *splitter, const struct ir_value *value)
{
    return role_of(splitter, value) >= ROLE_STAGED && !ir_has_trait(value, IR_ENDS) &&
           !loop_carries(splitter->loop, value);
}

static void add_once(struct arena *arena, ir_values *list, struct ir_value *value)
{
    VEC_EACH (known, *list) {
        if (known == value)
            return;
    }
    VEC_PUSH(arena, *list, value);
}

static void hand_over(const struct splitter *splitter, struct ir_value *value)
{
    if (role_of(splitter, value) == ROLE_SHARED)
        add_once(splitter->function->arena, &splitter->split->handed_over, value);
}

static void list_instruction(const struct splitter *splitter, struct ir_value *value)
{
    struct split *split = splitter->split;
    struct arena *arena = splitter->function->arena;
    VEC_EACH (operand, value->operands) {
        if (operand->block && !loop_has(splitter->loop, operand))
            add_once(arena, &split->invariants, operand);
    }
    if (value->op == IR_STORE && role_of(splitter, value) != ROLE_SERIAL)
        VEC_PUSH(arena, split->stores, value);
    if (!is_replayed(splitter, value))
        return;
    VEC_PUSH(arena, split->replayed, value);
    split->replays_branches |=
        value->op == IR_PHI || !loop_always_runs(splitter->loop, value->block);
    for (uint32_t i = role_of(splitter, value) == ROLE_STAGED; i < value->operands.count; i++)
        hand_over(splitter, ir_operand(value, i));
}

static bool stays_in_loop(const struct inner_loop *loop, const struct ir_block *block)
{
    bool stays = true;
    VEC_EACH (successor, block->successors)
        stays &= successor->loop == loop->header;
    return stays;
}

static const char *list_parts(const struct splitter *splitter, bool may_reduce)
{
    struct split *split = splitter->split;
    const struct inner_loop *loop = splitter->loop;
    IR_EACH_PHI (phi, loop->header) {
        if (role_of(splitter, phi) != ROLE_SERIAL || (may_reduce && find_reduction(splitter, phi)))
            continue;
        VEC_PUSH(splitter->function->arena, split->recurrences, phi);
        hand_over(splitter, loop_next(loop, phi));
    }
    VEC_EACH (block, loop->blocks) {
        IR_EACH (value, block)
            list_instruction(splitter, value);
    }
    VEC_EACH (block, loop->blocks) {
        if (!stays_in_loop(loop, block) && decides_serially(splitter, block))
            return "whether it ends depends on what it has computed so far";
        if (split->replays_branches && block->last->op == IR_BRANCH && stays_in_loop(loop, block))
            hand_over(splitter, ir_operand(block->last, 0));
    }
    bool shares = false;
    for (uint32_t id = 0; id < splitter->function->value_count; id++)
        shares |= split->roles[id] != ROLE_CHEAP && split->roles[id] != ROLE_SERIAL;
    return shares ? NULL : "all that it does depends on the iteration before";
}

const char *split_loop(const struct ir_function *function, struct ir_block *header, bool may_reduce,
                       struct split *split)
{
    *split = (struct split){0};
    const char *obstacle = match_inner_loop(function, header, &split->loop);
    if (obstacle)
        return obstacle;
    split->steps = steps_along_loop(function, &split->loop);
    if (!step_is_zero(split->steps[split->loop.counted.limit->id]))
        return "its limit may change while it runs";
    split->roles = ARENA_ARRAY(function->arena, enum role, function->value_count);
    struct splitter splitter = {function, split, &split->loop,
                                .is_serial_block =
                                    ARENA_ARRAY(function->arena, bool, function->blocks.count)};
    do
        classify_all(&splitter);
    while (find_serial_memory(&splitter));
    return list_parts(&splitter, may_reduce && !split->loop.has_other_exits);
}
