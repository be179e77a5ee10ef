/* SSA construction after Cytron et al.: phis go on the iterated dominance frontier of a variable's
 * assignments, and a walk of the dominator tree connects each use to its definition. */
#include "codegen/ir/variables.h"

#include "codegen/ir/build.h"

struct definition {
    struct ir_value *value;
    const struct ir_block *block;
};

struct variable {
    enum ir_type type;
    const char *name;
    ir_blocks assigned_in;
    bool crosses_blocks;
    VEC(struct definition) definitions; /* on the way down the dominator tree */
};

struct promotion {
    struct ir_function *function;
    struct variable *variables;
    uint32_t first_new_phi; /* a value id */
};

static void survey_variables(const struct promotion *promotion)
{
    IR_EACH_IN_FUNCTION (value, promotion->function) {
        if (value->op != IR_GET && value->op != IR_SET)
            continue;
        struct variable *variable = &promotion->variables[value->index];
        bool assigned_here =
            variable->assigned_in.count > 0 && VEC_LAST(variable->assigned_in) == value->block;
        if (value->op == IR_GET) {
            variable->type = value->type;
            variable->crosses_blocks |= !assigned_here;
        } else if (!assigned_here) {
            VEC_PUSH(promotion->function->arena, variable->assigned_in, value->block);
        }
    }
}

static ir_blocks *find_frontiers(const struct ir_function *function)
{
    ir_blocks *frontiers = ARENA_ARRAY(function->arena, ir_blocks, function->blocks.count);
    VEC_EACH (block, function->blocks) {
        VEC_EACH (runner, block->predecessors) {
            for (; runner != block->dominator; runner = runner->dominator) {
                ir_blocks *frontier = &frontiers[runner->id];
                if (frontier->count > 0 && VEC_LAST(*frontier) == block)
                    break;
                VEC_PUSH(function->arena, *frontier, block);
            }
        }
    }
    return frontiers;
}

static void place_phis(const struct promotion *promotion)
{
    struct ir_function *function = promotion->function;
    const ir_blocks *frontiers = find_frontiers(function);
    uint32_t *last_placed = ARENA_ARRAY(function->arena, uint32_t, function->blocks.count);
    for (uint32_t number = function->variable_count; number > 0; number--) {
        struct variable *variable = &promotion->variables[number - 1];
        if (!variable->crosses_blocks)
            continue;
        VEC_EACH (block, variable->assigned_in) {
            VEC_EACH (join, frontiers[block->id]) {
                if (last_placed[join->id] == number)
                    continue;
                last_placed[join->id] = number;
                struct ir_value *phi = ir_new_value(function, IR_PHI, variable->type);
                uint32_t count = join->predecessors.count;
                phi->index = number - 1;
                phi->operands = (ir_values){ARENA_ARRAY(function->arena, struct ir_value *, count),
                                            count, count};
                ir_insert(join, join->first, phi);
                VEC_PUSH(function->arena, variable->assigned_in, join);
            }
        }
    }
}

static struct ir_value *current_value(const struct promotion *promotion, uint32_t index,
                                      const struct ir_block *block)
{
    struct variable *variable = &promotion->variables[index];
    while (variable->definitions.count > 0) {
        if (ir_dominates(VEC_LAST(variable->definitions).block, block))
            return VEC_LAST(variable->definitions).value;
        variable->definitions.count--;
    }
    return ir_constant(promotion->function, variable->type, 0);
}

static void define(const struct promotion *promotion, const struct ir_value *at,
                   struct ir_value *value)
{
    struct variable *variable = &promotion->variables[at->index];
    if (at->name)
        variable->name = at->name;
    if (!value->name && value->block)
        value->name = at->name;
    VEC_PUSH(promotion->function->arena, variable->definitions,
             (struct definition){value, at->block});
}

static void rename_block(const struct promotion *promotion, struct ir_block *block)
{
    IR_EACH (value, block) {
        if (value->op == IR_PHI && value->id >= promotion->first_new_phi) {
            define(promotion, value, value);
        } else if (value->op == IR_GET) {
            ir_replace(value, current_value(promotion, value->index, block));
        } else if (value->op == IR_SET) {
            define(promotion, value, ir_operand(value, 0));
            ir_remove(value);
        }
    }
    VEC_EACH (successor, block->successors) {
        if (successor->first->op != IR_PHI)
            continue;
        uint32_t edge = ir_edge_index(block, successor);
        IR_EACH_PHI (phi, successor) {
            if (phi->id < promotion->first_new_phi)
                continue;
            phi->operands.items[edge] = current_value(promotion, phi->index, block);
            if (!phi->name)
                phi->name = promotion->variables[phi->index].name;
        }
    }
}

void ir_promote_variables(struct ir_function *function)
{
    ir_analyse_flow(function);
    if (function->variable_count == 0)
        return;
    struct promotion promotion = {
        .function = function,
        .variables = ARENA_ARRAY(function->arena, struct variable, function->variable_count),
        .first_new_phi = function->value_count,
    };
    survey_variables(&promotion);
    place_phis(&promotion);
    ir_blocks order = ir_dominator_order(function);
    VEC_EACH (block, order)
        rename_block(&promotion, block);
    function->variable_count = 0;
    ir_resolve_operands(function);
}

static void demote_phis(struct ir_function *function, struct ir_block *block)
{
    IR_EACH_PHI (phi, block) {
        uint32_t variable = ir_new_variable(function);
        for (uint32_t i = 0; i < phi->operands.count; i++) {
            struct ir_builder builder =
                ir_build_before(function, block->predecessors.items[i]->last);
            ir_set(&builder, variable, ir_operand(phi, i))->name = phi->name;
        }
        phi->op = IR_GET;
        phi->index = variable;
        phi->operands.count = 0;
    }
}

void ir_demote_phis(struct ir_function *function)
{
    VEC_EACH (block, function->blocks)
        demote_phis(function, block);
}

void ir_route_through_variables(struct ir_function *function, const uint32_t *numbers)
{
    uint32_t marked_count = function->value_count;
    ir_values marked = {0};
    VEC_EACH (parameter, function->parameters) {
        if (numbers[parameter->id])
            VEC_PUSH(function->arena, marked, parameter);
    }
    IR_EACH_IN_FUNCTION (user, function) {
        if (user->id < marked_count && numbers[user->id])
            VEC_PUSH(function->arena, marked, user);
        for (uint32_t i = 0; i < user->operands.count; i++) {
            const struct ir_value *operand = ir_operand(user, i);
            if (operand->id >= marked_count || !numbers[operand->id])
                continue;
            struct ir_builder builder = ir_build_before(
                function, user->op == IR_PHI ? user->block->predecessors.items[i]->last : user);
            user->operands.items[i] = ir_get(&builder, numbers[operand->id] - 1, operand->type);
        }
    }
    VEC_EACH (value, marked) {
        struct ir_builder builder = ir_build_after(function, value);
        ir_set(&builder, numbers[value->id] - 1, value)->name = value->name;
    }
}

void ir_demote_values(struct ir_function *function)
{
    ir_demote_phis(function);
    uint32_t *numbers = ARENA_ARRAY(function->arena, uint32_t, function->value_count);
    IR_EACH_IN_FUNCTION (user, function) {
        VEC_EACH (operand, user->operands) {
            if (operand->block && operand->block != user->block && !numbers[operand->id])
                numbers[operand->id] = ir_new_variable(function) + 1;
        }
    }
    ir_route_through_variables(function, numbers);
}
