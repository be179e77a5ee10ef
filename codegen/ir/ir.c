/* Making, linking and replacing the pieces of the IR. */
#include "codegen/ir/ir.h"

#include "support/text.h"

#define AS_INFO(id, name, operands, traits) {name, operands, traits},
const struct ir_op_info ir_ops[IR_OP_COUNT] = {IR_OPS(AS_INFO)};

#define AS_NAME(id, name) name,
const char *const ir_atomic_names[] = {IR_ATOMICS(AS_NAME)};

enum ir_type ir_type_of(char descriptor)
{
    switch (descriptor) {
    case 'V': return IR_VOID;
    case 'J': return IR_LONG;
    case 'F': return IR_FLOAT;
    case 'D': return IR_DOUBLE;
    case 'L':
    case '[': return IR_REFERENCE;
    default: return IR_INT;
    }
}

char ir_letter_of(enum ir_type type)
{
    return "VZIJFDL"[type];
}

uint32_t ir_instruction_count(const struct ir_function *function)
{
    uint32_t count = 0;
    IR_EACH_IN_FUNCTION (value, function)
        count++;
    return count;
}

struct ir_function *ir_new_function(struct arena *arena, const char *name)
{
    struct ir_function *function = ARENA_NEW(arena, struct ir_function);
    function->arena = arena;
    function->name = name;
    return function;
}

struct ir_block *ir_new_block(struct ir_function *function)
{
    struct ir_block *block = ARENA_NEW(function->arena, struct ir_block);
    block->id = function->blocks.count;
    VEC_PUSH(function->arena, function->blocks, block);
    return block;
}

struct ir_value *ir_new_value(struct ir_function *function, enum ir_op op, enum ir_type type)
{
    struct ir_value *value = ARENA_NEW(function->arena, struct ir_value);
    value->op = op;
    value->type = type;
    value->id = function->value_count++;
    return value;
}

struct ir_value *ir_add_parameter(struct ir_function *function, enum ir_type type, const char *name)
{
    struct ir_value *parameter = ir_new_value(function, IR_PARAMETER, type);
    parameter->index = function->parameters.count;
    parameter->name = name;
    VEC_PUSH(function->arena, function->parameters, parameter);
    return parameter;
}

static struct ir_value *leaf(struct ir_function *function, enum ir_op op, enum ir_type type,
                             uint64_t identity)
{
    const uint64_t key[] = {op, type, identity};
    void **slot = map_slot(function->arena, &function->leaves, key, sizeof key);
    if (!*slot)
        *slot = ir_new_value(function, op, type);
    return *slot;
}

struct ir_value *ir_constant(struct ir_function *function, enum ir_type type, uint64_t bits)
{
    if (ir_element(type) == IR_INT)
        bits = (uint64_t)(int64_t)(int32_t)bits;
    struct ir_value *constant = leaf(function, IR_CONSTANT, type, bits);
    constant->bits = bits;
    return constant;
}

struct ir_value *ir_input_value(struct ir_function *function, const struct ir_input *input)
{
    struct ir_value *value = leaf(function, IR_INPUT, input->type, (uintptr_t)input);
    value->input = input;
    return value;
}

bool ir_is_constant(const struct ir_value *value, int64_t number)
{
    return value->op == IR_CONSTANT && value->bits == (uint64_t)number;
}

struct ir_memory *ir_add_memory(struct ir_program *program, struct ir_memory memory)
{
    memory.id = program->memories.count;
    VEC_PUSH(program->arena, program->memories, arena_copy(program->arena, &memory, sizeof memory));
    return VEC_LAST(program->memories);
}

struct ir_memory *ir_declare_private(struct ir_program *program, const char *name, char element,
                                     struct ir_extent extent)
{
    return ir_add_memory(program, (struct ir_memory){
                                      .name = name,
                                      .element = element,
                                      .space = SPACE_PRIVATE,
                                      .written = true,
                                      .declared = true,
                                      .extent = extent,
                                  });
}

struct ir_input *ir_add_input(struct ir_program *program, struct ir_input input)
{
    input.id = program->inputs.count;
    VEC_PUSH(program->arena, program->inputs, arena_copy(program->arena, &input, sizeof input));
    return VEC_LAST(program->inputs);
}

static const struct ir_input *argument_input(struct ir_program *program, struct argument argument,
                                             const char *name)
{
    VEC_EACH (input, program->inputs) {
        if (input->argument.kind == argument.kind && input->argument.index == argument.index)
            return input;
    }
    return ir_add_input(program,
                        (struct ir_input){.name = name, .type = IR_INT, .argument = argument});
}

const struct ir_input *ir_buffer_end(struct ir_program *program, const struct ir_memory *memory)
{
    return argument_input(program, (struct argument){ARGUMENT_END, memory->argument.index},
                          text_format(program->arena, "%s_end", memory->name));
}

const struct ir_input *ir_launch_input(struct ir_program *program, struct argument argument)
{
    static const char *const names[][3] = {
        [ARGUMENT_PASS] = {"pass"},
        [ARGUMENT_GLOBAL_SIZE] = {"global_size_x", "global_size_y", "global_size_z"},
        [ARGUMENT_FIRST_GROUP] = {"first_group_x", "first_group_y", "first_group_z"},
        [ARGUMENT_RUN] = {"run_x", "run_y", "run_z"},
    };
    return argument_input(program, argument, names[argument.kind][argument.index]);
}

void ir_insert(struct ir_block *block, struct ir_value *before, struct ir_value *value)
{
    value->block = block;
    value->next = before;
    value->previous = before ? before->previous : block->last;
    *(value->previous ? &value->previous->next : &block->first) = value;
    *(before ? &before->previous : &block->last) = value;
}

void ir_remove(struct ir_value *value)
{
    struct ir_block *block = value->block;
    *(value->previous ? &value->previous->next : &block->first) = value->next;
    *(value->next ? &value->next->previous : &block->last) = value->previous;
    value->block = NULL;
}

void ir_replace(struct ir_value *value, struct ir_value *replacement)
{
    replacement = ir_resolve(replacement);
    if (value->block)
        ir_remove(value);
    if (!replacement->name && replacement->block)
        replacement->name = value->name;
    value->replacement = replacement;
}

void ir_resolve_operands(struct ir_function *function)
{
    IR_EACH_IN_FUNCTION (value, function) {
        for (uint32_t i = 0; i < value->operands.count; i++)
            value->operands.items[i] = ir_operand(value, i);
    }
}
