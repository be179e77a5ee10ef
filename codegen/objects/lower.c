/* Writes a function for each instance that is called. Instructions on primitives are copied; the
 * others are handed to the file that knows them. Phis go by way of variables, since one reference
 * may become many scalars and one block many blocks. */
#include "codegen/classes/descriptor.h"
#include "codegen/ir/copy.h"
#include "codegen/ir/validate.h"
#include "codegen/ir/variables.h"
#include "codegen/objects/lowering.h"
#include "codegen/passes/simplify.h"

static struct sort sort_of_type(enum ir_type type, const struct set *set)
{
    return (struct sort){ir_letter_of(type), type == IR_REFERENCE ? set : NULL};
}

struct sort sort_of(const struct lowering *lowering, const struct instance *instance,
                    const struct ir_value *value)
{
    return sort_of_type(value->type, instance_set(lowering->analysis, instance, value));
}

struct sort result_sort(const struct instance *instance)
{
    const struct ir_function *function = instance->function;
    return sort_of_type(function->results.count ? function->results.items[0] : IR_VOID,
                        instance->result);
}

static const struct datum *lowered_value(struct lowering *lowering, const struct ir_value *value)
{
    struct datum *datum = &lowering->data[value->id];
    if (value->op == IR_CONSTANT && value->type == IR_REFERENCE)
        *datum = datum_into(lowering, lowering->heap->null, NULL);
    else if (value->op == IR_CONSTANT)
        datum->scalar = ir_constant(lowering->out.function, value->type, value->bits);
    return datum;
}

const struct datum *lowered_operand(struct lowering *lowering, uint32_t index)
{
    return lowered_value(lowering, ir_operand(lowering->place.value, index));
}

/* ---- Instructions ---- */

static struct ir_value *copy_instruction(struct lowering *lowering)
{
    const struct ir_value *original = lowering->place.value;
    struct ir_value *copy = ir_copy_instruction(lowering->out.function, original);
    copy->position = lowering->out.position;
    for (uint32_t i = 0; i < original->operands.count; i++)
        ir_add_operand(&lowering->out, copy, lowered_operand(lowering, i)->scalar);
    ir_insert(lowering->out.block, NULL, copy);
    return copy;
}

struct ir_value *launch_input(struct lowering *lowering, enum argument_kind kind, uint32_t index)
{
    const struct ir_input *input =
        ir_launch_input(lowering->program, (struct argument){kind, index});
    return ir_input_value(lowering->out.function, input);
}

static struct datum lower_instruction(struct lowering *lowering)
{
    const struct ir_value *value = lowering->place.value;
    switch (value->op) {
    case IR_GLOBAL_SIZE:
        return (struct datum){.scalar = launch_input(lowering, ARGUMENT_GLOBAL_SIZE, value->index)};
    case IR_PASS: return (struct datum){.scalar = launch_input(lowering, ARGUMENT_PASS, 0)};
    case IR_INITIALISE: /* the host has done it by now */
    case IR_LOCK: return (struct datum){0};
    case IR_INVOKE:
    case IR_DISPATCH: return lower_call(lowering);
    case IR_NEW:
    case IR_NEW_ARRAY:
    case IR_NEW_LIKE: return lower_allocation(lowering);
    case IR_GET_FIELD:
    case IR_PUT_FIELD:
    case IR_WITH_FIELD:
    case IR_ATOMIC_FIELD:
    case IR_GET_ELEMENT:
    case IR_PUT_ELEMENT:
    case IR_ATOMIC_ELEMENT: return lower_access(lowering);
    case IR_CHECK:
    case IR_THREW:
    case IR_FAIL:
    case IR_THROW:
    case IR_CATCH:
    case IR_TEXT:
    case IR_READABLE:
    case IR_UNKNOWN_TEXT:
    case IR_TEXT_PART: return lower_exceptional(lowering);
    default:
        if (ir_has_trait(value, IR_JAVA))
            return lower_query(lowering);
        return (struct datum){.scalar = copy_instruction(lowering)};
    }
}

/* Gives the scalars of a named Java value names of their own. */
static void name_components(struct lowering *lowering, const struct ir_value *value)
{
    struct sort sort = sort_of(lowering, lowering->place.instance, value);
    layout names = layout_of(lowering, sort, IN_REGISTERS, value->name);
    ir_values components = {0};
    datum_flatten(lowering, &lowering->data[value->id], sort, IN_REGISTERS, &components);
    for (uint32_t i = 0; i < components.count; i++) {
        if (components.items[i]->block && !components.items[i]->name)
            components.items[i]->name = names.items[i].name;
    }
}

/* ---- Blocks ---- */

struct function_lowering {
    struct instance *instance;
    struct ir_block **blocks;    /* by the id of the original */
    struct datum_variable *phis; /* by value id */
};

static void lower_return(struct lowering *lowering, const struct instance *instance)
{
    ir_values results = {0};
    if (lowering->place.value->operands.count > 0)
        datum_flatten(lowering, lowered_operand(lowering, 0), result_sort(instance), IN_REGISTERS,
                      &results);
    ir_emit(&lowering->out, IR_RETURN, IR_VOID, NULL, NULL)->operands = results;
}

static void lower_terminator(struct lowering *lowering, const struct function_lowering *state,
                             const struct ir_block *block)
{
    struct ir_builder *out = &lowering->out;
    ir_blocks taken = {0};
    VEC_EACH (successor, block->successors) {
        if (!instance_takes_edge(lowering->analysis, state->instance, block, successor))
            continue;
        VEC_PUSH(lowering->arena, taken, state->blocks[successor->id]);
        IR_EACH_PHI (phi, successor) {
            const struct ir_value *operand = ir_operand(phi, ir_edge_index(block, successor));
            datum_set(lowering, &state->phis[phi->id], lowered_value(lowering, operand));
        }
    }
    if (block->last->op == IR_RETURN)
        lower_return(lowering, state->instance);
    else if (taken.count < block->successors.count)
        ir_end(out, taken.count ? IR_JUMP : IR_UNREACHABLE);
    else
        copy_instruction(lowering);
    VEC_EACH (target, taken)
        ir_add_edge(out->function, out->block, target);
}

static void lower_block(struct lowering *lowering, const struct function_lowering *state,
                        const struct ir_block *block)
{
    lowering->out.block = state->blocks[block->id];
    IR_EACH (value, block) {
        lowering->place = (struct place){state->instance, value};
        lowering->out.position = place_position(lowering->place);
        if (state->instance->exits[value->id].refusal)
            lower_exit(lowering);
        if (!instance_runs(state->instance, value))
            return;
        if (value == block->last)
            lower_terminator(lowering, state, block);
        else if (value->op == IR_PHI)
            lowering->data[value->id] = datum_get(lowering, &state->phis[value->id]);
        else
            lowering->data[value->id] = lower_instruction(lowering);
        if (value->name && value->op != IR_PHI)
            name_components(lowering, value);
    }
}

/* ---- Functions ---- */

struct ir_function *lowered_function(struct lowering *lowering, struct instance *instance)
{
    if (instance->lowered)
        return instance->lowered;
    const struct ir_function *original = instance->function;
    struct ir_function *function = instance->lowered =
        ir_new_function(lowering->arena, original->name);
    function->owner = original->owner;
    function->position = original->position;
    function->always_inline = original->always_inline;
    function->routine = original->routine;
    VEC_EACH (parameter, original->parameters) {
        layout parts = layout_of(lowering, sort_of(lowering, instance, parameter), IN_REGISTERS,
                                 parameter->name);
        VEC_EACH (part, parts)
            ir_add_parameter(function, ir_type_of(part.type), part.name);
    }
    layout results = layout_of(lowering, result_sort(instance), IN_REGISTERS, NULL);
    VEC_EACH (result, results)
        VEC_PUSH(lowering->arena, function->results, ir_type_of(result.type));
    VEC_PUSH(lowering->arena, lowering->program->functions, function);
    VEC_PUSH(lowering->arena, lowering->instances, instance);
    return function;
}

void finish_function(struct lowering *lowering)
{
    ir_promote_variables(lowering->out.function);
    ir_assert_valid(lowering->out.function, "lowering");
    simplify_function(lowering->out.function);
}

static void lower_instance(struct lowering *lowering, struct instance *instance)
{
    const struct ir_function *original = instance->function;
    struct function_lowering state = {
        .instance = instance,
        .blocks = ARENA_ARRAY(lowering->arena, struct ir_block *, original->blocks.count),
        .phis = ARENA_ARRAY(lowering->arena, struct datum_variable, original->value_count),
    };
    lowering->out = (struct ir_builder){.function = instance->lowered};
    lowering->data = ARENA_ARRAY(lowering->arena, struct datum, original->value_count);
    VEC_EACH (block, original->blocks) {
        state.blocks[block->id] = ir_new_block(instance->lowered);
        IR_EACH_PHI (phi, block)
            state.phis[phi->id] =
                datum_variable(lowering, sort_of(lowering, instance, phi), phi->name);
    }
    struct ir_value **next = instance->lowered->parameters.items;
    VEC_EACH (parameter, original->parameters)
        lowering->data[parameter->id] =
            datum_assemble(lowering, sort_of(lowering, instance, parameter), IN_REGISTERS, &next);
    VEC_EACH (block, original->blocks) {
        if (instance->reached[block->id])
            lower_block(lowering, &state, block);
    }
    finish_function(lowering);
}

static void write_root(struct lowering *lowering, struct ir_function *entry)
{
    struct ir_function *root = lowering->program->root =
        ir_new_function(lowering->arena, entry->name);
    root->owner =
        java_simple_name(lowering->arena, lowering->heap->regions.items[SHAPE_KERNEL]->class->name);
    root->position = entry->position;
    VEC_PUSH(lowering->arena, lowering->program->functions, root);
    lowering->out = ir_build_block(root);
    preset_private_memory(lowering);
    ir_values results = {0};
    ir_call(&lowering->out, entry, (ir_values){0}, &results);
    ir_end(&lowering->out, IR_RETURN);
    finish_function(lowering);
    entry->always_inline = true;
}

bool lower_kernel(struct analysis *analysis, uint32_t recursion_limit,
                  const struct lowering_choices *choices, struct lowered *lowered)
{
    if (analysis->problems.list.count > 0)
        return false;
    regions with_slots = plan_slots(analysis, recursion_limit, &choices->unbounded);
    *lowered = (struct lowered){.program = ARENA_NEW(analysis->arena, struct ir_program)};
    lowered->program->arena = analysis->arena;
    struct lowering lowering = {
        .arena = analysis->arena,
        .analysis = analysis,
        .heap = analysis->heap,
        .result = lowered,
        .program = lowered->program,
        .choices = choices,
        .may_exit = any_item_may_exit(analysis) || choices->unbounded.count > 0 ||
                    choices->contended.count > 0 || analysis->heap->loader->options->lacks_double,
    };
    prepare_faults(&lowering);
    VEC_EACH (region, with_slots)
        size_slots(&lowering, region);
    struct ir_function *entry = lowered_function(&lowering, analysis->entry);
    VEC_EACH (instance, lowering.instances)
        lower_instance(&lowering, instance);
    write_root(&lowering, entry);
    describe_shared_heap(&lowering);
    return true;
}
