/* The decoder: every opcode, the folding of short and wide forms, and the static constraints. */
#include "classfile/bytecode.h"
#include "support/vec.h"
#include "tests/classfile/builder.h"
#include "tests/harness/harness.h"

struct decoded {
    bool accepted;
    struct bytecode bytecode;
    const char *message;
    size_t pc; /* of the error */
};

static struct decoded decode(struct class_recipe recipe)
{
    struct classfile_error error = {.message = ""};
    const struct classfile *file = class_parse(test_arena(), class_build(recipe), &error);
    ck_assert_msg(file, "%s", error.message);
    const struct code *code = file->methods[0].code;
    struct decoded decoded = {0};
    decoded.accepted = bytecode_decode(test_arena(), file, code, &decoded.bytecode, &error);
    decoded.message = error.message;
    decoded.pc = error.offset - code->file_offset;
    return decoded;
}

static struct bytecode decode_well_formed(struct class_recipe recipe)
{
    struct decoded decoded = decode(recipe);
    ck_assert_msg(decoded.accepted, "at %zu: %s", decoded.pc, decoded.message);
    return decoded.bytecode;
}

#define CODE(literal) .code = BLOB(literal)

/* Valid operands by opcode value, from JVMS 6.5 and on purpose not from the table under test. */
static const struct {
    uint8_t first, last;
    struct blob operands;
} operand_samples[] = {
    {16, 16, BLOB("\x01")},
    {17, 17, BLOB("\0\x01")},
    {18, 18, BLOB("\x0a")},
    {19, 19, BLOB("\0\x16")},
    {20, 20, BLOB("\0\x0c")},
    {21, 25, BLOB("\x09")},
    {54, 58, BLOB("\x09")},
    {132, 132, BLOB("\x09\x01")},
    {153, 168, BLOB("\0\x03")},
    {169, 169, BLOB("\x09")},
    {170, 170, BLOB("\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")},
    {171, 171, BLOB("\0\0\0\0\0\0\0\0\0\0\0")},
    {178, 181, BLOB("\0\x11")},
    {182, 184, BLOB("\0\x12")},
    {185, 185, BLOB("\0\x13\x01\0")},
    {186, 186, BLOB("\0\x17\0\0")},
    {187, 187, BLOB("\0\x02")},
    {188, 188, BLOB("\x0a")},
    {189, 189, BLOB("\0\x02")},
    {192, 193, BLOB("\0\x02")},
    {196, 196, BLOB("\x15\x01\0")},
    {197, 197, BLOB("\0\x1b\x02")},
    {198, 199, BLOB("\0\x03")},
    {200, 201, BLOB("\0\0\0\x05")},
};

START_TEST(every_opcode_has_its_length_and_no_other_exists)
{
    for (int value = 0; value < 256; value++) {
        struct text code = {.arena = test_arena()};
        text_append_bytes(&code, &(char){(char)value}, 1);
        for (size_t i = 0; i < COUNT_OF(operand_samples); i++) {
            struct blob operands = operand_samples[i].operands;
            if (operand_samples[i].first <= value && value <= operand_samples[i].last)
                text_append_bytes(&code, operands.bytes, operands.size);
        }
        text_append(&code, "\xb1");
        struct decoded decoded = decode((struct class_recipe){.code = {code.bytes, code.length}});
        ck_assert_msg(decoded.accepted == (value <= 201), "%d: %s", value, decoded.message);
        if (!decoded.accepted)
            continue;
        ck_assert_uint_eq(decoded.bytecode.count, 2);
        ck_assert_int_eq(decoded.bytecode.instructions[0].written, value == 196 ? 21 : value);
        ck_assert_uint_eq(decoded.bytecode.instructions[1].pc, code.length - 1);
    }
}
END_TEST

static const struct {
    struct blob code;
    enum opcode opcode;
    uint32_t slot;
    int32_t value;
} folded[] = {
    {BLOB("\x02\xb1"), OP_SIPUSH, 0, -1},
    {BLOB("\x08\xb1"), OP_SIPUSH, 0, 5},
    {BLOB("\x10\x80\xb1"), OP_SIPUSH, 0, -128},
    {BLOB("\x11\x80\0\xb1"), OP_SIPUSH, 0, -32768},
    {BLOB("\x1b\xb1"), OP_ILOAD, 1, 0},
    {BLOB("\x29\xb1"), OP_DLOAD, 3, 0},
    {BLOB("\x41\xb1"), OP_LSTORE, 2, 0},
    {BLOB("\x4e\xb1"), OP_ASTORE, 3, 0},
    {BLOB("\x17\xff\xb1"), OP_FLOAD, 255, 0},
    {BLOB("\xc4\x37\x01\x2a\xb1"), OP_LSTORE, 298, 0},
    {BLOB("\xc4\xa9\x01\x2b"), OP_RET, 299, 0},
    {BLOB("\x84\x07\xfe\xb1"), OP_IINC, 7, -2},
    {BLOB("\xc4\x84\x01\0\xfc\x18\xb1"), OP_IINC, 256, -1000},
    {BLOB("\x14\0\x0e\xb1"), OP_LDC, 0, 0},
    {BLOB("\xc8\0\0\0\0"), OP_GOTO, 0, 0},
    {BLOB("\xc9\0\0\0\x05\xb1"), OP_JSR, 0, 0},
    {BLOB("\xbc\x04\xb1"), OP_NEWARRAY, 0, ARRAY_TYPE_BOOLEAN},
    {BLOB("\xc5\0\x1b\x02\xb1"), OP_MULTIANEWARRAY, 0, 2},
};

START_TEST(short_and_wide_forms_are_folded)
{
    struct instruction first =
        decode_well_formed((struct class_recipe){.code = folded[_i].code}).instructions[0];
    ck_assert_int_eq(first.opcode, folded[_i].opcode);
    ck_assert_uint_eq(first.slot, folded[_i].slot);
    ck_assert_int_eq(first.value, folded[_i].value);
}
END_TEST

/* After _i nops, so that each amount of padding occurs. The cases are the two highest keys. */
START_TEST(both_switches_give_the_same_cases)
{
    static const uint32_t words[2][5] = {{INT32_MAX - 1, INT32_MAX, 0, 1},
                                         {2, INT32_MAX - 1, 0, INT32_MAX, 1}};
    for (uint32_t is_lookup = 0; is_lookup < 2; is_lookup++) {
        struct text code = {.arena = test_arena()};
        text_append_bytes(&code, "\0\0\0", (size_t)_i);
        text_append(&code, is_lookup ? "\xab" : "\xaa");
        text_append_bytes(&code, "\0\0\0", (size_t)(3 - _i));
        uint32_t after = 24 + 4 * is_lookup - (uint32_t)_i;
        put_u4(&code, 0U - (uint32_t)_i);
        for (uint32_t i = 0; i < 4 + is_lookup; i++)
            put_u4(&code, words[is_lookup][i] + (words[is_lookup][i] <= 1 ? after : 0));
        text_append(&code, "\xb1\xb1");

        struct instruction *found =
            decode_well_formed((struct class_recipe){.code = {code.bytes, code.length}})
                .instructions +
            _i;
        ck_assert_int_eq(found->opcode, OP_LOOKUPSWITCH);
        ck_assert_uint_eq(found->target, 0);
        ck_assert_uint_eq(found->case_count, 2);
        ck_assert_int_eq(found->cases[1].key, INT32_MAX);
        ck_assert_uint_eq(found->cases[0].target, _i + 1);
        ck_assert_uint_eq(found->cases[1].target, _i + 2);
    }
}
END_TEST

START_TEST(jumps_and_ranges_count_instructions)
{
    struct bytecode bytecode = decode_well_formed((struct class_recipe){
        CODE("\x11\0\0\x99\0\x06\xa7\xff\xfd\xb1"),
        .handlers = BLOB("\0\x03\0\x0a\0\x06\0\x02\0\0\0\x03\0\x09\0\0"),
    });
    ck_assert_uint_eq(bytecode.instructions[1].target, 3);
    ck_assert_uint_eq(bytecode.instructions[2].target, 1);
    ck_assert_uint_eq(bytecode.range_count, 2);
    ck_assert(bytecode.ranges[0].start == 1 && bytecode.ranges[0].end == 4);
    ck_assert_uint_eq(bytecode.ranges[0].handler, 2);
    ck_assert_str_eq(bytecode.ranges[0].catch_type, "T");
    ck_assert_ptr_null(bytecode.ranges[1].catch_type);
}
END_TEST

START_TEST(dead_code_at_the_end_is_dropped)
{
    struct bytecode bytecode = decode_well_formed((struct class_recipe){
        CODE("\0\xb1\0\0"),
        .handlers = BLOB("\0\x02\0\x04\0\x01\0\0\0\0\0\x04\0\x01\0\0"),
    });
    ck_assert_uint_eq(bytecode.count, 2);
    ck_assert_uint_eq(bytecode.range_count, 1);
    ck_assert_uint_eq(bytecode.ranges[0].end, 2);
}
END_TEST

static const struct {
    const char *message;
    size_t pc;
    struct class_recipe recipe;
} malformed[] = {
    {"unknown opcode 0xca", 1, {CODE("\0\xca\xb1")}},
    {"the last instruction is cut off", 3, {CODE("\xb1\x11\0")}},
    {"iadd has no wide form", 0, {CODE("\xc4\x60\xb1")}},
    {"wide has no wide form", 0, {CODE("\xc4\xc4\xb1")}},
    {"iload uses local 300", 0, {CODE("\xc4\x15\x01\x2c\xb1")}},
    {"dstore uses local 300", 0, {CODE("\xc4\x39\x01\x2b\xb1")}},
    {"offset 1, where no instruction starts", 0, {CODE("\xa7\0\x01")}},
    {"offset 3,", 0, {CODE("\xa7\0\x03")}},
    {"offset -1,", 1, {CODE("\0\xa7\xff\xfe")}},
    {"offset -2147483648,", 1, {CODE("\0\xc8\x7f\xff\xff\xff")}},
    {"runs off the end", 1, {CODE("\0")}},
    {"runs off the end", 5, {CODE("\x99\0\x04\xb1\0")}},
    {"runs off the end", 2, {CODE("\xb1\0"), .handlers = BLOB("\0\0\0\x01\0\x01\0\0")}},
    {"handler refers to offset 1", 5, {CODE("\x10\0\xb1"), .handlers = BLOB("\0\0\0\x01\0\0\0\0")}},
    {"low key above", 0, {CODE("\xaa\0\0\0\0\0\0\0\0\0\0\x01\0\0\0\0")}},
    {"cut off", 16, {CODE("\xaa\0\0\0\0\0\0\0\x80\0\0\0\x7f\xff\xff\xff")}},
    {"cut off", 12, {CODE("\xab\0\0\0\0\0\0\0\xff\xff\xff\xff")}},
    {"do not rise", 0, {CODE("\xab\0\0\0\0\0\0\0\0\0\0\x02\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")}},
    {"ldc cannot take constant #12", 0, {CODE("\x12\x0c\xb1")}},
    {"ldc2_w cannot take constant #22", 0, {CODE("\x14\0\x16\xb1")}},
    {"#1 is Utf8", 0, {CODE("\x12\x01\xb1")}},
    {"must be Fieldref", 0, {CODE("\xb4\0\x12\xb1")}},
    {"must be Methodref", 0, {CODE("\xb6\0\x13\xb1")}},
    {"invokestatic cannot take constant #31",
     0,
     {CODE("\xb8\0\x1f\xb1"), .constant_count = 3,
      .constants = BLOB("\x0a\0\x02\0\x20\x0c\0\x21\0\x06\x01\0\x06<init>")}},
    {"not 1 and 0", 0, {CODE("\xb9\0\x13\x02\0\xb1")}},
    {"not 0 and 0", 0, {CODE("\xba\0\x17\0\x01\xb1")}},
    {"new cannot take", 0, {CODE("\xbb\0\x1b\xb1")}},
    {"unknown array type 12", 0, {CODE("\xbc\x0c\xb1")}},
    {"3 dimensions of [[I", 0, {CODE("\xc5\0\x1b\x03\xb1")}},
    {"0 dimensions", 0, {CODE("\xc5\0\x1b\0\xb1")}},
};

START_TEST(a_broken_rule_is_named_and_placed)
{
    struct decoded decoded = decode(malformed[_i].recipe);
    ck_assert(!decoded.accepted);
    ASSERT_CONTAINS(decoded.message, malformed[_i].message);
    ck_assert_uint_eq(decoded.pc, malformed[_i].pc);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("bytecode");
    TCase *tests = test_case(suite, "decode");
    tcase_add_test(tests, every_opcode_has_its_length_and_no_other_exists);
    tcase_add_loop_test(tests, short_and_wide_forms_are_folded, 0, COUNT_OF(folded));
    tcase_add_loop_test(tests, both_switches_give_the_same_cases, 0, 4);
    tcase_add_test(tests, jumps_and_ranges_count_instructions);
    tcase_add_test(tests, dead_code_at_the_end_is_dropped);
    tcase_add_loop_test(tests, a_broken_rule_is_named_and_placed, 0, COUNT_OF(malformed));
    return suite;
}
