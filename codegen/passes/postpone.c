/* The JVM runs a work-item that exits from its start, so its stores are dead on that path:
 *
 *     a[i] += x;                      sum = a[i] + x;
 *     if (a[i] > limit) exit;   =>    if (sum > limit) exit;
 *                                     a[i] = sum;
 *
 * A store is held back until no exit lies ahead. Loads on the way take its value, and a check that
 * fails makes it first. Paths that meet before an exit must hold the same stores, which rules out
 * those in loops. */
#include "codegen/passes/postpone.h"

#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

/* Bounds the code that is added: a copy of each held store, or a select, at each use. */
enum { MOST_COPIES = 256 };

/* A list that the paths share, with the latest store first. NULL is the empty one. */
struct held {
    const struct held *earlier;
    struct ir_value *store;
    uint32_t count;
};

enum use_kind { STORE_BEFORE, STORE_ON_EDGE, STORE_ON_FAILURE, FORWARD_TO_LOAD };

struct use {
    enum use_kind kind;
    const struct held *held;
    struct ir_value *place; /* of an edge, the terminator */
    struct ir_block *successor;
};

struct block_state {
    bool is_reached;
    const struct held *on_entry;
};

struct postponer {
    const struct hazards *hazards;
    struct ir_function *function;
    const bool *has_exit_ahead; /* by block id: of its first instruction */
    struct block_state *blocks;
    ir_values stores;
    VEC(struct use) uses;
    uint32_t copies;
};

/* ---- Planning ---- */

static struct ir_value *last_exit_in(const struct postponer *postponer,
                                     const struct ir_block *block)
{
    struct ir_value *value = block->last;
    while (value && !(hazards_of(postponer->hazards, value) & EXITS))
        value = value->previous;
    return value;
}

static bool has_exit_after(const struct postponer *postponer, const struct ir_block *block)
{
    bool has_any = false;
    VEC_EACH (successor, block->successors)
        has_any |= postponer->has_exit_ahead[successor->id];
    return has_any;
}

static const bool *find_blocks_before_exits(const struct postponer *postponer)
{
    ir_blocks exiting = {0};
    VEC_EACH (block, postponer->function->blocks) {
        if (last_exit_in(postponer, block))
            VEC_PUSH(postponer->function->arena, exiting, block);
    }
    return ir_find_blocks_leading_to(postponer->function, exiting);
}

static bool add_use(struct postponer *postponer, struct use use)
{
    if (use.held) {
        VEC_PUSH(postponer->function->arena, postponer->uses, use);
        postponer->copies += use.held->count;
    }
    return postponer->copies <= MOST_COPIES;
}

/* Any other access may be a signal between work-items, or hand data from one to another. */
static bool is_plain_access(const struct ir_value *value)
{
    return (value->op == IR_LOAD || value->op == IR_STORE) && !value->memory->is_volatile &&
           !value->memory->is_signal && !value->memory->is_ordered && !value->memory->publishes;
}

/* Takes the held stores past an instruction, if that can be done. */
static bool pass_instruction(struct postponer *postponer, struct ir_value *value,
                             const struct held **held)
{
    unsigned hazards = hazards_of(postponer->hazards, value);
    if (hazards & HAS_EFFECT) {
        struct held *longer = ARENA_ARRAY(postponer->function->arena, struct held, 1);
        *longer = (struct held){*held, value, *held ? (*held)->count + 1 : 1};
        *held = longer;
        VEC_PUSH(postponer->function->arena, postponer->stores, value);
        return is_plain_access(value);
    }
    if (value->op == IR_CHECK)
        return add_use(postponer, (struct use){STORE_ON_FAILURE, *held, .place = value});
    if (value->op == IR_LOAD && hazards & SEES_STORES && is_plain_access(value))
        return add_use(postponer, (struct use){FORWARD_TO_LOAD, *held, .place = value});
    /* After a caught call, exits and exceptions leave by the same path. */
    bool hides_exit = value->op == IR_CALL && value->caught && hazards & EXITS;
    return !*held || is_plain_access(value) || !(hazards & SEES_STORES || hides_exit);
}

static bool pass_edge(struct postponer *postponer, struct ir_block *from, struct ir_block *to,
                      const struct held *held)
{
    struct block_state *state = &postponer->blocks[to->id];
    if (!postponer->has_exit_ahead[to->id])
        return add_use(postponer, (struct use){STORE_ON_EDGE, held, from->last, to});
    if (!state->is_reached)
        *state = (struct block_state){.is_reached = true, .on_entry = held};
    return state->on_entry == held;
}

static bool pass_block(struct postponer *postponer, struct ir_block *block)
{
    const struct held *held = postponer->blocks[block->id].on_entry;
    struct ir_value *last_exit =
        has_exit_after(postponer, block) ? NULL : last_exit_in(postponer, block);
    IR_EACH (value, block) {
        if (ir_is_exit(value)) /* in a merged recursion, its path may join the others again */
            return value->next->op == IR_UNWIND;
        if (!pass_instruction(postponer, value, &held))
            return false;
        if (value == last_exit) {
            struct ir_value *next = ir_build_after(postponer->function, value).before;
            return add_use(postponer, (struct use){STORE_BEFORE, held, .place = next});
        }
    }
    VEC_EACH (successor, block->successors) {
        if (!pass_edge(postponer, block, successor, held))
            return false;
    }
    return true;
}

/* ---- Rewriting ---- */

static void make_stores(struct ir_builder out, const struct held *held)
{
    if (!held)
        return;
    make_stores(out, held->earlier);
    out.position = held->store->position;
    ir_store(&out, held->store->memory, ir_operand(held->store, 0), ir_operand(held->store, 1));
}

/* The check becomes a branch, which its fact removes as it would the check. */
static void store_on_failure(struct ir_function *function, struct ir_value *check,
                             const struct held *held)
{
    struct ir_builder out = {function, check->block, .position = check->position};
    struct ir_builder failed = ir_build_block(function);
    ir_branch(&out, ir_operand(check, 0), ir_split_block(function, check), failed.block);
    struct ir_value *branch = out.block->last;
    branch->caught = true;
    branch->check = check->check;
    branch->fact = check->fact;
    make_stores(failed, held);
    fail_check(&failed, check);
    ir_remove(check);
}

/* What the load would give after the stores, if it gives `old` before them. */
static struct ir_value *forwarded(struct ir_builder *out, const struct ir_value *load,
                                  struct ir_value *old, const struct held *held)
{
    if (!held)
        return old;
    old = forwarded(out, load, old, held->earlier);
    if (held->store->memory != load->memory)
        return old;
    struct ir_value *index = ir_operand(load, 0);
    struct ir_value *stored_at = ir_operand(held->store, 0);
    enum ir_type type = index->type == stored_at->type ? index->type : IR_LONG;
    struct ir_value *is_same =
        ir_binary(out, IR_EQ, ir_convert(out, type, index), ir_convert(out, type, stored_at));
    return ir_select(out, is_same,
                     ir_as_stored(out, load->memory->element, ir_operand(held->store, 1)), old);
}

static void forward_to_load(struct ir_function *function, struct ir_value *load,
                            const struct held *held)
{
    struct ir_builder out = ir_build_before(function, load);
    ir_replace(load, forwarded(&out, load, ir_load(&out, load->memory, ir_operand(load, 0)), held));
}

static void rewrite(struct ir_function *function, struct use use)
{
    switch (use.kind) {
    case STORE_ON_EDGE:
        use.place = ir_split_edge(function, use.place->block, use.successor)->last;
        /* fall through */
    case STORE_BEFORE: make_stores(ir_build_before(function, use.place), use.held); break;
    case STORE_ON_FAILURE: store_on_failure(function, use.place, use.held); break;
    case FORWARD_TO_LOAD: forward_to_load(function, use.place, use.held); break;
    }
}

bool postpone_stores(const struct hazards *hazards, struct ir_function *function)
{
    ir_analyse_flow(function);
    struct postponer postponer = {
        hazards, function,
        .blocks = ARENA_ARRAY(function->arena, struct block_state, function->blocks.count)};
    postponer.has_exit_ahead = find_blocks_before_exits(&postponer);
    VEC_EACH (block, function->blocks) {
        if (postponer.has_exit_ahead[block->id] && !pass_block(&postponer, block))
            return false;
    }
    VEC_EACH (use, postponer.uses)
        rewrite(function, use);
    VEC_EACH (store, postponer.stores)
        ir_remove(store);
    simplify_function(function);
    return true;
}
