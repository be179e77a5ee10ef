/* The IR's analyses and clean-ups, on functions written by hand. */
#include "codegen/ir/build.h"
#include "codegen/ir/liveness.h"
#include "codegen/ir/trips.h"
#include "codegen/ir/validate.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/simplify.h"
#include "support/graph.h"
#include "tests/harness/harness.h"

static struct ir_function *function;
static struct ir_builder builder;
static struct ir_builder *const b = &builder;
static struct ir_value *n;

/* Starts `int f(int n)`. */
static void begin(void)
{
    function = ir_new_function(test_arena(), "f");
    n = ir_add_parameter(function, IR_INT, "n");
    VEC_PUSH(test_arena(), function->results, IR_INT);
    builder = ir_build_block(function);
}

static struct ir_value *give(struct ir_value *result)
{
    return ir_emit(b, IR_RETURN, IR_VOID, result, NULL);
}

static uint32_t count_of(enum ir_op op)
{
    uint32_t count = 0;
    IR_EACH_IN_FUNCTION (value, function)
        count += value->op == op;
    return count;
}

START_TEST(finds_nested_loops_and_their_trips)
{
    begin();
    struct ir_loop outer = ir_begin_loop(b, n);
    struct ir_loop inner = ir_begin_strided_loop(b, ir_int(b, 1), ir_int(b, 10), ir_int(b, 3));
    const struct ir_block *body = b->block;
    ir_end_loop(b, inner);
    ir_end_loop(b, outer);
    give(n);
    ir_promote_variables(function);

    ck_assert_ptr_null(ir_validate(function));
    ck_assert_ptr_eq(body->loop, inner.header);
    ck_assert_ptr_eq(inner.header->outer_loop, outer.header);
    ck_assert(ir_in_loop(inner.exit, outer.header) && !ir_in_loop(inner.exit, inner.header));
    ck_assert(ir_dominates(outer.header, body) && !ir_dominates(body, inner.exit));
    ck_assert_uint_ge(ir_most_trips(inner.header), 4); /* 1, 4, 7, and the test of 10 */
    ck_assert_uint_le(ir_most_trips(inner.header), 5);
    ck_assert_uint_eq(ir_most_trips(outer.header), UINT32_MAX);
}
END_TEST

START_TEST(takes_a_cycle_with_two_entries_for_no_loop)
{
    begin();
    struct ir_builder left = ir_build_block(function);
    struct ir_builder right = ir_build_block(function);
    ir_branch(b, ir_binary(b, IR_LT, n, ir_int(b, 0)), left.block, right.block);
    ir_jump(&left, right.block);
    ir_jump(&right, left.block);
    ir_analyse_flow(function);
    ck_assert_ptr_null(left.block->loop);
    ck_assert_ptr_null(ir_sole_entry(right.block));
    ck_assert_ptr_eq(right.block->dominator, b->block);
}
END_TEST

START_TEST(turns_a_choice_of_values_into_a_select)
{
    begin();
    uint32_t variable = ir_new_variable(function);
    struct ir_block *join = ir_new_block(function);
    ir_set(b, variable, n);
    ir_branch_away(b, ir_binary(b, IR_GE, n, ir_int(b, 0)), join);
    ir_set(b, variable, ir_int(b, 7));
    ir_jump(b, join);
    b->block = join;
    const struct ir_value *end = give(ir_get(b, variable, IR_INT));
    ir_promote_variables(function);
    ck_assert_uint_eq(count_of(IR_PHI), 1);

    simplify_function(function);
    ck_assert_uint_eq(function->blocks.count, 1);
    ck_assert_int_eq(ir_operand(end, 0)->op, IR_SELECT);
    ck_assert_ptr_eq(ir_operand(ir_operand(end, 0), 1), n);
}
END_TEST

START_TEST(decides_a_test_from_its_mirror_image)
{
    begin();
    struct ir_builder early = ir_build_block(function);
    struct ir_builder never = ir_build_block(function);
    ir_branch_away(b, ir_binary(b, IR_GE, n, ir_int(b, 5)), early.block);
    ir_branch_away(b, ir_binary(b, IR_LE, ir_int(b, 5), n), never.block);
    give(n);
    ir_emit(&early, IR_RETURN, IR_VOID, ir_int(b, 1), NULL);
    ir_emit(&never, IR_RETURN, IR_VOID, ir_int(b, 2), NULL);
    simplify_function(function);
    ck_assert_uint_eq(count_of(IR_BRANCH), 1);
    ck_assert_uint_eq(count_of(IR_RETURN), 2);
}
END_TEST

static bool is_int(const struct ir_value *value, const void *context)
{
    (void)context;
    return value->type == IR_INT;
}

static bool is_barrier(const struct ir_value *value, const void *context)
{
    (void)context;
    return value->op == IR_BARRIER;
}

START_TEST(keeps_values_alive_round_a_loop)
{
    begin();
    struct ir_value *limit = ir_unary(b, IR_NEG, n);
    struct ir_loop loop = ir_begin_loop(b, limit);
    const struct ir_value *barrier = ir_emit(b, IR_BARRIER, IR_VOID, NULL, NULL);
    ir_end_loop(b, loop);
    give(ir_int(b, 0));
    ir_promote_variables(function);

    const struct ir_liveness_query query = {is_int, is_barrier, NULL};
    ir_values live = ir_live_across(function, &query)[barrier->id];
    ck_assert_uint_eq(live.count, 2);
    VEC_EACH (value, live)
        ck_assert(value == limit || value == ir_resolve(loop.counter));
}
END_TEST

START_TEST(validator_names_the_broken_rule)
{
    begin();
    struct ir_value *early = ir_unary(b, IR_NEG, n);
    struct ir_value *late = ir_binary(b, IR_MUL, n, n);
    struct ir_value *end = give(late);
    ir_analyse_flow(function);
    ck_assert_ptr_null(ir_validate(function));

    early->operands.items[0] = late;
    ASSERT_CONTAINS(ir_validate(function), "does not dominate");
    early->operands.items[0] = ir_zero(b, IR_FLOAT);
    ASSERT_CONTAINS(ir_validate(function), "do not suit");
    ir_remove(end);
    ASSERT_CONTAINS(ir_validate(function), "no terminator");
}
END_TEST

START_TEST(orders_components_from_the_leaves_up)
{
    static const uint32_t edges[][2] = {{0, 1}, {1, 2}, {2, 1}, {2, 3}, {3, 3}, {4, 0}};
    vertices successors[5] = {0};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        VEC_PUSH(test_arena(), successors[edges[i][0]], edges[i][1]);
    components found = graph_components(test_arena(), successors, 5, 0);
    ck_assert_uint_eq(found.count, 3);
    ck_assert(found.items[0].cyclic && found.items[0].members.items[0] == 3);
    ck_assert(found.items[1].cyclic && found.items[1].members.count == 2);
    ck_assert(!found.items[2].cyclic && found.items[2].members.items[0] == 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("ir");
    TCase *tests = test_case(suite, "functions");
    tcase_add_test(tests, finds_nested_loops_and_their_trips);
    tcase_add_test(tests, takes_a_cycle_with_two_entries_for_no_loop);
    tcase_add_test(tests, turns_a_choice_of_values_into_a_select);
    tcase_add_test(tests, decides_a_test_from_its_mirror_image);
    tcase_add_test(tests, keeps_values_alive_round_a_loop);
    tcase_add_test(tests, validator_names_the_broken_rule);
    tcase_add_test(tests, orders_components_from_the_leaves_up);
    return suite;
}
