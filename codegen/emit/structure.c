/* Writes the blocks where layout.h puts them, and says each edge in the plainest way there is: by
 * running on, by `continue`, `break` or `return`, or else by `goto`.
 *
 * Blocks that follow each other are a loop here, and only nesting recurses. Past a depth that no
 * person writes, everything is left flat with gotos, which bounds our stack and the driver's. */
#include "codegen/emit/structure.h"

#include "codegen/emit/cases.h"
#include "codegen/emit/counters.h"
#include "codegen/emit/expressions.h"
#include "codegen/emit/unrolling.h"
#include "codegen/ir/flow.h"

enum {
    DEEPEST_NESTING = 100,
    /* An arm leaves early if it has at most the first weight, and the other has the second. */
    LIGHT_ARM = 2,
    HEAVY_ARM = 6,
};

struct open_loop {
    struct c_label end; /* of the body, for a `continue` from an inner loop */
    bool continued;
};

struct structurer {
    struct plan *plan;
    struct arena *arena;
    struct site *sites;
    struct c_label *labels;   /* by block */
    struct open_loop **loops; /* by the block that `continue` leads to, while it is written */
    struct ir_block end;      /* stands for the end of a function that returns no value */
};

/* Where control goes from a list of statements. Each may be NULL. */
struct context {
    struct ir_block *next; /* by running off its end */
    struct ir_block *on_break, *on_continue;
    struct c_statement *breakable;
    uint32_t depth;
};

struct sequence {
    struct context context;
    c_statements code;
    ir_blocks waiting; /* the blocks still to be written, last first */
};

static c_statements write_nested(struct structurer *self, struct ir_block *first,
                                 struct context context);

static struct site *site_of(const struct structurer *self, const struct ir_block *block)
{
    return &self->sites[block->id];
}

static struct ir_block *destination(struct structurer *self, struct ir_block *target)
{
    bool ends =
        target && target->last && target->last->op == IR_RETURN && site_of(self, target)->unwritten;
    return ends ? &self->end : target;
}

/* The context of a statement that is added now. */
static struct context context_of(const struct sequence *sequence)
{
    struct context context = sequence->context;
    if (sequence->waiting.count > 0)
        context.next = VEC_LAST(sequence->waiting);
    return context;
}

static void wait_for(struct structurer *self, struct sequence *sequence, ir_blocks blocks)
{
    for (uint32_t i = blocks.count; i-- > 0;) {
        if (!site_of(self, blocks.items[i])->unwritten)
            VEC_PUSH(self->arena, sequence->waiting, blocks.items[i]);
    }
}

/* ---- Edges ---- */

static void jump(struct structurer *self, c_statements *code, struct ir_block *target,
                 const struct context *context)
{
    target = destination(self, target);
    if (target == context->next)
        return;
    if (target == context->on_break) {
        context->breakable->broken = true;
        c_append(self->arena, code, C_BREAK, NULL);
    } else if (target == &self->end) {
        c_append(self->arena, code, C_RETURN, NULL);
    } else if (target == context->on_continue) {
        self->loops[target->id]->continued = true;
        c_append(self->arena, code, C_CONTINUE, NULL);
    } else {
        struct open_loop *loop = self->loops[target->id];
        struct c_label *label = loop ? &loop->end : &self->labels[target->id];
        label->used = true;
        c_append(self->arena, code, C_GOTO, NULL)->label = label;
    }
}

static bool is_written_at(const struct structurer *self, const struct ir_block *from,
                          const struct ir_block *target)
{
    return site_of(self, target)->at_edge && target->dominator == from;
}

/* Takes the edge as the last thing that its block does. */
static void run_on(struct structurer *self, struct sequence *sequence, const struct ir_block *from,
                   struct ir_block *target)
{
    struct context context = context_of(sequence);
    if (is_written_at(self, from, target))
        VEC_PUSH(self->arena, sequence->waiting, target);
    else
        jump(self, &sequence->code, target, &context);
}

/* Takes the edge in a list of its own. */
static c_statements write_arm(struct structurer *self, const struct ir_block *from,
                              struct ir_block *target, struct context context)
{
    c_statements code = {0};
    if (is_written_at(self, from, target))
        return write_nested(self, target, context);
    jump(self, &code, target, &context);
    return code;
}

/* ---- If ---- */

struct arm {
    struct ir_block *target;
    uint32_t weight;
    bool runs_on; /* to what comes after the `if` */
    bool is_test; /* it could be an `else if` */
};

static struct arm arm_of(struct structurer *self, const struct ir_block *block, uint32_t side,
                         const struct ir_block *next)
{
    struct ir_block *target = block->successors.items[side];
    const struct site *site = site_of(self, target);
    if (!is_written_at(self, block, target))
        return (struct arm){.target = target, .runs_on = destination(self, target) == next};
    bool reaches = next == &self->end ? site->returns : next && layout_reaches(target, next);
    /* A failure stays out of the way, unless nothing else is left to do. */
    bool stands_aside =
        site->exceptional && destination(self, block->successors.items[!side]) != next;
    return (struct arm){
        .target = target,
        .weight = site->exceptional ? 0 : site->weight,
        .runs_on = reaches && !stands_aside,
        .is_test = site->code.count == 0 && target->last->op == IR_BRANCH &&
                   target->loop != target && site->followers.count == 0,
    };
}

/* The arm to write as `if (...) { ...; leave; }` with the other after it, or -1 for `if else`. */
static int choose_guard(const struct structurer *self, const struct arm arms[2],
                        const struct context *context)
{
    if (arms[0].runs_on != arms[1].runs_on)
        return arms[0].runs_on;
    int light = arms[1].weight < arms[0].weight;
    if (!arms[0].runs_on)
        return light;
    const struct arm *heavy = &arms[!light];
    bool can_leave = context->next == &self->end || context->next == context->on_continue ||
                     context->next == context->on_break;
    bool pays = arms[light].weight <= LIGHT_ARM && heavy->weight >= HEAVY_ARM &&
                (arms[light].weight == 0 || !heavy->is_test);
    return can_leave && pays ? light : -1;
}

static void swap_arms(struct arena *arena, struct c_statement *choice)
{
    c_statements body = choice->body;
    choice->body = choice->otherwise;
    choice->otherwise = body;
    choice->value = c_negate(arena, choice->value);
}

static bool is_lone_if(c_statements code)
{
    return code.count == 1 && code.items[0]->kind == C_IF;
}

static bool reads_better_swapped(const struct c_statement *choice)
{
    if (choice->body.count == 0 || choice->otherwise.count == 0)
        return choice->body.count == 0;
    if (is_lone_if(choice->body) != is_lone_if(choice->otherwise))
        return is_lone_if(choice->body);
    return choice->value->kind == C_PREFIX;
}

/* `if (a) { if (b) ... }` is `if (a && b) ...`. */
static void join_tests(struct arena *arena, struct c_statement *choice)
{
    const struct c_statement *inner = is_lone_if(choice->body) ? choice->body.items[0] : NULL;
    if (inner && inner->otherwise.count == 0 && choice->otherwise.count == 0) {
        choice->value = c_binary(arena, C_TRUTH, C_BOTH, choice->value, inner->value);
        choice->body = inner->body;
    }
}

static void write_branch(struct structurer *self, struct sequence *sequence,
                         const struct ir_block *block, int guard)
{
    struct context context = context_of(sequence);
    const struct arm arms[] = {arm_of(self, block, 0, context.next),
                               arm_of(self, block, 1, context.next)};
    struct c_expression *condition = express(self->plan, ir_operand(block->last, 0));
    struct c_statement *choice = c_append(self->arena, &sequence->code, C_IF, condition);
    if (guard < 0)
        guard = choose_guard(self, arms, &context);
    if (guard < 0) {
        choice->body = write_arm(self, block, arms[0].target, context);
        choice->otherwise = write_arm(self, block, arms[1].target, context);
        if (reads_better_swapped(choice))
            swap_arms(self->arena, choice);
        join_tests(self->arena, choice);
        return;
    }
    context.next = NULL;
    choice->value = guard == 0 ? condition : c_negate(self->arena, condition);
    choice->body = write_arm(self, block, arms[guard].target, context);
    run_on(self, sequence, block, arms[!guard].target);
}

/* The side of the block's branch that is a plain `break` out of its loop, or -1. */
static int breaking_side(struct structurer *self, const struct ir_block *block,
                         const struct ir_block *exit)
{
    for (int side = 0; block->loop && block->last->op == IR_BRANCH && side < 2; side++) {
        struct ir_block *target = block->successors.items[side];
        if (destination(self, target) == exit && !ir_in_loop(target, block->loop))
            return side;
    }
    return -1;
}

/* ---- Switch ---- */

static void write_switch(struct structurer *self, struct sequence *sequence,
                         const struct ir_block *block)
{
    switch_cases cases = cases_arrange(self->arena, self->sites, block, context_of(sequence).next);
    wait_for(self, sequence, site_of(self, block)->followers);
    struct context context = context_of(sequence);
    struct c_statement *choice = c_append(self->arena, &sequence->code, C_SWITCH,
                                          express_exactly(self->plan, ir_operand(block->last, 0)));
    struct ir_block *after = context.next;
    context.breakable = choice;
    context.on_break = after;
    for (uint32_t i = 0; i < cases.count; i++) {
        const struct switch_case *label = &cases.items[i];
        bool falls = i + 1 < cases.count && cases.items[i + 1].fallen_into;
        context.next = falls ? cases.items[i + 1].target : after;
        c_statements body = label->fallen_into ? write_nested(self, label->target, context)
                                               : write_arm(self, block, label->target, context);
        if (label->is_default && body.count == 0 && !falls && !label->fallen_into &&
            i + 1 == cases.count)
            break;
        if (!falls && c_completes(body)) {
            choice->broken = true;
            c_append(self->arena, &body, C_BREAK, NULL);
        }
        struct c_statement *arm = c_append(self->arena, &choice->body, C_CASE, NULL);
        arm->keys = label->keys;
        arm->is_default = label->is_default;
        arm->body = body;
    }
}

/* ---- Blocks and loops ---- */

/* Too deep to nest: the successors wait their turn like joins. */
static void flatten(struct structurer *self, struct sequence *sequence, struct ir_block *block)
{
    wait_for(self, sequence, site_of(self, block)->followers);
    site_of(self, block)->followers.count = 0;
    for (uint32_t i = block->successors.count; i-- > 0;) {
        struct ir_block *target = block->successors.items[i];
        if (is_written_at(self, block, target)) {
            site_of(self, target)->at_edge = false;
            VEC_PUSH(self->arena, sequence->waiting, target);
        }
    }
}

static void write_block(struct structurer *self, struct sequence *sequence, struct ir_block *block)
{
    const struct site *site = site_of(self, block);
    VEC_EACH (statement, site->code)
        VEC_PUSH(self->arena, sequence->code, statement);
    if (sequence->context.depth >= DEEPEST_NESTING)
        flatten(self, sequence, block);
    if (block->last->op == IR_SWITCH) {
        write_switch(self, sequence, block);
        return;
    }
    wait_for(self, sequence, site->followers);
    if (block->last->op == IR_BRANCH) {
        write_branch(self, sequence, block, breaking_side(self, block, sequence->context.on_break));
    } else if (block->last->op == IR_JUMP) {
        run_on(self, sequence, block, block->successors.items[0]);
    } else if (c_completes(site->code) && context_of(sequence).next != &self->end) {
        c_append(self->arena, &sequence->code, C_RETURN, NULL);
    }
}

static void write_waiting(struct structurer *self, struct sequence *sequence);

/* Moves the counter into the loop statement, and gives what `continue` then leads to. */
static struct ir_block *take_counter(struct structurer *self, struct sequence *sequence,
                                     struct ir_block *header, struct c_statement *loop)
{
    struct ir_block *latch = site_of(self, header)->latch;
    if (!latch || latch->last->op != IR_JUMP)
        return header;
    struct site *site = site_of(self, latch);
    counters_take(loop, express(self->plan, ir_operand(header->last, 0)), &sequence->code,
                  &site->code, !site->at_edge);
    if (site->code.count > 0)
        return header;
    site->unwritten = true;
    site->at_edge = false;
    return latch;
}

static bool is_conditional_break(const struct c_statement *statement)
{
    return statement->kind == C_IF && statement->otherwise.count == 0 &&
           statement->body.count == 1 && statement->body.items[0]->kind == C_BREAK;
}

/* Makes a break at the top or bottom of the body the loop's condition. */
static void take_condition(struct arena *arena, struct c_statement *loop, bool continued)
{
    c_statements *body = &loop->body;
    if (body->count > 0 && is_conditional_break(body->items[0])) {
        loop->value = c_negate(arena, body->items[0]->value);
        *body = (c_statements){body->items + 1, body->count - 1, body->capacity - 1};
    } else if (body->count > 0 && !continued && is_conditional_break(VEC_LAST(*body))) {
        loop->kind = C_DO;
        loop->value = c_negate(arena, VEC_POP(*body)->value);
    }
}

static void write_loop(struct structurer *self, struct sequence *sequence, struct ir_block *header)
{
    const struct site *site = site_of(self, header);
    struct c_statement *loop = ARENA_NEW(self->arena, struct c_statement);
    struct open_loop *open = ARENA_NEW(self->arena, struct open_loop);
    struct ir_block *exit = destination(self, site->exit);
    loop->kind = C_LOOP;
    loop->unrolled = self->plan->interface->program->has_lone_threads &&
                     is_worth_unrolling(self->plan->function, header);
    open->end.hint = "next";

    bool tests_first = site->code.count == 0 && breaking_side(self, header, exit) >= 0;
    struct ir_block *again = tests_first ? take_counter(self, sequence, header, loop) : header;
    struct sequence body = {.context = {again, exit, again, loop, sequence->context.depth + 1}};
    self->loops[again->id] = open;
    write_block(self, &body, header);
    write_waiting(self, &body);
    self->loops[again->id] = NULL;
    if (open->end.used)
        c_append(self->arena, &body.code, C_LABEL, NULL)->label = &open->end;
    loop->body = body.code;
    take_condition(self->arena, loop, open->continued);

    VEC_PUSH(self->arena, sequence->code, loop);
    struct context context = context_of(sequence);
    if (loop->broken)
        jump(self, &sequence->code, exit, &context);
}

static const char *purpose_of(const struct structurer *self, const struct ir_block *block)
{
    const struct ir_block *loop = block->dominator ? block->dominator->loop : NULL;
    if (site_of(self, block)->exceptional)
        return "failed";
    if (loop && !ir_in_loop(block, loop))
        return block->loop && site_of(self, block->loop)->latch == block ? "next" : "done";
    return "skip";
}

static void write_label(struct structurer *self, struct sequence *sequence,
                        const struct ir_block *block, bool as_loop)
{
    struct c_label *label = &self->labels[block->id];
    VEC_EACH (from, block->predecessors)
        label->reentered |= from->id >= block->id && !(as_loop && ir_dominates(block, from));
    label->hint = label->reentered ? "again" : purpose_of(self, block);
    if (label->used || label->reentered)
        c_append(self->arena, &sequence->code, C_LABEL, NULL)->label = label;
}

static void write_waiting(struct structurer *self, struct sequence *sequence)
{
    while (sequence->waiting.count > 0) {
        struct ir_block *block = VEC_POP(sequence->waiting);
        bool as_loop = block->loop == block && sequence->context.depth < DEEPEST_NESTING;
        write_label(self, sequence, block, as_loop);
        wait_for(self, sequence, site_of(self, block)->after_loop);
        if (as_loop)
            write_loop(self, sequence, block);
        else
            write_block(self, sequence, block);
    }
}

static c_statements write_nested(struct structurer *self, struct ir_block *first,
                                 struct context context)
{
    struct sequence sequence = {.context = context};
    sequence.context.depth++;
    VEC_PUSH(self->arena, sequence.waiting, first);
    write_waiting(self, &sequence);
    return sequence.code;
}

c_statements structure_function(struct plan *plan)
{
    const ir_blocks blocks = plan->function->blocks;
    struct structurer self = {
        .plan = plan,
        .arena = plan->arena,
        .sites = layout_blocks(plan),
        .labels = ARENA_ARRAY(plan->arena, struct c_label, blocks.count),
        .loops = ARENA_ARRAY(plan->arena, struct open_loop *, blocks.count),
    };
    bool gives_value = plan->function->results.count == 1;
    return write_nested(&self, blocks.items[0],
                        (struct context){.next = gives_value ? NULL : &self.end});
}
