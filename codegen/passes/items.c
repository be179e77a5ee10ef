/* A thread's items lie a group's width apart in dimension 0, so that neighbouring threads still
 * touch neighbouring elements, and side by side in the others. They run in step if all are inside
 * the range, and otherwise one after another. */
#include "codegen/passes/items.h"

#include "codegen/ir/calls.h"
#include "codegen/ir/copy.h"
#include "codegen/passes/divergence.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "codegen/passes/skew.h"

/* In instructions, with everything inlined. A larger kernel has no registers to spare. */
enum { LARGEST_MERGED = 1000 };

/* ---- Which kernels can be merged ---- */

/* A work-item that looks at what others are doing may be waiting for one of its own thread; and
 * a thread has only one set of private memories and one pending exception. */
static bool stands_in_the_way(const struct ir_value *value)
{
    VEC_EACH (operand, value->operands) {
        if (operand->op == IR_ATOMIC)
            return true;
    }
    return value->op == IR_FOREIGN || value->op == IR_PENDING ||
           (ir_uses_memory(value) &&
            (value->memory->declared || (value->memory->is_volatile && value->op != IR_ATOMIC)));
}

bool can_merge_items(const struct ir_program *program)
{
    if (program->items_wait)
        return false;
    uint32_t *sizes = ARENA_ARRAY(program->arena, uint32_t, program->functions.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            sizes[function->id] += value->op == IR_CALL ? sizes[value->callee->id] : 1;
            if (stands_in_the_way(value) || sizes[function->id] > LARGEST_MERGED ||
                (value->op == IR_CALL && value->caught))
                return false;
        }
    }
    return true;
}

uint8_t find_sharing_dimensions(struct ir_function *body)
{
    enum { ALL_DIMENSIONS = 7 };
    struct divergence divergence = analyse_divergence(body, ALL_DIMENSIONS);
    uint8_t used = 0;
    uint8_t sharing = 0;
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op == IR_GLOBAL_ID)
            used |= 1U << value->index;
        if (value->op == IR_LOAD && value->block->loop && !divergence.stretches[value->block->id])
            sharing |= ~divergence.varies_with[value->id];
    }
    return sharing & used;
}

/* ---- The new root ---- */

struct thread {
    struct ir_program *program;
    struct ir_builder out;
    const struct ir_memory *record;
    uint32_t counts[3];
    bool guarded[3];
    struct ir_value *first_ids[3], *steps[3];
};

/* Beyond the range an id may pass INT_MAX, so these wrap, and are compared as unsigned. */
static void find_first_ids(struct thread *thread, const struct ir_function *body)
{
    struct ir_builder *out = &thread->out;
    struct ir_value **first = thread->first_ids;
    for (uint32_t dimension = 1; dimension < 3; dimension++) {
        struct ir_value *id = ir_emit_indexed(out, IR_GLOBAL_ID, IR_INT, NULL, dimension);
        first[dimension] = ir_binary(out, IR_MUL, id, ir_int(out, thread->counts[dimension]));
        thread->steps[dimension] = ir_int(out, 1);
    }
    first[0] = ir_emit_indexed(out, IR_GLOBAL_ID, IR_INT, NULL, 0);
    struct ir_value *width = thread->steps[0] =
        ir_emit_indexed(out, IR_LOCAL_SIZE, IR_INT, NULL, 0);
    struct ir_value *skew = skew_of_stores(out, body, first[1], first[2]);
    if (thread->counts[0] == 1 && !skew)
        return;
    struct ir_value *lane = ir_emit_indexed(out, IR_LOCAL_ID, IR_INT, NULL, 0);
    struct ir_value *corner = ir_binary(out, IR_MUL, ir_exact(out, IR_SUB, first[0], lane),
                                        ir_int(out, thread->counts[0]));
    if (skew) {
        lane = ir_binary(out, IR_AND, ir_exact(out, IR_SUB, lane, skew),
                         ir_exact(out, IR_SUB, width, ir_int(out, 1)));
    }
    first[0] = ir_binary(out, IR_ADD, corner, lane);
}

static struct ir_value *id_at(struct thread *thread, uint32_t dimension, struct ir_value *place)
{
    struct ir_value *offset = ir_exact(&thread->out, IR_MUL, place, thread->steps[dimension]);
    return ir_binary(&thread->out, IR_ADD, thread->first_ids[dimension], offset);
}

static struct ir_value *is_in_range(struct thread *thread, struct ir_value *const *ids)
{
    struct ir_builder *out = &thread->out;
    struct ir_value *inside = ir_constant(out->function, IR_BOOL, true);
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        if (!thread->guarded[dimension])
            continue;
        struct ir_value *limit = launch_value(thread->program, ARGUMENT_GLOBAL_SIZE, dimension);
        inside = ir_binary(out, IR_AND, inside, ir_binary(out, IR_BELOW, ids[dimension], limit));
    }
    return inside;
}

static struct item_block list_items(struct thread *thread)
{
    const uint32_t *counts = thread->counts;
    struct item_block block = {.counts = {counts[0], counts[1], counts[2]}};
    for (uint32_t i = 0; i < counts[0] * counts[1] * counts[2]; i++) {
        struct item item = {
            .place = {i % counts[0], i / counts[0] % counts[1], i / counts[0] / counts[1]}};
        for (uint32_t dimension = 0; dimension < 3; dimension++)
            item.ids[dimension] =
                id_at(thread, dimension, ir_int(&thread->out, item.place[dimension]));
        VEC_PUSH(thread->program->arena, block.items, item);
    }
    return block;
}

/* Leaves the builder where the items are not all inside the range, or one has taken an exit. */
static void run_in_step(struct thread *thread, struct ir_function *body, struct ir_block *done)
{
    struct item_block block = list_items(thread);
    struct ir_builder together = ir_build_block(thread->out.function);
    ir_branch_away(&thread->out, is_in_range(thread, VEC_LAST(block.items).ids), together.block);
    struct ir_block *one_by_one = NULL;
    if (thread->program->exit_count > 0) {
        one_by_one = ir_new_block(thread->out.function);
        ir_jump(&thread->out, one_by_one);
        thread->out.block = one_by_one;
        ir_clear_pending(&thread->out);
    }
    jam_items(thread->program, &together, body, &block,
              (struct jam_ends){done, thread->record, one_by_one});
}

void add_id_parameters(struct ir_function *body)
{
    static const char *const names[] = {"id_x", "id_y", "id_z"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ir_add_parameter(body, IR_INT, names[i]);
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op == IR_GLOBAL_ID)
            ir_replace(value, body->parameters.items[value->index]);
    }
}

void take_ids_as_parameters(struct ir_function *body)
{
    add_id_parameters(body);
    simplify_function(body);
}

static void run_in_turn(struct thread *thread, struct ir_function *body, struct ir_block *done)
{
    struct ir_builder *out = &thread->out;
    struct ir_loop loops[3] = {0};
    struct ir_value *ids[3];
    for (uint32_t dimension = 3; dimension-- > 0;) {
        if (thread->counts[dimension] > 1)
            loops[dimension] = ir_begin_loop(out, ir_int(out, thread->counts[dimension]));
        ids[dimension] =
            id_at(thread, dimension,
                  loops[dimension].counter ? loops[dimension].counter : ir_int(out, 0));
    }
    struct ir_block *next = ir_new_block(out->function);
    ir_branch_away(out, ir_unary(out, IR_NOT, is_in_range(thread, ids)), next);
    ir_values results = {0};
    ir_call(out, body, (ir_values){ids, 3, 3}, &results)->caught = true;
    if (body->throws) {
        struct ir_builder failed = ir_build_block(out->function);
        ir_branch_away(out, ir_is_pending(out), failed.block);
        report_exception(thread->program, &failed, thread->record, ids);
        ir_clear_pending(&failed);
        bool must_go_on = thread->program->exit_count > 0; /* the JVM runs only marked items */
        ir_jump(&failed, must_go_on ? next : done);
    }
    ir_jump(out, next);
    out->block = next;
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        if (loops[dimension].counter)
            ir_end_loop(out, loops[dimension]);
    }
    ir_jump(out, done);
}

static void run_items(struct thread *thread, struct ir_function *body, bool tries_in_step)
{
    const struct ir_program *program = thread->program;
    struct ir_block *done = ir_new_block(thread->out.function);
    if (tries_in_step && (program->exit_count == 0 || program->is_repeatable))
        run_in_step(thread, body, done);
    take_ids_as_parameters(body);
    run_in_turn(thread, body, done);
    thread->out.block = done;
}

/* Has the body's first loads made for all of a batch before any item goes on. A block whose branch
 * differs between items is run by each in turn, so the branch gets a block of its own; and a load
 * without a name would be printed where it is used. */
static void load_together(struct ir_function *body)
{
    struct ir_builder out = {.function = body, .block = body->blocks.items[0]};
    ir_jump(&out, ir_split_block(body, out.block->last));
    ir_analyse_flow(body);
    IR_EACH (value, out.block) {
        if (value->op == IR_LOAD && !value->name)
            value->name = "loaded";
    }
}

/* A thread has too many items to run them all in step. It takes a few at a time, so that their
 * loads are under way together. */
static void run_with_bins(struct thread *thread, struct ir_function *body,
                          const struct private_bins *bins)
{
    enum { BATCH = 4, LARGEST_BATCHED = 200 };
    struct ir_builder *out = &thread->out;
    accumulators gathered = privatise_accumulators(thread->program, body, bins, SPACE_LOCAL);
    clear_accumulators(out, gathered);
    uint32_t count = thread->counts[0];
    bool has_batches = count % BATCH == 0 && ir_instruction_count(body) <= LARGEST_BATCHED;
    thread->counts[0] = has_batches ? BATCH : count;
    struct ir_loop batches = ir_begin_strided_loop(out, ir_int(out, 0), ir_int(out, count),
                                                   ir_int(out, thread->counts[0]));
    thread->first_ids[0] = id_at(thread, 0, batches.counter);
    load_together(body);
    run_items(thread, body, has_batches);
    ir_end_loop(out, batches);
    flush_accumulators(out, gathered);
}

bool merges_items(const struct variant_options *options)
{
    return options->items[0] > 1 || options->items[1] > 1 || options->items[2] > 1 ||
           options->bins.count > 0;
}

void merge_items(struct ir_program *program, const struct variant_options *options,
                 const struct ir_memory *record)
{
    struct ir_function *body = program->root;
    struct thread thread = {program, begin_new_root(program), .record = record};
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        thread.counts[dimension] = options->items[dimension] ? options->items[dimension] : 1;
        thread.guarded[dimension] = options->padded[dimension] || thread.counts[dimension] > 1;
    }
    find_first_ids(&thread, body);
    if (options->bins.count > 0)
        run_with_bins(&thread, body, &options->bins);
    else
        run_items(&thread, body, true);
    ir_end(&thread.out, IR_RETURN);
}
