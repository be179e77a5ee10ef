/* Atomics that only gather a total, as in a histogram, wait for each other in global memory. Since
 * the order does not matter and nobody looks meanwhile, each group or thread can gather its own
 * total, and add that in at the end. Reals are left alone, since their sum would be rounded
 * otherwise. */
#include "codegen/passes/items.h"
#include "support/text.h"

/* The atomic that adds one total to another. */
static enum ir_atomic combining(enum ir_atomic atomic)
{
    return atomic == ATOMIC_SUB ? ATOMIC_ADD : atomic;
}

static struct ir_value *identity_of(struct ir_builder *builder, struct accumulator accumulator)
{
    enum ir_type type = ir_type_of(accumulator.real->element);
    int64_t greatest = type == IR_INT ? INT32_MAX : INT64_MAX;
    int64_t identity = accumulator.combine == ATOMIC_MIN   ? greatest
                       : accumulator.combine == ATOMIC_MAX ? -greatest - 1
                       : accumulator.combine == ATOMIC_AND ? -1
                                                           : 0;
    return ir_constant(builder->function, type, (uint64_t)identity);
}

static enum parameter_update update_by(const struct ir_value *access)
{
    static const enum parameter_update updates[] = {
        [ATOMIC_ADD] = UPDATE_ADD,      [ATOMIC_SUB] = UPDATE_ADD,
        [ATOMIC_EXCHANGE] = UPDATE_ANY, [ATOMIC_COMPARE_EXCHANGE] = UPDATE_ANY,
        [ATOMIC_MIN] = UPDATE_MIN,      [ATOMIC_MAX] = UPDATE_MAX,
        [ATOMIC_AND] = UPDATE_AND,      [ATOMIC_OR] = UPDATE_OR,
        [ATOMIC_XOR] = UPDATE_XOR,
    };
    if (access->op != IR_ATOMIC)
        return UPDATE_NONE;
    return ir_is_integer(access->type) && !access->memory->is_signal ? updates[access->atomic]
                                                                     : UPDATE_ANY;
}

void classify_updates(const struct ir_program *program, struct parameter *parameters)
{
    bool *seen = ARENA_ARRAY(program->arena, bool, program->memories.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (!ir_uses_memory(value) || value->memory->space != SPACE_GLOBAL)
                continue;
            enum parameter_update *update = &parameters[value->memory->argument.index].update;
            bool differs = seen[value->memory->id] && *update != update_by(value);
            *update = differs ? UPDATE_ANY : update_by(value);
            seen[value->memory->id] = true;
        }
    }
}

accumulators privatise_accumulators(struct ir_program *program, const struct ir_function *body,
                                    const struct parameter *parameters, const int64_t *counts,
                                    enum address_space space)
{
    accumulators all = {0};
    const struct ir_memory **copies =
        ARENA_ARRAY(program->arena, const struct ir_memory *, program->memories.count);
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op != IR_ATOMIC)
            continue;
        const struct ir_memory *real = value->memory;
        uint32_t parameter = real->argument.index;
        if (real->space != SPACE_GLOBAL || !parameter_is_accumulator(&parameters[parameter]) ||
            counts[parameter] <= 0)
            continue;
        if (!copies[real->id]) {
            struct ir_memory *copy = ir_declare_private(
                program,
                text_format(program->arena, "%s_%s", space == SPACE_LOCAL ? "group" : "thread",
                            real->name),
                real->element, (struct ir_extent){.constant = (uint64_t)counts[parameter]});
            copy->space = space;
            copies[real->id] = copy;
            VEC_PUSH(program->arena, all,
                     (struct accumulator){real, copy, combining(value->atomic)});
        }
        value->memory = copies[real->id];
    }
    return all;
}

void lower_unshared_atomics(struct ir_function *function)
{
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op != IR_ATOMIC || value->memory->space == SPACE_GLOBAL)
            continue;
        struct ir_builder builder = ir_build_before(function, value);
        struct ir_value *index = ir_operand(value, 0);
        struct ir_value *old = ir_load(&builder, value->memory, index);
        struct ir_value *operand = ir_operand(value, value->operands.count - 1);
        ir_store(&builder, value->memory, index,
                 ir_updated(&builder, value->atomic, old, ir_operand(value, 1), operand));
        ir_replace(value, old);
    }
    ir_resolve_operands(function);
}

static void wait_for_group(struct ir_builder *builder, accumulators all)
{
    if (all.count > 0 && all.items[0].copy->space == SPACE_LOCAL)
        ir_emit_indexed(builder, IR_BARRIER, IR_VOID, NULL, IR_FENCE_LOCAL);
}

/* A loop in which the threads that share the memory share out its elements. */
static struct ir_loop begin_shared_loop(struct ir_builder *builder, const struct ir_memory *memory)
{
    struct ir_value *thread = ir_int(builder, 0);
    struct ir_value *threads = ir_int(builder, 1);
    for (uint32_t dimension = memory->space == SPACE_LOCAL ? 3 : 0; dimension-- > 0;) {
        struct ir_value *size = ir_emit_indexed(builder, IR_LOCAL_SIZE, IR_INT, NULL, dimension);
        struct ir_value *id = ir_emit_indexed(builder, IR_LOCAL_ID, IR_INT, NULL, dimension);
        thread = ir_exact(builder, IR_ADD, ir_exact(builder, IR_MUL, thread, size), id);
        threads = ir_exact(builder, IR_MUL, threads, size);
    }
    return ir_begin_strided_loop(builder, thread, ir_extent_size(builder, memory->extent), threads);
}

void clear_accumulators(struct ir_builder *builder, accumulators all)
{
    VEC_EACH (accumulator, all) {
        struct ir_loop loop = begin_shared_loop(builder, accumulator.copy);
        ir_store(builder, accumulator.copy, loop.counter, identity_of(builder, accumulator));
        ir_end_loop(builder, loop);
    }
    wait_for_group(builder, all);
}

void flush_accumulators(struct ir_builder *builder, accumulators all)
{
    wait_for_group(builder, all);
    VEC_EACH (accumulator, all) {
        struct ir_loop loop = begin_shared_loop(builder, accumulator.copy);
        struct ir_value *total = ir_load(builder, accumulator.copy, loop.counter);
        struct ir_block *next = ir_new_block(builder->function);
        ir_branch_away(builder, ir_binary(builder, IR_EQ, total, identity_of(builder, accumulator)),
                       next);
        struct ir_value *add = ir_emit(builder, IR_ATOMIC, total->type, loop.counter, total);
        add->memory = accumulator.real;
        add->atomic = accumulator.combine;
        ir_jump(builder, next);
        builder->block = next;
        ir_end_loop(builder, loop);
    }
}
