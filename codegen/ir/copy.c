#include "codegen/ir/copy.h"

#include "codegen/ir/build.h"
#include "codegen/ir/variables.h"

struct ir_value *ir_copy_instruction(struct ir_function *to, const struct ir_value *original)
{
    struct ir_value *copy = ir_new_value(to, original->op, original->type);
    uint32_t id = copy->id;
    *copy = *original;
    copy->id = id;
    copy->operands = (ir_values){0};
    copy->block = NULL;
    return copy;
}

/* `program` is NULL unless inputs, memories and callees are to be those of a copied program. */
struct copier {
    struct ir_function *to;
    const struct ir_program *program;
    struct ir_value **values;
};

static struct ir_value *copy_of(const struct copier *copier, const struct ir_value *value)
{
    if (value->op == IR_CONSTANT)
        return ir_constant(copier->to, value->type, value->bits);
    if (value->op != IR_INPUT)
        return copier->values[value->id];
    const struct ir_program *program = copier->program;
    return ir_input_value(copier->to,
                          program ? program->inputs.items[value->input->id] : value->input);
}

static void move_to_program(const struct ir_program *program, struct ir_value *value)
{
    if (value->op == IR_CALL)
        value->callee = program->functions.items[value->callee->id];
    else if (ir_uses_memory(value))
        value->memory = program->memories.items[value->memory->id];
}

static struct ir_block *copy_body(struct ir_function *to, const struct ir_function *original,
                                  ir_values arguments, const struct ir_program *program)
{
    struct copier copier = {to, program,
                            ARENA_ARRAY(to->arena, struct ir_value *, original->value_count)};
    VEC_EACH (parameter, original->parameters)
        copier.values[parameter->id] = arguments.items[parameter->index];
    uint32_t first = to->blocks.count;
    VEC_EACH (block, original->blocks) {
        struct ir_block *copy = ir_new_block(to);
        IR_EACH (value, block) {
            copier.values[value->id] = ir_copy_instruction(to, value);
            ir_insert(copy, NULL, copier.values[value->id]);
            if (program)
                move_to_program(program, copy->last);
        }
    }
    struct ir_block **blocks = to->blocks.items + first;
    VEC_EACH (block, original->blocks) {
        VEC_EACH (predecessor, block->predecessors)
            VEC_PUSH(to->arena, blocks[block->id]->predecessors, blocks[predecessor->id]);
        VEC_EACH (successor, block->successors)
            VEC_PUSH(to->arena, blocks[block->id]->successors, blocks[successor->id]);
        IR_EACH (value, block) {
            VEC_EACH (operand, value->operands)
                VEC_PUSH(to->arena, copier.values[value->id]->operands, copy_of(&copier, operand));
        }
    }
    return blocks[0];
}

struct ir_block *ir_copy_body(struct ir_function *to, const struct ir_function *original,
                              ir_values arguments)
{
    return copy_body(to, original, arguments, NULL);
}

void ir_return_to(struct ir_function *function, struct ir_value *terminator, uint32_t first,
                  struct ir_block *target)
{
    struct ir_builder builder = {.function = function, .block = terminator->block};
    ir_remove(terminator);
    for (uint32_t i = 0; i < terminator->operands.count; i++)
        ir_set(&builder, first + i, terminator->operands.items[i]);
    ir_jump(&builder, target);
}

void ir_results_from_variables(struct ir_function *function, struct ir_block *block, uint32_t first)
{
    struct ir_value *value = block->first;
    for (; value->op == IR_RESULT; value = value->next) {
        value->op = IR_GET;
        value->index += first;
        value->operands.count = 0;
    }
    if (value->op == IR_THREW)
        ir_replace(value, ir_constant(function, IR_BOOL, false));
}

void ir_unify_returns(struct ir_function *function)
{
    struct ir_builder exit = ir_build_block(function);
    uint32_t first = function->variable_count;
    function->variable_count += function->results.count;
    VEC_EACH (block, function->blocks) {
        if (block->last && block->last->op == IR_RETURN)
            ir_return_to(function, block->last, first, exit.block);
    }
    ir_values results = {0};
    for (uint32_t i = 0; i < function->results.count; i++)
        VEC_PUSH(function->arena, results, ir_get(&exit, first + i, function->results.items[i]));
    ir_emit(&exit, IR_RETURN, IR_VOID, NULL, NULL)->operands = results;
    if (results.count > 0)
        ir_promote_variables(function);
    ir_analyse_flow(function);
}

struct ir_function *ir_copy_function(const struct ir_program *program,
                                     const struct ir_function *original)
{
    struct ir_function *copy = ir_new_function(program->arena, original->name);
    copy->id = original->id;
    copy->owner = original->owner;
    copy->position = original->position;
    VEC_EACH (parameter, original->parameters)
        ir_add_parameter(copy, parameter->type, parameter->name);
    VEC_EACH (type, original->results)
        VEC_PUSH(program->arena, copy->results, type);
    copy_body(copy, original, copy->parameters, program);
    ir_analyse_flow(copy);
    return copy;
}

struct ir_program *ir_copy_program(struct arena *arena, const struct ir_program *original)
{
    struct ir_program *program = ARENA_NEW(arena, struct ir_program);
    program->arena = arena;
    program->exit_count = original->exit_count;
    program->items_wait = original->items_wait;
    program->is_repeatable = original->is_repeatable;
    program->fast_math = original->fast_math;
    VEC_EACH (input, original->inputs)
        ir_add_input(program, *input);
    VEC_EACH (memory, original->memories) {
        struct ir_extent *extent = &ir_add_memory(program, *memory)->extent;
        for (size_t i = 0; i < COUNT_OF(extent->sizes); i++) {
            if (extent->sizes[i])
                extent->sizes[i] = program->inputs.items[extent->sizes[i]->id];
        }
    }
    VEC_EACH (function, original->functions)
        VEC_PUSH(arena, program->functions, ir_copy_function(program, function));
    program->root = program->functions.items[original->root->id];
    return program;
}
