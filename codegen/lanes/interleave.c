#include "codegen/lanes/interleave.h"

#include "codegen/ir/build.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/simplify.h"

static bool is_private_access(const struct ir_value *value)
{
    return ir_uses_memory(value) && value->memory->space == SPACE_PRIVATE;
}

static void promote_exception(struct ir_function *function)
{
    uint32_t first = function->variable_count;
    function->variable_count += 3;
    IR_EACH_IN_FUNCTION (value, function) {
        struct ir_builder builder = ir_build_before(function, value);
        if (value->op == IR_PENDING) {
            ir_replace(value, ir_get(&builder, first + value->index, value->type));
        } else if (value->op == IR_RAISE) {
            static const char *const names[] = {"fault_code", "fault_first", "fault_second"};
            for (uint32_t part = 0; part < 3; part++) {
                struct ir_value *operand =
                    ir_convert(&builder, part == 0 ? IR_INT : IR_LONG, ir_operand(value, part));
                ir_set(&builder, first + part, operand)->name = names[part];
            }
            ir_remove(value);
        }
    }
}

/* `variables` leads from a memory and an index to the number of a variable. */
static void promote_access(struct ir_function *function, struct map *variables,
                           struct ir_value *access)
{
    const struct ir_memory *memory = access->memory;
    const uint64_t key[] = {memory->id, ir_operand(access, 0)->bits};
    void **slot = map_slot(function->arena, variables, key, sizeof key);
    if (!*slot)
        *slot =
            arena_copy(function->arena, &(uint32_t){ir_new_variable(function)}, sizeof(uint32_t));
    uint32_t variable = *(uint32_t *)*slot;

    struct ir_builder builder = ir_build_before(function, access);
    if (access->op == IR_LOAD) {
        ir_replace(access, ir_get(&builder, variable, access->type));
        return;
    }
    struct ir_value *stored = ir_as_stored(&builder, memory->element, ir_operand(access, 1));
    ir_set(&builder, variable, stored)->name = memory->name;
    ir_remove(access);
}

/* Gives whether there were any. */
static bool promote_memories(const struct ir_program *program, struct ir_function *function)
{
    bool *stays = ARENA_ARRAY(function->arena, bool, program->memories.count);
    IR_EACH_IN_FUNCTION (value, function) {
        if (is_private_access(value))
            stays[value->memory->id] |= ir_operand(value, 0)->op != IR_CONSTANT;
    }
    struct map variables = {0};
    bool found = false;
    IR_EACH_IN_FUNCTION (value, function) {
        if (is_private_access(value) && !stays[value->memory->id]) {
            promote_access(function, &variables, value);
            found = true;
        }
    }
    return found;
}

void promote_private_state(const struct ir_program *program, struct ir_function *function)
{
    promote_exception(function);
    do { /* what one memory held may be a constant index into another */
        ir_promote_variables(function);
        simplify_function(function);
    } while (promote_memories(program, function));
}

void interleave_private_memory(struct ir_program *program, struct ir_function *function,
                               uint32_t lanes)
{
    VEC_EACH (memory, program->memories) {
        if (memory->space == SPACE_PRIVATE)
            memory->extent.constant =
                (memory->extent.constant ? memory->extent.constant : 1) * lanes;
    }
    IR_EACH_IN_FUNCTION (value, function) {
        if (!is_private_access(value))
            continue;
        struct ir_builder builder = ir_build_before(function, value);
        struct ir_value *row =
            ir_exact(&builder, IR_MUL, ir_operand(value, 0), ir_int(&builder, lanes));
        value->operands.items[0] =
            ir_exact(&builder, IR_ADD, row, ir_emit(&builder, IR_LANE, IR_INT, NULL, NULL));
    }
}
