/* The JVM's frame. Within a block the stack holds SSA values. Locals, and the stack between blocks,
 * are variables, one for each place and type, so a slot may be reused for another type and no debug
 * table or stack map is needed. Where the verifier would call a local unusable, its variable holds
 * a marker, which valid code never uses. */
#include "codegen/lift/lifter.h"

void lifter_reject(struct lifter *lifter, const char *how)
{
    if (!lifter->malformed)
        lifter->malformed = how;
}

void lifter_push(struct lifter *lifter, struct ir_value *value)
{
    if (value)
        VEC_PUSH(lifter->arena, lifter->stack, value);
}

struct ir_value *lifter_pop(struct lifter *lifter, enum ir_type type)
{
    if (lifter->stack.count == 0)
        lifter_reject(lifter, "the operand stack underflows");
    else if (type != IR_VOID && VEC_LAST(lifter->stack)->type != type)
        lifter_reject(lifter, "an operand has the wrong type");
    else
        return VEC_POP(lifter->stack);
    return ir_zero(&lifter->out, type == IR_VOID ? IR_INT : type);
}

ir_values lifter_pop_arguments(struct lifter *lifter, const char *descriptor, bool has_receiver)
{
    struct signature signature = descriptor_signature(lifter->arena, descriptor);
    uint32_t count = signature.parameters.count + has_receiver;
    ir_values arguments = {ARENA_ARRAY(lifter->arena, struct ir_value *, count), count, count};
    while (signature.parameters.count > 0)
        arguments.items[--count] = lifter_pop(lifter, ir_type_of(VEC_POP(signature.parameters)[0]));
    if (has_receiver)
        arguments.items[0] = lifter_pop(lifter, IR_REFERENCE);
    return arguments;
}

/* Up to two words of the stack, topmost value first. A long or double is one value of two words. */
struct words {
    struct ir_value *values[2];
};

static struct words pop_words(struct lifter *lifter, int count)
{
    struct words words = {0};
    for (int i = 0; count > 0; i++) {
        words.values[i] = lifter_pop(lifter, IR_VOID);
        count -= words.values[i]->type == IR_LONG || words.values[i]->type == IR_DOUBLE ? 2 : 1;
    }
    if (count < 0)
        lifter_reject(lifter, "a long or double is split on the stack");
    return words;
}

static void push_words(struct lifter *lifter, struct words words)
{
    lifter_push(lifter, words.values[1]);
    lifter_push(lifter, words.values[0]);
}

void lifter_shuffle(struct lifter *lifter, enum opcode opcode)
{
    if (opcode == OP_POP || opcode == OP_POP2) {
        pop_words(lifter, opcode == OP_POP ? 1 : 2);
        return;
    }
    /* The six dups run through one or two words copied, under none, one or two. */
    bool swap = opcode == OP_SWAP;
    int form = (int)opcode - OP_DUP;
    struct words top = pop_words(lifter, swap ? 1 : form / 3 + 1);
    struct words below = pop_words(lifter, swap ? 1 : form % 3);
    push_words(lifter, top);
    push_words(lifter, below);
    if (!swap)
        push_words(lifter, top);
}

static uint32_t variable_for(struct lifter *lifter, bool on_stack, uint32_t place,
                             enum ir_type type)
{
    const uint32_t key[] = {on_stack, place, type};
    void **slot = map_slot(lifter->arena, &lifter->variables, key, sizeof key);
    if (!*slot) {
        uint32_t variable = ir_new_variable(lifter->out.function);
        *slot = arena_copy(lifter->arena, &variable, sizeof variable);
    }
    return *(uint32_t *)*slot;
}

const char *lifter_local_name(const struct lifter *lifter, uint32_t slot, uint32_t pc)
{
    const struct code *code = lifter->method->member->code;
    /* The library's names would only clutter the code that it is inlined into. */
    for (uint32_t i = 0; !lifter->method->in_library && i < code->local_count; i++) {
        const struct local_variable *local = &code->locals[i];
        if (local->slot == slot && local->start_pc <= pc && pc <= local->start_pc + local->length)
            return local->name;
    }
    return NULL;
}

/* Markers are the only inputs that a lifted method has. */
static void mark_unassigned(struct lifter *lifter, uint32_t slot, unsigned types)
{
    for (enum ir_type type = IR_INT; type <= IR_REFERENCE; type++) {
        if (lifter->loaded_as[slot] & types & 1U << type)
            ir_set(&lifter->out, variable_for(lifter, false, slot, type),
                   ir_input_value(lifter->out.function, &lifter->markers[type]));
    }
}

/* A subroutine's ret seems to lead to each of its callers, so there markers would mislead. */
void lifter_open_frame(struct lifter *lifter)
{
    uint32_t count = lifter->method->member->code->max_locals;
    lifter->markers = ARENA_ARRAY(lifter->arena, struct ir_input, IR_REFERENCE + 1);
    for (enum ir_type type = IR_INT; type <= IR_REFERENCE; type++)
        lifter->markers[type] = (struct ir_input){.name = "unassigned", .type = type};
    lifter->loaded_as = ARENA_ARRAY(lifter->arena, uint8_t, count);
    for (uint32_t i = 0; i < lifter->code.count && !lifter->has_subroutines; i++) {
        const struct instruction *load = &lifter->code.instructions[i];
        if (load->opcode >= OP_ILOAD && load->opcode <= OP_ALOAD)
            lifter->loaded_as[load->slot] |= 1U << (IR_INT + load->opcode - OP_ILOAD);
        else if (load->opcode == OP_IINC)
            lifter->loaded_as[load->slot] |= 1U << IR_INT;
    }
    for (uint32_t slot = 0; slot < count; slot++)
        mark_unassigned(lifter, slot, ~0U);
}

void lifter_check_locals(struct lifter *lifter)
{
    IR_EACH_IN_FUNCTION (user, lifter->out.function) {
        VEC_EACH (operand, user->operands) {
            if (operand->op == IR_INPUT)
                lifter_reject(lifter, "a local variable is read where it may not hold its type");
        }
    }
}

struct ir_value *lifter_load(struct lifter *lifter, uint32_t slot, enum ir_type type)
{
    if (slot == 0 && type == IR_REFERENCE && lifter->receiver)
        return lifter->receiver;
    return ir_get(&lifter->out, variable_for(lifter, false, slot, type), type);
}

void lifter_store(struct lifter *lifter, uint32_t slot, struct ir_value *value)
{
    const unsigned pairs = 1U << IR_LONG | 1U << IR_DOUBLE;
    mark_unassigned(lifter, slot, ~(1U << value->type));
    if (slot > 0)
        mark_unassigned(lifter, slot - 1, pairs);
    if (pairs & 1U << value->type)
        mark_unassigned(lifter, slot + 1, ~0U);
    struct ir_value *set =
        ir_set(&lifter->out, variable_for(lifter, false, slot, value->type), value);
    /* A local's scope opens just after the store that first assigns it. */
    if (value->op == IR_PARAMETER)
        set->name = value->name;
    else if (lifter->at + 1 < lifter->code.count)
        set->name = lifter_local_name(lifter, slot, lifter->code.instructions[lifter->at + 1].pc);
}

struct ir_block *lifter_leave_for(struct lifter *lifter, uint32_t target)
{
    struct leader *leader = lifter->leaders[target];
    if (!leader->block) {
        leader->block = ir_new_block(lifter->out.function);
        VEC_EACH (value, lifter->stack)
            VEC_PUSH(lifter->arena, leader->stack, value->type);
        VEC_PUSH(lifter->arena, lifter->waiting, target);
    }
    bool agree = leader->stack.count == lifter->stack.count;
    for (uint32_t i = 0; agree && i < lifter->stack.count; i++) {
        struct ir_value *value = lifter->stack.items[i];
        agree = leader->stack.items[i] == value->type;
        ir_set(&lifter->out, variable_for(lifter, true, i, value->type), value);
    }
    if (!agree)
        lifter_reject(lifter, "two paths meet with different operand stacks");
    return leader->block;
}

void lifter_enter(struct lifter *lifter, uint32_t leader)
{
    lifter->out.block = lifter->leaders[leader]->block;
    lifter->stack.count = 0;
    VEC_EACH (type, lifter->leaders[leader]->stack) {
        uint32_t variable = variable_for(lifter, true, lifter->stack.count, type);
        lifter_push(lifter, ir_get(&lifter->out, variable, type));
    }
}
