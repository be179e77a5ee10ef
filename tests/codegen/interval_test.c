/* Every result that the constant folder computes must lie in the interval that the analysis gives.
 * The two share no code. */
#include "codegen/bounds/estimate.h"
#include "codegen/ir/build.h"
#include "tests/harness/harness.h"

static const int32_t edges[] = {
    INT32_MIN, INT32_MIN + 1, -65536, -33,           -7,       -2, -1, 0, 1, 2, 5, 31,
    32,        255,           46341,  INT32_MAX - 1, INT32_MAX};
static const enum ir_op ops[] = {IR_ADD, IR_SUB, IR_MUL, IR_DIV,  IR_REM, IR_AND,  IR_OR,
                                 IR_XOR, IR_SHL, IR_SHR, IR_USHR, IR_MIN, IR_MAX,  IR_EQ,
                                 IR_NE,  IR_LT,  IR_LE,  IR_GT,   IR_GE,  IR_BELOW};

static struct interval point(int64_t number)
{
    return (struct interval){number, number};
}

/* An interval around one of the edge values, which reaches to others or to nowhere. */
static struct interval around(size_t edge, size_t form)
{
    size_t last = COUNT_OF(edges) - 1;
    size_t below = form % 3 == 0 ? edge : form % 3 == 1 ? edge - (edge > 0) : 0;
    size_t above = form / 3 == 0 ? edge : form / 3 == 1 ? edge + (edge < last) : last;
    return (struct interval){edges[below], edges[above]};
}

static void check_operands(enum ir_op op, size_t left, size_t right, int64_t result)
{
    for (size_t forms = 0; forms < 81; forms++) {
        struct interval a = around(left, forms % 9);
        struct interval b = around(right, forms / 9);
        struct interval covering = interval_apply(op, a, b);
        bool sound = !interval_is_within(covering, INTERVAL_ALL) ||
                     interval_is_within(point(result), covering);
        if (op >= IR_EQ && result && (op != IR_BELOW || edges[right] >= 0))
            sound &= interval_is_within(point(edges[left]), interval_assume(op, a, b));
        if (!sound)
            ck_abort_msg("%d %s %d, in form %zu", edges[left], ir_ops[op].name, edges[right],
                         forms);
    }
}

START_TEST(covers_every_result)
{
    enum ir_op op = ops[_i];
    struct ir_builder builder = ir_build_block(ir_new_function(test_arena(), "fold"));
    for (size_t left = 0; left < COUNT_OF(edges); left++) {
        for (size_t right = 0; right < COUNT_OF(edges); right++) {
            if ((op == IR_DIV || op == IR_REM) && edges[right] == 0)
                continue;
            const struct ir_value *result = ir_binary(&builder, op, ir_int(&builder, edges[left]),
                                                      ir_int(&builder, edges[right]));
            ck_assert_int_eq(result->op, IR_CONSTANT);
            check_operands(op, left, right, (int64_t)result->bits);
        }
    }
}
END_TEST

START_TEST(is_tight_where_indices_need_it)
{
    struct interval ids = {0, 999};
    ck_assert_int_eq(interval_apply(IR_REM, ids, point(10)).high, 9);
    ck_assert_int_eq(interval_apply(IR_DIV, ids, point(10)).high, 99);
    ck_assert_int_eq(interval_apply(IR_AND, INTERVAL_ALL, point(255)).low, 0);
    ck_assert_int_eq(interval_apply(IR_USHR, INTERVAL_ALL, point(24)).high, 255);
    ck_assert_int_eq(interval_apply(IR_BELOW, ids, point(1000)).low, 1);
    ck_assert_int_eq(interval_apply(IR_BELOW, ids, point(999)).low, 0);
    ck_assert_int_eq(interval_assume(IR_NE, ids, point(0)).low, 1);
}
END_TEST

/* A value as one work-item computes it, and as the analysis has it for all. */
struct sample {
    struct ir_value *value;
    struct estimate estimate;
};

static size_t draw(uint64_t *state, size_t count)
{
    *state = *state * 6364136223846793005U + 1;
    return (size_t)(*state >> 33) % count;
}

START_TEST(estimates_cover_chains_of_operations_on_ids)
{
    static const enum ir_op linear[] = {IR_ADD, IR_SUB, IR_SUB, IR_MUL, IR_SHL, IR_MIN, IR_MAX};
    struct ir_builder builder = ir_build_block(ir_new_function(test_arena(), "fold"));
    uint64_t state = 1;
    for (int chain = 0; chain < 20000; chain++) {
        struct sample samples[14];
        for (uint32_t i = 0; i < 3; i++) {
            size_t first = draw(&state, 5);
            size_t count = 1 + draw(&state, 6);
            int32_t edge = edges[draw(&state, COUNT_OF(edges))];
            samples[i] = (struct sample){
                ir_int(&builder, (int64_t)(first + draw(&state, count))),
                estimate_of_id(i, (struct interval){(int64_t)first, (int64_t)(first + count - 1)})};
            samples[3 + i] = (struct sample){ir_int(&builder, edge), estimate_of(point(edge))};
        }
        for (size_t i = 6; i < COUNT_OF(samples); i++) {
            enum ir_op op = linear[draw(&state, COUNT_OF(linear))];
            const struct sample *a = &samples[draw(&state, i)];
            const struct sample *b = &samples[draw(&state, i)];
            samples[i] = (struct sample){ir_binary(&builder, op, a->value, b->value),
                                         estimate_apply(op, &a->estimate, &b->estimate)};
            if (!interval_is_within(point((int64_t)samples[i].value->bits),
                                    samples[i].estimate.interval))
                ck_abort_msg("step %zu of chain %d", i, chain);
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("interval");
    TCase *tests = test_case(suite, "arithmetic");
    tcase_add_loop_test(tests, covers_every_result, 0, COUNT_OF(ops));
    tcase_add_test(tests, is_tight_where_indices_need_it);
    tcase_add_test(tests, estimates_cover_chains_of_operations_on_ids);
    return suite;
}
