/* Names and literals: whatever a class file holds, the source says exactly that and nothing else.
 */
#include "codegen/emit/emit.h"
#include "codegen/emit/literals.h"
#include "codegen/emit/names.h"
#include "support/text.h"
#include "tests/emit/fixture.h"

static const char *const spellings[][2] = {
    {"count", "count"},
    {"val$data", "data"},
    {"this$0.width", "outer_width"},
    {"lambda$run$0", "lambda_run_0"},
    {"tile_$local$", "tile_local"},
    {"<init>", "init"},
    {"gr\xc3\xb6\xc3\x9f"
     "e",
     "gru00f6u00dfe"},
    {"9lives", "n9lives"},
    {"$", "t"},
    {"__kernel", "kernel_"},
    {"float4", "float4_"},
    {"get_global_id", "get_global_id_"},
    {"SBOX", "sbox"},
    {"INT", "int_"},
    {"N", "N"},
    {"a; } /*", "a"},
};

START_TEST(hints_are_spelt_recognisably)
{
    struct names names = {.arena = test_arena()};
    ck_assert_str_eq(names_take(&names, spellings[_i][0]), spellings[_i][1]);
}
END_TEST

START_TEST(a_name_is_free_again_after_its_scope)
{
    struct names outer = {.arena = test_arena()};
    struct names names = {.arena = test_arena(), .outer = &outer};
    names_reserve(&outer, "x_2");
    ck_assert_str_eq(names_take(&names, "x"), "x");
    ck_assert_str_eq(names_take(&names, "x"), "x_3");
    names_release(&names, 0);
    ck_assert_str_eq(names_take(&names, "x"), "x");
}
END_TEST

static const char *const hostile[] = {
    "",         "NULL",      "INT_MAX",     "M_PI",    "CLK_sRGB",  "cl_khr_fp64",
    "__LINE__", "global",    "half",        "uint16",  "size_t",    "barrier",
    "min",      "pending",   "int_divide",  "THROW",   "main",      "vec_step",
    "as_float", "printf",    "linux",       "*/ x /*", "a\nb",      "\\",
    "\xc0\x80", "\xff\xfe",  "\xe2\x82",    "true",    "t",         "result",
    "inline",   "image2d_t", "convert_int", "run",     "LLVM_15_0", "step",
};

/* Each hint names a buffer, a function, its parameter, a variable and the source file. */
START_TEST(hostile_names_stay_names)
{
    struct ir_program *program = new_program();
    struct ir_builder root = ir_build_block(program->root);
    struct host_buffer buffers[COUNT_OF(hostile)];
    int32_t numbers[COUNT_OF(hostile)] = {0};
    for (int32_t i = 0; i < (int32_t)COUNT_OF(hostile); i++) {
        const struct ir_memory *memory = add_buffer(program, hostile[i], 'I', true);
        struct ir_function *function = add_function(program, hostile[i]);
        const char *file = text_format(test_arena(), "%s\n#error\n?\?/", hostile[i]);
        function->position = arena_copy(test_arena(), &(struct source_position){"A", "b", file, 0},
                                        sizeof *function->position);
        struct ir_value *parameter = ir_add_parameter(function, IR_INT, hostile[i]);
        struct ir_builder body = ir_build_block(function);
        struct ir_value *local = ir_binary(&body, IR_DIV, ir_int(&body, 1000), parameter);
        ir_store(&body, memory, ir_int(&body, 0), named(local, hostile[i]));
        ir_end(&body, IR_RETURN);

        ir_values arguments = {0};
        VEC_PUSH(test_arena(), arguments, ir_int(&root, i + 1));
        ir_call(&root, function, arguments, NULL);
        buffers[i] = (struct host_buffer){&numbers[i], sizeof numbers[i]};
    }
    ir_end(&root, IR_RETURN);
    finish_program(program);
    run_on_device(emit_program(program).source, 1, buffers, COUNT_OF(hostile));
    for (int32_t i = 0; i < (int32_t)COUNT_OF(hostile); i++)
        ck_assert_int_eq(numbers[i], 1000 / (i + 1));
}
END_TEST

static const struct {
    enum ir_type type;
    uint64_t bits;
    const char *text;
} literals[] = {
    {IR_FLOAT, 0x3dcccccd, "0.1f"},
    {IR_FLOAT, 0x42c80000, "100.0f"},
    {IR_FLOAT, 0x40490fdb, "3.1415927f"},
    {IR_FLOAT, 1, "1e-45f"},
    {IR_FLOAT, 0x7f7fffff, "3.4028235e38f"},
    {IR_FLOAT, 0x7fc00000, "as_float(0x7fc00000u)"},
    {IR_DOUBLE, 0, "0.0"},
    {IR_DOUBLE, 0x3f50624dd2f1a9fc, "0.001"},
    {IR_DOUBLE, 0x3fd3333333333334, "0.30000000000000004"},
    {IR_INT, (uint64_t)INT32_MIN, "INT_MIN"},
    {IR_LONG, (uint64_t)INT64_MIN, "LONG_MIN"},
    {IR_LONG, 5, "5L"},
};

START_TEST(literals_are_short)
{
    const struct c_expression *literal =
        literal_of(test_arena(), literals[_i].type, literals[_i].bits, LITERAL_PLAIN);
    ck_assert_str_eq(literal->text, literals[_i].text);
}
END_TEST

START_TEST(literals_keep_their_bits)
{
    enum { COUNT = 400 };
    static const uint64_t edges[][2] = {
        {0x80000000, 0x8000000000000000}, {0xff800000, 0xfff0000000000000},
        {0xffc12345, 0xfff8000012345678}, {0x007fffff, 0x000fffffffffffff},
        {0x4b800000, 0x4170000000000000}, {0x38d1b717, 0x3f1a36e2eb1c432d},
    };
    struct ir_program *program = new_program();
    const struct ir_memory *floats = add_buffer(program, "floats", 'F', true);
    const struct ir_memory *doubles = add_buffer(program, "doubles", 'D', true);
    struct ir_builder root = ir_build_block(program->root);
    uint32_t narrow[2][COUNT] = {0};
    uint64_t wide[2][COUNT] = {0};
    for (uint32_t i = 0; i < COUNT; i++) {
        wide[0][i] = i < COUNT_OF(edges) ? edges[i][1] : i * 0x9e3779b97f4a7c15U;
        narrow[0][i] = i < COUNT_OF(edges) ? edges[i][0] : wide[0][i] >> 32;
        ir_store(&root, floats, ir_int(&root, i),
                 ir_constant(root.function, IR_FLOAT, narrow[0][i]));
        ir_store(&root, doubles, ir_int(&root, i),
                 ir_constant(root.function, IR_DOUBLE, wide[0][i]));
    }
    ir_end(&root, IR_RETURN);
    finish_program(program);
    struct emitted emitted = emit_program(program);
    ck_assert(emitted.uses_double);
    run_on_device(emitted.source, 1,
                  (struct host_buffer[]){{narrow[1], sizeof narrow[1]}, {wide[1], sizeof wide[1]}},
                  2);
    ck_assert_mem_eq(narrow[0], narrow[1], sizeof narrow[0]);
    ck_assert_mem_eq(wide[0], wide[1], sizeof wide[0]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("emit names");
    TCase *names = test_case(suite, "names");
    tcase_add_loop_test(names, hints_are_spelt_recognisably, 0, COUNT_OF(spellings));
    tcase_add_test(names, a_name_is_free_again_after_its_scope);
    tcase_add_test(names, hostile_names_stay_names);
    TCase *numbers = test_case(suite, "literals");
    tcase_add_loop_test(numbers, literals_are_short, 0, COUNT_OF(literals));
    tcase_add_test(numbers, literals_keep_their_bits);
    return suite;
}
