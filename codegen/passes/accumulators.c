/* Atomics that only gather a total, as in a histogram, wait for each other in global memory. Since
 * the order does not matter and nobody looks meanwhile, each group or thread can gather its own
 * total, and add that in at the end. A sum of reals is then rounded in another order, as it may
 * be from one run to the next in any case. */
#include <math.h>
#include <string.h>

#include "codegen/passes/items.h"
#include "support/text.h"

/* The atomic that adds one total to another. */
static enum ir_atomic combining(enum ir_atomic atomic)
{
    return atomic == ATOMIC_SUB ? ATOMIC_ADD : atomic;
}

/* Only -0 changes no sum, since -0 + 0 is 0. */
static uint64_t real_identity(enum ir_atomic combine, enum ir_type type)
{
    double wide = combine == ATOMIC_MIN ? INFINITY : combine == ATOMIC_MAX ? -INFINITY : -0.0;
    float narrow = (float)wide;
    uint64_t wide_bits = 0;
    uint32_t narrow_bits = 0;
    memcpy(&wide_bits, &wide, sizeof wide);
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    return type == IR_DOUBLE ? wide_bits : narrow_bits;
}

static struct ir_value *bits_of(struct ir_builder *builder, struct ir_value *value)
{
    if (ir_is_integer(value->type))
        return value;
    bool is_wide = value->type == IR_DOUBLE;
    if (value->op == IR_CONSTANT)
        return ir_constant(builder->function, is_wide ? IR_LONG : IR_INT, value->bits);
    struct ir_value *bits =
        ir_call_builtin(builder, is_wide ? BUILTIN_AS_LONG : BUILTIN_AS_INT, value, NULL);
    bits->type = is_wide ? IR_LONG : IR_INT;
    return bits;
}

static struct ir_value *identity_of(struct ir_builder *builder, struct accumulator accumulator)
{
    enum ir_type type = ir_type_of(accumulator.real->element);
    if (!ir_is_integer(type))
        return ir_constant(builder->function, type, real_identity(accumulator.combine, type));
    int64_t greatest = type == IR_INT ? INT32_MAX : INT64_MAX;
    int64_t identity = accumulator.combine == ATOMIC_MIN   ? greatest
                       : accumulator.combine == ATOMIC_MAX ? -greatest - 1
                       : accumulator.combine == ATOMIC_AND ? -1
                                                           : 0;
    return ir_constant(builder->function, type, (uint64_t)identity);
}

static enum parameter_update update_by(const struct ir_value *access,
                                       const struct parameter *parameter)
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
    /* The host merges the totals of fields itself, and only those of integers. */
    bool gathers = ir_is_integer(access->type) || parameter->kind == PARAMETER_ELEMENTS;
    /* Unobserved memory needs no fence, so it is no signal even if old values are used. */
    bool may_be_read = access->memory->is_signal || access->memory->is_unobserved;
    return gathers && !may_be_read ? updates[access->atomic] : UPDATE_ANY;
}

void classify_updates(const struct ir_program *program, struct parameter *parameters)
{
    bool *seen = ARENA_ARRAY(program->arena, bool, program->memories.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (!ir_uses_memory(value) || value->memory->space != SPACE_GLOBAL)
                continue;
            struct parameter *parameter = &parameters[value->memory->argument.index];
            enum parameter_update update = update_by(value, parameter);
            bool differs = seen[value->memory->id] && parameter->update != update;
            parameter->update = differs ? UPDATE_ANY : update;
            seen[value->memory->id] = true;
        }
    }
}

/* 0 if the memory gets no copy. */
static uint32_t capacity_for(const struct private_bins *bins, const struct ir_memory *memory)
{
    for (uint32_t i = 0; i < bins->count && memory->space == SPACE_GLOBAL; i++) {
        if (bins->of[i].parameter == memory->argument.index)
            return bins->of[i].capacity;
    }
    return 0;
}

accumulators privatise_accumulators(struct ir_program *program, const struct ir_function *body,
                                    const struct private_bins *bins, enum address_space space)
{
    accumulators all = {0};
    const struct ir_memory **copies =
        ARENA_ARRAY(program->arena, const struct ir_memory *, program->memories.count);
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op != IR_ATOMIC)
            continue;
        const struct ir_memory *real = value->memory;
        uint32_t capacity = capacity_for(bins, real);
        if (capacity == 0)
            continue;
        if (!copies[real->id]) {
            struct ir_memory *copy = ir_declare_private(
                program,
                text_format(program->arena, "%s_%s", space == SPACE_LOCAL ? "group" : "thread",
                            real->name),
                real->element, (struct ir_extent){.constant = capacity});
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

/* A bin that nothing has changed is left out, and so are all those beyond the real array. */
void flush_accumulators(struct ir_builder *builder, accumulators all)
{
    wait_for_group(builder, all);
    VEC_EACH (accumulator, all) {
        struct ir_loop loop = begin_shared_loop(builder, accumulator.copy);
        struct ir_value *total = ir_load(builder, accumulator.copy, loop.counter);
        struct ir_block *next = ir_new_block(builder->function);
        struct ir_value *identity = bits_of(builder, identity_of(builder, accumulator));
        ir_branch_away(builder, ir_binary(builder, IR_EQ, bits_of(builder, total), identity), next);
        struct ir_value *add = ir_emit(builder, IR_ATOMIC, total->type, loop.counter, total);
        add->memory = accumulator.real;
        add->atomic = accumulator.combine;
        ir_jump(builder, next);
        builder->block = next;
        ir_end_loop(builder, loop);
    }
}
