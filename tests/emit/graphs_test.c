/* Random graphs, irreducible ones included, must compute on the device what they do in the IR.
 * BC2CL_TEST_SEED starts the batches elsewhere. */
#include <stdlib.h>

#include "codegen/emit/emit.h"
#include "codegen/ir/fold.h"
#include "codegen/ir/variables.h"
#include "support/text.h"
#include "tests/emit/fixture.h"
#include "tests/emit/interpret.h"

enum { BATCHES = 3, FUNCTIONS = 60, ITEMS = 16, VARIABLES = 4, CELLS = 4, STEPS = 2000 };

/* Each call has cells of its own, and then room for two results. */
enum { SHARE = CELLS + 2 };

struct generator {
    uint64_t state;
    struct ir_program *program;
    const struct ir_memory *memory;
    ir_functions callees;
    struct ir_builder builder;
    ir_blocks blocks;
};

static uint32_t below(struct generator *self, uint32_t limit)
{
    self->state = self->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(self->state >> 33) % limit;
}

static struct ir_value *expression(struct generator *self, uint32_t depth);

static struct ir_value *cell(struct generator *self)
{
    struct ir_builder *builder = &self->builder;
    struct ir_value *offset =
        ir_binary(builder, IR_AND, expression(self, 0), ir_int(builder, CELLS - 1));
    return ir_binary(builder, IR_ADD, builder->function->parameters.items[0], offset);
}

static struct ir_value *condition(struct generator *self, uint32_t depth)
{
    struct ir_builder *builder = &self->builder;
    if (depth > 0 && below(self, 8) == 0) {
        struct ir_value *left = condition(self, depth - 1);
        return ir_binary(builder, IR_AND + below(self, 3), left, condition(self, depth - 1));
    }
    struct ir_value *left = expression(self, depth);
    struct ir_value *right = expression(self, 0);
    return ir_binary(builder, IR_EQ + below(self, IR_BELOW - IR_EQ + 1), left, right);
}

static struct ir_value *call(struct generator *self, uint32_t depth)
{
    ir_values arguments = {0};
    ir_values results = {0};
    VEC_PUSH(test_arena(), arguments, self->builder.function->parameters.items[0]);
    VEC_PUSH(test_arena(), arguments, expression(self, depth));
    ir_call(&self->builder, self->callees.items[below(self, self->callees.count)], arguments,
            &results);
    return results.count > 0 ? results.items[below(self, results.count)] : arguments.items[1];
}

static struct ir_value *operation(struct generator *self, uint32_t depth)
{
    static const enum ir_op ops[] = {IR_ADD, IR_ADD, IR_SUB, IR_MUL,  IR_DIV, IR_REM, IR_AND,
                                     IR_OR,  IR_XOR, IR_SHL, IR_USHR, IR_SHR, IR_MIN, IR_MAX};
    struct ir_builder *builder = &self->builder;
    enum ir_op op = ops[below(self, COUNT_OF(ops))];
    struct ir_value *left = expression(self, depth);
    struct ir_value *right = expression(self, depth);
    if (op == IR_DIV || op == IR_REM)
        right = ir_binary(builder, IR_OR, right, ir_int(builder, 1));
    return ir_binary(builder, op, left, right);
}

static struct ir_value *expression(struct generator *self, uint32_t depth)
{
    static const int32_t constants[] = {0, 1, 1, -1, 2, 7, -3, 255, 40000, INT32_MIN, INT32_MAX};
    struct ir_builder *builder = &self->builder;
    struct ir_value *value = NULL;
    switch (below(self, depth == 0 ? 4 : 20)) {
    case 0: return ir_int(builder, constants[below(self, COUNT_OF(constants))]);
    case 1:
    case 2:
    case 3: return ir_get(builder, below(self, VARIABLES), IR_INT);
    case 4:
    case 5:
    case 6: return ir_load(builder, self->memory, cell(self));
    case 7: return ir_unary(builder, IR_NEG, expression(self, depth - 1));
    case 8:
        value = expression(self, depth - 1);
        return ir_emit_indexed(builder, IR_NARROW, IR_INT, value, "BCS"[below(self, 3)]);
    case 9: {
        struct ir_value *test = condition(self, depth - 1);
        value = expression(self, depth - 1);
        return ir_select(builder, test, value, expression(self, depth - 1));
    }
    case 10: return ir_convert(builder, IR_INT, condition(self, depth - 1));
    case 11:
        value = cell(self);
        value = ir_emit(builder, IR_ATOMIC, IR_INT, value, expression(self, depth - 1));
        value->memory = self->memory;
        value->atomic = ATOMIC_XOR;
        return value;
    case 12: return self->callees.count > 0 ? call(self, depth - 1) : expression(self, depth);
    default: return operation(self, depth - 1);
    }
}

static void statement(struct generator *self, bool with_names)
{
    static const char *const names[VARIABLES] = {"a", "b", "c", "d"};
    struct ir_builder *builder = &self->builder;
    uint32_t variable = below(self, VARIABLES);
    struct ir_value *value = NULL;
    switch (below(self, 6)) {
    case 0:
        value = cell(self);
        ir_store(builder, self->memory, value, expression(self, 2));
        return;
    case 1:
        value = ir_binary(builder, IR_ADD, ir_get(builder, variable, IR_INT), ir_int(builder, 1));
        break;
    default: value = expression(self, below(self, 3));
    }
    ir_set(builder, variable, value)->name = with_names ? names[variable] : NULL;
}

/* Mostly one of the next few blocks, which makes the shapes that compilers make. */
static struct ir_block *target(struct generator *self, uint32_t from)
{
    uint32_t last = self->blocks.count - 1;
    uint32_t to = below(self, 7) == 0 ? below(self, last + 1) : from + 1 + below(self, 3);
    return self->blocks.items[to < last ? to : last];
}

static void end_in_switch(struct generator *self, uint32_t from)
{
    struct ir_builder *builder = &self->builder;
    ir_cases *cases = ARENA_NEW(test_arena(), ir_cases);
    struct ir_value *selector = ir_binary(builder, IR_AND, expression(self, 1), ir_int(builder, 3));
    ir_emit(builder, IR_SWITCH, IR_VOID, selector, NULL)->cases = cases;
    const ir_blocks *successors = &builder->block->successors;
    for (int32_t key = -1; key < 3; key++) {
        struct ir_block *to = target(self, from + below(self, 2));
        uint32_t index = 0;
        while (index < successors->count && successors->items[index] != to)
            index++;
        if (index == successors->count)
            ir_add_edge(builder->function, builder->block, to);
        if (key >= 0)
            VEC_PUSH(test_arena(), *cases, (struct ir_case){key, index});
    }
}

static void end_block(struct generator *self, uint32_t index)
{
    struct ir_builder *builder = &self->builder;
    uint32_t kind = below(self, 16);
    if (kind == 0 || index + 1 == self->blocks.count) {
        ir_values results = {0};
        for (uint32_t i = 0; i < builder->function->results.count; i++)
            VEC_PUSH(test_arena(), results, expression(self, below(self, 2)));
        ir_emit(builder, IR_RETURN, IR_VOID, NULL, NULL)->operands = results;
    } else if (kind < 3) {
        end_in_switch(self, index);
    } else if (kind < 8) {
        ir_jump(builder, target(self, index));
    } else {
        struct ir_value *test = condition(self, below(self, 2));
        ir_branch(builder, test, self->blocks.items[index + 1], target(self, index));
    }
}

static struct ir_function *generate(struct generator *self)
{
    struct ir_function *function = ir_new_function(test_arena(), "f");
    bool with_names = below(self, 2);
    ir_add_parameter(function, IR_INT, "base");
    struct ir_value *seed = ir_add_parameter(function, IR_INT, "a");
    for (uint32_t count = below(self, 3); count > 0; count--)
        VEC_PUSH(test_arena(), function->results, IR_INT);
    self->builder = ir_build_block(function);
    for (uint32_t i = 0; i < VARIABLES; i++) {
        ir_set(&self->builder, ir_new_variable(function),
               i == 0 ? seed : ir_binary(&self->builder, IR_SHR, seed, ir_int(&self->builder, i)));
    }
    self->blocks = (ir_blocks){0};
    for (uint32_t count = 1 + below(self, 16); count > 0; count--)
        VEC_PUSH(test_arena(), self->blocks, ir_new_block(function));
    ir_jump(&self->builder, self->blocks.items[0]);
    for (uint32_t i = 0; i < self->blocks.count; i++) {
        self->builder.block = self->blocks.items[i];
        for (uint32_t count = below(self, 5); count > 1; count--)
            statement(self, with_names);
        end_block(self, i);
    }
    ir_promote_variables(function);
    IR_EACH_IN_FUNCTION (value, function) {
        struct ir_value *simpler = ir_has_trait(value, IR_PURE) ? ir_fold(function, value) : value;
        if (simpler != value)
            ir_replace(value, simpler);
    }
    ir_resolve_operands(function);
    return function;
}

/* The optimiser leaves none of these, and compilers warn of them. */
static bool has_settled_branch(const struct ir_function *function)
{
    VEC_EACH (block, function->blocks) {
        if (block->successors.count > 1 && ir_operand(block->last, 0)->op == IR_CONSTANT)
            return true;
        if (block->last->op == IR_SWITCH && block->successors.count == 1)
            return true;
    }
    return false;
}

static int32_t seed_of(int32_t item)
{
    return item * 5 - 37;
}

/* Fills the function's shares of the memory. Returns false if it may not stop. */
static bool predict(const struct ir_function *function, int32_t index, int32_t *memory)
{
    for (int32_t item = 0; item < ITEMS; item++) {
        int32_t base = (index * ITEMS + item) * SHARE;
        struct machine machine = {memory, STEPS};
        memset(memory + base, 0, SHARE * sizeof *memory);
        if (!interpret(&machine, function, (int32_t[]){base, seed_of(item)}, memory + base + CELLS))
            return false;
    }
    return true;
}

static void call_from_root(struct generator *self, struct ir_builder *root,
                           struct ir_function *function, int32_t index)
{
    struct ir_value *item = ir_emit_indexed(root, IR_GLOBAL_ID, IR_INT, NULL, 0);
    struct ir_value *share = ir_binary(root, IR_ADD, item, ir_int(root, (int64_t)index * ITEMS));
    struct ir_value *base = ir_binary(root, IR_MUL, share, ir_int(root, SHARE));
    struct ir_value *scaled = ir_binary(root, IR_MUL, item, ir_int(root, seed_of(1) - seed_of(0)));
    ir_values arguments = {0};
    ir_values results = {0};
    VEC_PUSH(test_arena(), arguments, base);
    VEC_PUSH(test_arena(), arguments, ir_binary(root, IR_ADD, scaled, ir_int(root, seed_of(0))));
    ir_call(root, function, arguments, &results);
    for (uint32_t i = 0; i < results.count; i++) {
        ir_store(root, self->memory, ir_binary(root, IR_ADD, base, ir_int(root, CELLS + i)),
                 results.items[i]);
    }
}

START_TEST(random_graphs_keep_their_meaning)
{
    const char *first = getenv("BC2CL_TEST_SEED");
    uint64_t seed = (first ? strtoull(first, NULL, 10) : 0) + _i;
    struct generator self = {.state = seed, .program = new_program()};
    self.memory = add_buffer(self.program, "cells", 'I', true);
    enum { LENGTH = FUNCTIONS * ITEMS * SHARE };
    int32_t *expected = ARENA_ARRAY(test_arena(), int32_t, LENGTH);
    int32_t *actual = ARENA_ARRAY(test_arena(), int32_t, LENGTH);

    struct ir_builder root = ir_build_block(self.program->root);
    for (int32_t index = 0; index < FUNCTIONS;) {
        struct ir_function *function = generate(&self);
        if (has_settled_branch(function) || !predict(function, index, expected))
            continue;
        function->name = text_format(test_arena(), "f%d", index);
        VEC_PUSH(test_arena(), self.program->functions, function);
        call_from_root(&self, &root, function, index++);
        if (function->blocks.count <= 3 && self.callees.count < 6)
            VEC_PUSH(test_arena(), self.callees, function);
    }
    ir_end(&root, IR_RETURN);
    finish_program(self.program);

    const char *source = emit_program(self.program).source;
    run_on_device(source, ITEMS, &(struct host_buffer){actual, LENGTH * sizeof *actual}, 1);
    for (int i = 0; i < LENGTH; i++) {
        const char *name = text_format(test_arena(), " f%d(", i / (ITEMS * SHARE));
        if (actual[i] != expected[i])
            ck_abort_msg("seed %llu: %.3000s", (unsigned long long)seed, strstr(source, name));
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("emit graphs");
    tcase_add_loop_test(test_case(suite, "graphs"), random_graphs_keep_their_meaning, 0, BATCHES);
    return suite;
}
