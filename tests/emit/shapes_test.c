/* How the output reads, and that no size or depth of function is too much. */
#include "codegen/emit/emit.h"
#include "support/text.h"
#include "tests/emit/fixture.h"

static struct ir_program *program;
static const struct ir_memory *in;
static const struct ir_memory *out;
static struct ir_builder builder;
static struct ir_builder *const b = &builder;

static void start(void)
{
    program = new_program();
    in = add_buffer(program, "in", 'I', false);
    out = add_buffer(program, "out", 'I', true);
    builder = ir_build_block(program->root);
}

static const char *finish(void)
{
    ir_end(b, IR_RETURN);
    finish_program(program);
    return emit_program(program).source;
}

static struct ir_value *number(int64_t value)
{
    return ir_int(b, value);
}

static struct ir_value *input(int64_t index)
{
    return ir_load(b, in, number(index));
}

static struct ir_value *is_positive(struct ir_value *value)
{
    return ir_binary(b, IR_GT, value, number(0));
}

static struct ir_block *new_block(void)
{
    return ir_new_block(b->function);
}

static void go_on_in(struct ir_block *block)
{
    ir_jump(b, block);
    b->block = block;
}

static void require(struct ir_value *condition, struct ir_block *otherwise)
{
    struct ir_block *next = new_block();
    ir_branch(b, condition, next, otherwise);
    b->block = next;
}

static void set(uint32_t variable, const char *name, struct ir_value *value)
{
    named(ir_set(b, variable, value), name);
}

static struct ir_value *get(uint32_t variable)
{
    return ir_get(b, variable, IR_INT);
}

/* Runs one work-item, and gives out[0]. */
static int32_t run(const char *source, int32_t first, int32_t second)
{
    int32_t inputs[] = {first, second};
    int32_t outputs[2] = {0};
    run_on_device(source, 1,
                  (struct host_buffer[]){{inputs, sizeof inputs}, {outputs, sizeof outputs}}, 2);
    return outputs[0];
}

START_TEST(a_counted_loop_is_a_for)
{
    uint32_t hash = ir_new_variable(b->function);
    set(hash, "hash", number(1));
    struct ir_loop loop = ir_begin_loop(b, named(input(0), "n"));
    struct ir_value *scaled = ir_binary(b, IR_MUL, get(hash), number(31));
    set(hash, "hash", ir_binary(b, IR_ADD, scaled, ir_load(b, in, loop.counter)));
    ir_end_loop(b, loop);
    ir_store(b, out, number(0), get(hash));
    ck_assert_str_eq(finish(),
                     "#pragma OPENCL FP_CONTRACT OFF\n\n"
                     "kernel void run(global const int *restrict in, global int *restrict out)\n"
                     "{\n"
                     "    int n = in[0];\n"
                     "    int hash = 1;\n"
                     "    for (int i = 0; i < n; i++)\n"
                     "        hash = hash * 31u + in[i];\n"
                     "    out[0] = hash;\n"
                     "}\n");
}
END_TEST

START_TEST(shared_values_leave_a_loop_its_clauses)
{
    struct ir_value *n = named(input(0), "n");
    uint32_t i = ir_new_variable(b->function);
    struct ir_block *header = new_block();
    struct ir_block *end = new_block();
    set(i, "i", number(0));
    go_on_in(header);
    struct ir_value *last = exact(ir_binary(b, IR_SUB, n, number(1)));
    require(ir_binary(b, IR_LT, get(i), last), end);
    struct ir_value *next = exact(ir_binary(b, IR_ADD, get(i), number(1)));
    ir_store(b, out, next, last);
    set(i, "i", next);
    ir_jump(b, header);
    b->block = end;
    ASSERT_CONTAINS(finish(), "    for (int i = 0; i < n - 1; i++)\n        out[i + 1] = n - 1;\n");
}
END_TEST

START_TEST(a_flag_is_set_before_the_loop_that_breaks)
{
    uint32_t found = ir_new_variable(b->function);
    set(found, "found", number(-1));
    struct ir_loop loop = ir_begin_loop(b, number(9));
    struct ir_block *next = new_block();
    require(is_positive(ir_load(b, in, loop.counter)), next);
    set(found, "found", exact(ir_binary(b, IR_ADD, loop.counter, number(2))));
    ir_jump(b, loop.exit);
    b->block = next;
    ir_end_loop(b, loop);
    ir_store(b, out, number(0), get(found));
    ASSERT_CONTAINS(finish(), "    int found = -1;\n"
                              "    for (int i = 0; i < 9; i++) {\n"
                              "        if (in[i] > 0) {\n"
                              "            found = i + 2;\n"
                              "            break;\n"
                              "        }\n"
                              "    }\n");
}
END_TEST

START_TEST(branches_become_operators_that_still_guard)
{
    uint32_t result = ir_new_variable(b->function);
    struct ir_block *otherwise = new_block();
    struct ir_block *end = new_block();
    struct ir_value *divisor = named(input(0), "d");
    require(is_positive(divisor), otherwise);
    require(is_positive(exact(ir_binary(b, IR_REM, input(1), divisor))), otherwise);
    set(result, NULL, exact(ir_binary(b, IR_DIV, number(60), divisor)));
    ir_jump(b, end);
    b->block = otherwise;
    set(result, NULL, number(7));
    go_on_in(end);
    ir_store(b, out, number(0), get(result));
    ASSERT_CONTAINS(finish(), "out[0] = d > 0 && in[1] % d > 0 ? 60 / d : 7;\n");
}
END_TEST

START_TEST(a_load_stays_before_a_store)
{
    struct ir_value *old = ir_load(b, out, number(0));
    ir_store(b, out, number(0), exact(ir_binary(b, IR_SUB, ir_load(b, out, number(0)), input(0))));
    ir_store(b, out, number(1), old);
    ASSERT_CONTAINS(finish(), "    int t = out[0];\n    out[0] -= in[0];\n    out[1] = t;\n");
}
END_TEST

START_TEST(copies_on_an_edge_happen_at_once)
{
    uint32_t x = ir_new_variable(b->function);
    uint32_t y = ir_new_variable(b->function);
    set(x, "x", number(3));
    set(y, "y", number(5));
    struct ir_loop loop = ir_begin_loop(b, input(0));
    struct ir_value *old = get(x);
    set(x, "x", get(y));
    set(y, "y", old);
    ir_end_loop(b, loop);
    ir_store(b, out, number(0), ir_binary(b, IR_SUB, get(x), get(y)));
    ck_assert_int_eq(run(finish(), 3, 0), 2);
}
END_TEST

START_TEST(a_switch_falls_through)
{
    struct ir_block *targets[] = {new_block(), new_block(), new_block()};
    ir_cases cases = {(struct ir_case[]){{1, 1}, {2, 2}, {5, 1}}, 3, 3};
    ir_emit(b, IR_SWITCH, IR_VOID, input(0), NULL)->cases = &cases;
    for (uint32_t i = 0; i < COUNT_OF(targets); i++)
        ir_add_edge(b->function, b->block, targets[i]);
    b->block = targets[1];
    ir_store(b, out, number(1), number(1));
    go_on_in(targets[2]);
    ir_store(b, out, number(2), number(2));
    go_on_in(targets[0]);
    ir_store(b, out, number(3), number(3));
    ASSERT_CONTAINS(finish(), "    switch (in[0]) {\n"
                              "    case 1:\n"
                              "    case 5:\n"
                              "        out[1] = 1;\n"
                              "        // falls through\n"
                              "    case 2:\n"
                              "        out[2] = 2;\n"
                              "        break;\n"
                              "    }\n"
                              "    out[3] = 3;\n");
}
END_TEST

START_TEST(a_fault_reaches_the_record)
{
    static const struct source_position position = {"Blur", "check", "Blur.java", 12};
    struct ir_memory *record = add_buffer(program, "fault", 'I', true);
    record->argument.kind = ARGUMENT_FAULT_RECORD;
    struct ir_function *check = add_function(program, "check");
    ir_call(b, check, (ir_values){0}, NULL);
    struct ir_block *end = new_block();
    require(ir_is_pending(b), end);
    struct ir_value *ids[3];
    for (uint32_t i = 0; i < 3; i++)
        ids[i] = ir_emit_indexed(b, IR_GLOBAL_ID, IR_INT, NULL, i);
    struct ir_value *parts[3];
    for (uint32_t i = 0; i < 3; i++)
        parts[i] = ir_emit_indexed(b, IR_PENDING, i == 0 ? IR_INT : IR_LONG, NULL, i);
    struct ir_value *report = ir_emit(b, IR_REPORT, IR_VOID, number(4), NULL);
    report->memory = record;
    for (uint32_t i = 0; i < 6; i++)
        ir_add_operand(b, report, i < 3 ? ids[i] : parts[i - 3]);
    ir_jump(b, end);

    builder = ir_build_block(check);
    builder.position = &position;
    struct ir_block *passed = new_block();
    struct ir_value *id = named(ir_emit_indexed(b, IR_GLOBAL_ID, IR_INT, NULL, 0), "id");
    require(ir_binary(b, IR_EQ, id, number(2)), passed);
    ir_raise(b, number(9), ir_binary(b, IR_SUB, id, number(3)), number(8));
    ir_end(b, IR_UNWIND);
    b->block = passed;
    ir_store(b, out, id, id);
    ir_end(b, IR_RETURN);
    builder = (struct ir_builder){.function = program->root, .block = end};

    const char *source = finish();
    ASSERT_CONTAINS(source,
                    "    if (id == 2)\n        THROW(9, (int)(id - 3u), 8); // Blur.java:12\n");
    int32_t unread = 0;
    int32_t written[4] = {0};
    struct fault_record fault = {0};
    const struct host_buffer buffers[] = {
        {&unread, sizeof unread}, {written, sizeof written}, {&fault, sizeof fault}};
    run_on_device(source, COUNT_OF(written), buffers, COUNT_OF(buffers));
    const struct fault_record expected = {5, 9, {2, 0, 0}, 0, {-1, 8}, {1, 0}};
    ck_assert(memcmp(&fault, &expected, sizeof fault) == 0);
    ck_assert_int_eq(written[2], 0);
    ck_assert_int_eq(written[3], 3);
}
END_TEST

START_TEST(functions_get_only_what_they_use)
{
    const struct ir_memory *count =
        ir_add_memory(program, (struct ir_memory){.name = "count",
                                                  .element = 'J',
                                                  .space = SPACE_PRIVATE,
                                                  .written = true,
                                                  .declared = true,
                                                  .extent.constant = 1});
    struct ir_function *reset = add_function(program, "reset");
    struct ir_builder body = ir_build_block(reset);
    ir_store(&body, count, ir_int(&body, 0), ir_emit(&body, IR_ITEM_NUMBER, IR_LONG, NULL, NULL));
    ir_end(&body, IR_RETURN);
    ir_call(b, reset, (ir_values){0}, NULL);
    ir_emit_indexed(b, IR_BARRIER, IR_VOID, NULL, IR_FENCE_GLOBAL);
    ir_store(b, out, number(0), ir_convert(b, IR_INT, ir_load(b, count, number(0))));
    const char *source = finish();
    ASSERT_CONTAINS(source,
                    "static void reset(long *restrict count)\n{\n    *count = item_number();");
    ASSERT_CONTAINS(source,
                    "*restrict in, global int *out)\n{\n    long count;\n    reset(&count);");
    ck_assert_ptr_null(strstr(source, "exception"));
    ck_assert_int_eq(run(source, 0, 0), 0);
}
END_TEST

/* C compilers give up at 256 levels of brackets. */
enum { DEPTH = 400 };

START_TEST(deep_statements_compile)
{
    struct ir_block *joins[DEPTH];
    struct ir_value *limit = input(0);
    for (int i = 0; i < DEPTH; i++) {
        joins[i] = new_block();
        require(ir_binary(b, IR_GT, limit, number(i)), joins[i]);
        ir_store(b, out, number(1), number(i));
    }
    for (int i = DEPTH; i-- > 0;) {
        ir_store(b, out, number(0), ir_binary(b, IR_ADD, ir_load(b, out, number(0)), number(1)));
        go_on_in(joins[i]);
    }
    ck_assert_int_eq(run(finish(), 321, 0), 321);
}
END_TEST

START_TEST(deep_expressions_compile_and_wrap)
{
    struct ir_value *value = input(0);
    for (int i = 0; i < DEPTH; i++)
        value = ir_binary(b, IR_SUB, input(1), value);
    ir_store(b, out, number(0), value);
    const char *source = finish();
    for (const char *line = source; *line; line = strchr(line, '\n') + 1)
        ck_assert_uint_le(strcspn(line, "\n"), 100);
    ck_assert_int_eq(run(source, 17, 4), 17);
}
END_TEST

static size_t memory_for_loops(int count)
{
    start();
    uint32_t sum = ir_new_variable(b->function);
    for (int i = 0; i < count; i++) {
        struct ir_loop loop = ir_begin_loop(b, input(i));
        struct ir_block *next = new_block();
        require(is_positive(ir_load(b, in, loop.counter)), next);
        set(sum, "sum", ir_binary(b, IR_ADD, get(sum), loop.counter));
        go_on_in(next);
        ir_end_loop(b, loop);
    }
    ir_store(b, out, number(0), get(sum));
    ir_end(b, IR_RETURN);
    finish_program(program);
    size_t before = test_arena()->size;
    const char *source = emit_program(program).source;
    ck_assert_ptr_null(strstr(source, "goto"));
    ck_assert_ptr_null(strstr(source, "                "));
    return test_arena()->size - before;
}

START_TEST(a_long_function_stays_flat_and_takes_linear_memory)
{
    size_t small = memory_for_loops(1000);
    ck_assert_uint_lt(memory_for_loops(4000), 6 * small);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("emit shapes");
    TCase *shapes = test_case(suite, "shapes");
    tcase_add_checked_fixture(shapes, start, NULL);
    tcase_add_test(shapes, a_counted_loop_is_a_for);
    tcase_add_test(shapes, shared_values_leave_a_loop_its_clauses);
    tcase_add_test(shapes, a_flag_is_set_before_the_loop_that_breaks);
    tcase_add_test(shapes, branches_become_operators_that_still_guard);
    tcase_add_test(shapes, a_load_stays_before_a_store);
    tcase_add_test(shapes, copies_on_an_edge_happen_at_once);
    tcase_add_test(shapes, a_switch_falls_through);
    tcase_add_test(shapes, a_fault_reaches_the_record);
    tcase_add_test(shapes, functions_get_only_what_they_use);
    tcase_add_test(shapes, deep_statements_compile);
    tcase_add_test(shapes, deep_expressions_compile_and_wrap);
    tcase_add_test(shapes, a_long_function_stays_flat_and_takes_linear_memory);
    return suite;
}
