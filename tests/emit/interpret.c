#include "tests/emit/interpret.h"

#include <stdlib.h>

#include "codegen/ir/flow.h"
#include "tests/harness/harness.h"

enum { MOST_OPERANDS = 8 };

struct frame {
    const int32_t *arguments;
    int32_t *values;
    int32_t call_results[MOST_OPERANDS];
};

static int32_t read_operand(const struct frame *frame, const struct ir_value *user, uint32_t index)
{
    const struct ir_value *value = ir_operand(user, index);
    if (value->op == IR_CONSTANT)
        return (int32_t)value->bits;
    return value->op == IR_PARAMETER ? frame->arguments[value->index] : frame->values[value->id];
}

/* The operands are widened so that nothing overflows. */
static int64_t compute(const struct ir_value *value, int64_t a, int64_t b, int64_t c)
{
    switch (value->op) {
    case IR_ADD: return a + b;
    case IR_SUB: return a - b;
    case IR_MUL: return a * b;
    case IR_DIV: return lldiv(a, b).quot;
    case IR_REM: return lldiv(a, b).rem;
    case IR_NEG: return -a;
    case IR_AND: return a & b;
    case IR_OR: return a | b;
    case IR_XOR: return a ^ b;
    case IR_SHL: return (uint32_t)a << (b & 31);
    case IR_SHR: return a >> (b & 31);
    case IR_USHR: return (uint32_t)a >> (b & 31);
    case IR_MIN: return a < b ? a : b;
    case IR_MAX: return a > b ? a : b;
    case IR_NOT: return !a;
    case IR_EQ: return a == b;
    case IR_NE: return a != b;
    case IR_LT: return a < b;
    case IR_LE: return a <= b;
    case IR_GT: return a > b;
    case IR_GE: return a >= b;
    case IR_BELOW: return (uint32_t)a < (uint32_t)b;
    case IR_SELECT: return a ? b : c;
    case IR_NARROW:
        return value->index == 'B' ? (int8_t)a : value->index == 'C' ? (uint16_t)a : (int16_t)a;
    default: ck_assert_int_eq(value->op, IR_CONVERT); return a;
    }
}

static const struct ir_block *successor(const struct ir_value *end, int32_t selector)
{
    uint32_t index = end->op == IR_BRANCH && !selector;
    for (uint32_t i = 0; end->op == IR_SWITCH && i < end->cases->count; i++) {
        if (end->cases->items[i].key == selector)
            index = end->cases->items[i].successor;
    }
    return end->block->successors.items[index];
}

static void take_edge(const struct ir_function *function, struct frame *frame,
                      const struct ir_block *from, const struct ir_block *to)
{
    int32_t *incoming = frame->values + function->value_count;
    IR_EACH_PHI (phi, to)
        incoming[phi->id] = read_operand(frame, phi, ir_edge_index(from, to));
    IR_EACH_PHI (phi, to)
        frame->values[phi->id] = incoming[phi->id];
}

static bool run(struct machine *machine, const struct ir_function *function, struct frame *frame,
                int32_t *results)
{
    for (const struct ir_value *value = function->blocks.items[0]->first;
         machine->steps_left-- > 0;) {
        int32_t in[MOST_OPERANDS] = {0};
        int32_t *out = &frame->values[value->id];
        for (uint32_t i = 0; value->op != IR_PHI && i < value->operands.count; i++)
            in[i] = read_operand(frame, value, i);
        switch (value->op) {
        case IR_PHI: break;
        case IR_LOAD: *out = machine->memory[in[0]]; break;
        case IR_STORE: machine->memory[in[0]] = in[1]; break;
        case IR_ATOMIC:
            *out = machine->memory[in[0]];
            machine->memory[in[0]] ^= in[1];
            break;
        case IR_CALL: interpret(machine, value->callee, in, frame->call_results); break;
        case IR_RESULT: *out = frame->call_results[value->index]; break;
        case IR_RETURN: memcpy(results, in, value->operands.count * sizeof *in); return true;
        case IR_JUMP:
        case IR_BRANCH:
        case IR_SWITCH: {
            const struct ir_block *next = successor(value, in[0]);
            take_edge(function, frame, value->block, next);
            value = next->first;
            continue;
        }
        default: *out = (int32_t)compute(value, in[0], in[1], in[2]);
        }
        value = value->next;
    }
    return false;
}

bool interpret(struct machine *machine, const struct ir_function *function,
               const int32_t *arguments, int32_t *results)
{
    struct frame frame = {arguments, calloc(function->value_count, 2 * sizeof(int32_t)), {0}};
    bool finished = run(machine, function, &frame, results);
    free(frame.values);
    return finished;
}
