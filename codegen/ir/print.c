#include "codegen/ir/print.h"

#include <inttypes.h>
#include <string.h>

static const char *const type_names[] = {"void", "bool", "int", "long", "float", "double", "ref"};
static const char *const space_names[] = {"global", "constant", "local", "private"};

static void print_constant(struct text *out, const struct ir_value *value)
{
    if (ir_element(value->type) == IR_FLOAT) {
        uint32_t bits = (uint32_t)value->bits;
        float number = 0;
        memcpy(&number, &bits, sizeof number);
        text_printf(out, "%.9gf", number);
    } else if (ir_element(value->type) == IR_DOUBLE) {
        double number = 0;
        memcpy(&number, &value->bits, sizeof number);
        text_printf(out, "%.17gd", number);
    } else {
        text_printf(out, "%" PRId64 "%s", (int64_t)value->bits, value->type == IR_LONG ? "L" : "");
    }
}

static void print_operand(struct text *out, const struct ir_value *value)
{
    if (value->op == IR_CONSTANT)
        print_constant(out, value);
    else if (value->op == IR_INPUT)
        text_printf(out, "$%s.%u", value->input->name, value->input->id);
    else if (value->name)
        text_printf(out, "%%%s.%u", value->name, value->id);
    else
        text_printf(out, "%%%u", value->id);
}

static void print_attributes(struct text *out, const struct ir_value *value)
{
    if (value->op == IR_ATOMIC)
        text_printf(out, " %s", ir_atomic_names[value->atomic]);
    if (ir_uses_memory(value))
        text_printf(out, " @%s.%u", value->memory->name, value->memory->id);
    switch (value->op) {
    case IR_CALL: text_printf(out, " %s.%u", value->callee->name, value->callee->id); break;
    case IR_BUILTIN:
    case IR_FOREIGN: text_printf(out, " %s", value->builtin->name); break;
    case IR_TALLY:
    case IR_RESERVE: text_printf(out, " $%s", value->input->name); break;
    case IR_CHECK: text_printf(out, " #%d", value->check->code); break;
    case IR_NARROW: text_printf(out, " %c", (char)value->index); break;
    case IR_GET:
    case IR_SET:
    case IR_GLOBAL_ID:
    case IR_LOCAL_ID:
    case IR_GROUP_ID:
    case IR_LOCAL_SIZE:
    case IR_BARRIER:
    case IR_RESULT:
    case IR_PENDING: text_printf(out, " #%u", value->index); break;
    default: break;
    }
    text_append(out, value->exact ? " exact" : value->caught ? " caught" : "");
}

static void print_targets(struct text *out, const struct ir_value *terminator)
{
    const ir_blocks *successors = &terminator->block->successors;
    if (terminator->op == IR_SWITCH) {
        VEC_EACH (one, *terminator->cases)
            text_printf(out, " %d:b%u", one.key, successors->items[one.successor]->id);
        text_printf(out, " default:b%u", successors->items[0]->id);
        return;
    }
    VEC_EACH (successor, *successors)
        text_printf(out, " b%u", successor->id);
}

static void print_instruction(struct text *out, const struct ir_value *value)
{
    text_append(out, "    ");
    if (value->type != IR_VOID || value->op == IR_CALL) {
        print_operand(out, value);
        text_printf(out, ": %s", type_names[ir_element(value->type)]);
        if (ir_is_vector(value->type))
            text_printf(out, "%u", ir_lane_count(value->type));
        text_append(out, " = ");
    }
    text_append(out, ir_ops[value->op].name);
    print_attributes(out, value);
    for (uint32_t i = 0; i < value->operands.count; i++) {
        text_append(out, i ? ", " : " ");
        if (value->op == IR_PHI && i < value->block->predecessors.count)
            text_printf(out, "b%u:", value->block->predecessors.items[i]->id);
        print_operand(out, value->operands.items[i]);
    }
    if (ir_has_trait(value, IR_ENDS))
        print_targets(out, value);
    if (value->fact)
        text_printf(out, "  ; fact %u", value->fact - 1);
    text_append(out, "\n");
}

void ir_print_function(struct text *out, const struct ir_function *function)
{
    text_printf(out, "function %s.%u(", function->name, function->id);
    VEC_EACH (parameter, function->parameters) {
        text_append(out, parameter->index ? ", " : "");
        print_operand(out, parameter);
        text_printf(out, ": %s", type_names[parameter->type]);
    }
    text_append(out, ")");
    VEC_EACH (type, function->results)
        text_printf(out, " %s", type_names[type]);
    text_append(out, "\n");
    VEC_EACH (block, function->blocks) {
        text_printf(out, "  b%u:\n", block->id);
        IR_EACH (value, block)
            print_instruction(out, value);
    }
}

void ir_print_program(struct text *out, const struct ir_program *program)
{
    VEC_EACH (input, program->inputs)
        text_printf(out, "input $%s.%u: %s\n", input->name, input->id, type_names[input->type]);
    VEC_EACH (memory, program->memories) {
        text_printf(out, "memory @%s.%u: %s %c", memory->name, memory->id,
                    space_names[memory->space], memory->element);
        if (memory->declared)
            text_printf(out, " x %" PRIu64, memory->extent.constant);
        for (size_t i = 0; i < COUNT_OF(memory->extent.sizes); i++) {
            if (memory->extent.sizes[i])
                text_printf(out, " x $%s", memory->extent.sizes[i]->name);
        }
        text_append(out, memory->written ? " written\n" : "\n");
    }
    VEC_EACH (function, program->functions) {
        text_append(out, "\n");
        ir_print_function(out, function);
    }
}
