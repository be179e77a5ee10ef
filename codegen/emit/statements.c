#include "codegen/emit/statements.h"

#include <stdlib.h>

#include "codegen/emit/expressions.h"
#include "codegen/ir/flow.h"

/* ---- The copies on an edge, which happen at once ---- */

struct c_copy {
    struct c_variable *target;
    struct c_expression *value;
    uint32_t order;   /* as Java computed the values */
    uint32_t readers; /* other copies that still need the target's old value */
    bool done;
};

static int by_order(const void *left, const void *right)
{
    uint32_t first = ((const struct c_copy *)left)->order;
    uint32_t second = ((const struct c_copy *)right)->order;
    return (first > second) - (first < second);
}

static void count_reads(const struct c_copy *copy, const struct c_expression *part, int change)
{
    if (part->variable && part->variable->overwritten_by && part->variable != copy->target)
        part->variable->overwritten_by->readers += (uint32_t)change;
    VEC_EACH (operand, part->operands)
        count_reads(copy, operand, change);
}

/* Breaks a cycle: the copy's value is computed now, into a variable that no copy writes. */
static void set_aside(struct plan *plan, c_statements *code, struct c_copy *copy)
{
    const char *hint = copy->target->hint;
    struct c_variable *saved = plan_new_variable(
        plan, copy->target->type, hint ? text_format(plan->arena, "next_%s", hint) : NULL);
    c_assign(plan->arena, code, c_read(plan->arena, saved), copy->value);
    count_reads(copy, copy->value, -1);
    copy->value = c_read(plan->arena, saved);
}

static void sequence_copies(struct plan *plan, c_statements *code, struct c_copy *copies,
                            uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        copies[i].target->overwritten_by = &copies[i];
    for (uint32_t i = 0; i < count; i++)
        count_reads(&copies[i], copies[i].value, 1);
    for (uint32_t first = 0, unsaved = 0; first < count;) {
        uint32_t ready = first;
        while (ready < count && (copies[ready].done || copies[ready].readers > 0))
            ready++;
        if (ready == count) {
            while (copies[unsaved].done)
                unsaved++;
            set_aside(plan, code, &copies[unsaved++]);
            continue;
        }
        struct c_copy *copy = &copies[ready];
        c_assign(plan->arena, code, c_read(plan->arena, copy->target), copy->value);
        count_reads(copy, copy->value, -1);
        copy->target->overwritten_by = NULL;
        copy->done = true;
        while (first < count && copies[first].done)
            first++;
    }
}

static void add_copies(struct plan *plan, c_statements *code, const struct ir_block *block)
{
    const struct ir_block *join = block->successors.items[0];
    if (join->first->op != IR_PHI)
        return;
    VEC(struct c_copy) copies = {0};
    uint32_t edge = ir_edge_index(block, join);
    IR_EACH_PHI (phi, join) {
        const struct ir_value *operand = ir_operand(phi, edge);
        struct c_variable *target = plan_of(plan, phi)->variable;
        uint32_t order = plan_of(plan, operand)->nested ? operand->id : phi->id;
        if (plan_of(plan, operand)->variable != target) {
            VEC_PUSH(plan->arena, copies,
                     (struct c_copy){.target = target, .value = express(plan, operand), order});
        }
    }
    if (copies.count > 1)
        qsort(copies.items, copies.count, sizeof *copies.items, by_order);
    sequence_copies(plan, code, copies.items, copies.count);
}

/* ---- Instructions ---- */

/* The store truncates, so a cast to the element's type is left out. */
static struct c_expression *stored_value(struct plan *plan, const struct ir_value *store)
{
    const struct ir_value *value = ir_operand(store, 1);
    char element = store->memory->element;
    if (value->op == IR_NARROW && plan_of(plan, value)->nested && (char)value->index == element)
        value = ir_operand(value, 0);
    if (value->op == IR_CONSTANT && parameter_type_size(element) < sizeof(int32_t)) {
        int32_t truncated = element == 'C'   ? (uint16_t)value->bits
                            : element == 'S' ? (int16_t)value->bits
                                             : (int8_t)value->bits;
        value = ir_constant(plan->function, IR_INT, (uint64_t)truncated);
    }
    return express(plan, value);
}

static struct c_expression *barrier(struct plan *plan, const struct ir_value *value)
{
    static const char *const calls[] = {
        [0] = "barrier(CLK_LOCAL_MEM_FENCE)",
        [IR_FENCE_LOCAL] = "barrier(CLK_LOCAL_MEM_FENCE)",
        [IR_FENCE_GLOBAL] = "barrier(CLK_GLOBAL_MEM_FENCE)",
        [IR_FENCE_LOCAL | IR_FENCE_GLOBAL] = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)",
    };
    return c_atom(plan->arena, C_OTHER, calls[value->index]);
}

static struct c_expression *report(struct plan *plan, const struct ir_value *value)
{
    struct arena *arena = plan->arena;
    enum { FAULT_OPERANDS = 7 };
    struct c_expression *call = express_call(
        plan, IR_VOID, value->operands.count > FAULT_OPERANDS ? "report_exit" : "report_fault");
    const char *record = plan->interface->memories[value->memory->id].name;
    VEC_PUSH(arena, call->operands, c_atom(arena, C_OTHER, record));
    VEC_EACH (operand, value->operands)
        VEC_PUSH(arena, call->operands, express(plan, operand));
    return call;
}

/* A raise that unwinds at once is one statement. set_pending() gives a 0 to return. */
static void add_raise(struct plan *plan, c_statements *code, const struct ir_value *raise)
{
    struct arena *arena = plan->arena;
    if (ir_is_constant(ir_operand(raise, 0), 0) && !ir_operand(raise, 1)->block &&
        !ir_operand(raise, 2)->block) {
        c_assign(arena, code, c_atom(arena, C_INT, "pending->code"), c_atom(arena, C_INT, "0"));
        return;
    }
    enum c_statement_kind kind = C_EVALUATE;
    if (raise->next->op == IR_UNWIND)
        kind = plan->function->results.count == 1 ? C_RETURN : C_THROW;
    struct c_expression *call =
        express_call(plan, IR_INT, kind == C_THROW ? "THROW" : "set_pending");
    if (kind != C_THROW)
        VEC_PUSH(arena, call->operands, c_atom(arena, C_OTHER, "pending"));
    VEC_EACH (operand, raise->operands)
        VEC_PUSH(arena, call->operands, express_exactly(plan, operand));
    c_append(arena, code, kind, call)->cited = raise->position;
}

static void add_return(struct plan *plan, c_statements *code, const struct ir_value *end)
{
    if (end->operands.count == 1) {
        c_append(plan->arena, code, C_RETURN, express(plan, ir_operand(end, 0)));
        return;
    }
    for (uint32_t i = 0; i < end->operands.count; i++)
        c_assign(plan->arena, code, plan->results.items[i], express(plan, ir_operand(end, i)));
}

static void add_instruction(struct plan *plan, c_statements *code, const struct ir_value *value)
{
    struct arena *arena = plan->arena;
    struct c_variable *variable = plan_of(plan, value)->variable;
    switch (value->op) {
    case IR_PHI:
    case IR_RESULT:
    case IR_BRANCH:
    case IR_SWITCH: break;
    case IR_JUMP: add_copies(plan, code, value->block); break;
    case IR_RETURN: add_return(plan, code, value); break;
    case IR_UNWIND:
    case IR_UNREACHABLE:
        if (c_completes(*code)) {
            bool gives = plan->function->results.count == 1;
            c_append(arena, code, C_RETURN, gives ? c_atom(arena, C_INT, "0") : NULL);
        }
        break;
    case IR_STORE:
        c_assign(arena, code, express_element(plan, value), stored_value(plan, value));
        break;
    case IR_BARRIER: c_append(arena, code, C_EVALUATE, barrier(plan, value)); break;
    case IR_FENCE: c_append(arena, code, C_EVALUATE, express_call(plan, IR_VOID, "fence")); break;
    case IR_REPORT: c_append(arena, code, C_EVALUATE, report(plan, value)); break;
    case IR_RAISE: add_raise(plan, code, value); break;
    default:
        if (variable)
            c_assign(arena, code, c_read(arena, variable), express_operation(plan, value));
        else
            c_append(arena, code, C_EVALUATE, express_operation(plan, value));
    }
}

c_statements statements_of(struct plan *plan, const struct ir_block *block)
{
    c_statements code = {0};
    IR_EACH (value, block) {
        if (!plan_of(plan, value)->nested)
            add_instruction(plan, &code, value);
    }
    return code;
}

bool statements_raise(const struct ir_block *block)
{
    const struct ir_value *last = block->last->previous;
    return block->last->op == IR_UNWIND ||
           (last && last->op == IR_RAISE && !ir_is_constant(ir_operand(last, 0), 0));
}
