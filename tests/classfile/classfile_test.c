/* The parser: well-formed files of every kind, and each rule that a file can break. */
#include <stdlib.h>

#include "classfile/disassemble.h"
#include "classfile/names.h"
#include "support/vec.h"
#include "tests/classfile/builder.h"
#include "tests/harness/harness.h"

static const struct classfile *parse_well_formed(struct blob blob)
{
    struct classfile_error error = {0};
    const struct classfile *file = class_parse(test_arena(), blob, &error);
    ck_assert_msg(file, "at byte %zu: %s", error.offset, error.message);
    return file;
}

static struct classfile_error parse_malformed(struct blob blob)
{
    struct classfile_error error = {0};
    ck_assert_ptr_null(class_parse(test_arena(), blob, &error));
    ck_assert_uint_le(error.offset, blob.size);
    return error;
}

/* ---- What javac writes ---- */

static struct blob read_sample(void)
{
    struct blob sample;
    sample.bytes = test_read_file(getenv("SAMPLE_CLASS"), &sample.size);
    return sample;
}

static const struct member *find_member(const struct member *members, uint32_t count,
                                        const char *name)
{
    uint32_t i = 0;
    while (i < count && !text_equal(members[i].name, name))
        i++;
    ck_assert_uint_lt(i, count);
    return &members[i];
}

START_TEST(the_outline_and_constant_fields_are_read)
{
    const struct classfile *file = parse_well_formed(read_sample());
    ck_assert_str_eq(file->name, "Sample");
    ck_assert_str_eq(file->super_name, "java/lang/Object");
    ck_assert_str_eq(file->source_file, "Sample.java");
    ck_assert_uint_eq(file->interface_count, 2);
    ck_assert_str_eq(file->interfaces[1], "java/lang/Runnable");
    ck_assert(file->access & ACC_ABSTRACT);
    ck_assert_int_eq(find_member(file->fields, file->field_count, "LARGE")->constant_value->bits,
                     -5000000000);
    ck_assert_str_eq(find_member(file->fields, file->field_count, "GREETING")->constant_value->text,
                     "\xc0\x80 \xc3\xa9 \xed\xa0\xbd\xed\xb8\x80");
}
END_TEST

START_TEST(annotations_keep_their_numbers_and_strings)
{
    const struct classfile *file = parse_well_formed(read_sample());
    const struct annotation *marked = annotations_find(file->annotations, "LSample$Marked;");
    ck_assert_uint_eq(marked->element_count, 2);
    ck_assert_uint_eq(annotation_value(marked, "number")->bits, 7);
    ck_assert_str_eq(annotation_value(marked, "text")->text, "class");
    ck_assert_ptr_null(annotation_value(marked, "kinds"));
    ck_assert_ptr_null(annotations_find(file->annotations, "Ljava/lang/Deprecated;"));

    struct annotations both = find_member(file->fields, file->field_count, "cells")->annotations;
    ck_assert_ptr_nonnull(annotations_find(both, "Ljava/lang/Deprecated;"));
    ck_assert_int_eq(annotation_value(annotations_find(both, "LSample$Marked;"), "number")->bits,
                     -1);
}
END_TEST

START_TEST(code_has_its_handlers_lines_and_locals)
{
    const struct classfile *file = parse_well_formed(read_sample());
    const struct code *code = find_member(file->methods, file->method_count, "divide")->code;
    ck_assert_uint_eq(code->handler_count, 1);
    ck_assert_str_eq(code->handlers[0].catch_type, "java/lang/ArithmeticException");
    ck_assert_uint_eq(code->lines[0].line, 28);
    ck_assert_uint_eq(code->local_count, 5);
    ck_assert_mem_eq(read_sample().bytes + code->file_offset, code->bytes, code->length);
}
END_TEST

START_TEST(the_listing_shows_operands)
{
    static const char *const expected[] = {
        "class Sample\n",
        "field static final LARGE J = -5000000000L\n",
        "annotation LSample$Marked; number=7 text=\"class\"\n",
        "method static choose (I)I\n",
        "    line 28\n        0: iload_1\n",
        ": multianewarray [[F 2\n",
        ": invokeinterface java/util/function/IntSupplier.getAsInt ()I\n",
        " from java/lang/invoke/LambdaMetafactory.metafactory\n",
        ": ldc2_w 0.25d\n",
        ": ldc 1.5f\n",
        ": iinc 0 1000\n",
        ": newarray int\n",
        " case -70: ",
        "catch java/lang/ArithmeticException from 8 to ",
    };
    struct text listing = {.arena = test_arena()};
    struct classfile_error error;
    ck_assert(classfile_disassemble(&listing, parse_well_formed(read_sample()), &error));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ASSERT_CONTAINS(text_string(&listing), expected[i]);
}
END_TEST

/* ---- Damage ---- */

static struct blob specimen(int which)
{
    return which ? read_sample() : class_build((struct class_recipe){0});
}

START_TEST(every_truncation_is_reported_where_the_file_ends)
{
    struct blob whole = specimen(_i);
    for (size_t size = 0; size < whole.size; size++) {
        struct classfile_error error = parse_malformed((struct blob){whole.bytes, size});
        ck_assert_uint_eq(error.offset, size);
        ck_assert_str_eq(error.message, "the file is cut off");
    }
}
END_TEST

/* The listing touches every pointer and index in the model. */
static bool survives(struct blob blob)
{
    struct arena arena = {.exhausted = test_arena()->exhausted};
    struct classfile_error error = {0};
    const struct classfile *file = class_parse(&arena, blob, &error);
    bool accepted = file && classfile_disassemble(&(struct text){.arena = &arena}, file, &error);
    if (!accepted && (!error.message || !*error.message || error.offset > blob.size))
        ck_abort_msg("a refusal has no message, or the offset %zu", error.offset);
    arena_release(&arena);
    return accepted;
}

START_TEST(every_corrupt_byte_gives_a_class_or_an_error)
{
    static const char flips[] = {1, 2, 0x10, (char)0x80, (char)0xff};
    struct blob blob = specimen(_i);
    char *bytes = arena_copy(test_arena(), blob.bytes, blob.size);
    size_t refusals = 0;
    for (size_t at = 0; at < blob.size; at++) {
        for (size_t i = 0; i <= COUNT_OF(flips); i++) {
            bytes[at] = (char)(i < COUNT_OF(flips) ? blob.bytes[at] ^ flips[i] : 0);
            refusals += !survives((struct blob){bytes, blob.size});
        }
        bytes[at] = blob.bytes[at];
    }
    ck_assert_uint_gt(refusals, 2 * blob.size);
}
END_TEST

/* ---- Built files ---- */

START_TEST(every_tag_is_resolved)
{
    const struct constant *pool = parse_well_formed(specimen(0))->constants;
    ck_assert_uint_eq(pool[AT_INTEGER].bits, 0xfffffffffffffffe);
    ck_assert_uint_eq(pool[AT_FLOAT].bits, 0xbf800000);
    ck_assert_uint_eq(pool[AT_LONG].bits, 0x8000000180000002);
    ck_assert_int_eq(pool[AT_LONG + 1].tag, CONSTANT_NONE);
    ck_assert_uint_eq(pool[AT_DOUBLE].bits, 0x4004000000000000);
    ck_assert_str_eq(pool[AT_ARRAY].text, "[[I");
    ck_assert_str_eq(pool[AT_STRING].text, "m");
    ck_assert_str_eq(pool[AT_MODULE].text, "m");
    ck_assert_str_eq(pool[AT_PACKAGE].text, "m");
    ck_assert_str_eq(pool[AT_FIELD_PAIR].descriptor, "I");
    ck_assert_str_eq(pool[AT_METHOD_TYPE].descriptor, "()V");
    for (int at = AT_FIELD; at <= AT_HANDLE; at++) {
        ck_assert_str_eq(pool[at].class_name, "T");
        ck_assert_str_eq(pool[at].name, "m");
        ck_assert_str_eq(pool[at].descriptor, at == AT_FIELD ? "I" : "()V");
    }
    ck_assert_int_eq(pool[AT_HANDLE].reference_kind, REF_INVOKE_STATIC);
    ck_assert_ptr_eq(pool[AT_DYNAMIC].bootstrap->handle, &pool[AT_HANDLE]);
    ck_assert_ptr_eq(pool[AT_INVOKE_DYNAMIC].bootstrap->arguments[0], &pool[AT_METHOD_TYPE]);
}
END_TEST

START_TEST(every_version_from_java_1_1_on_is_read)
{
    for (uint32_t major = 45; major < 100; major++) {
        struct class_recipe recipe = {.major_version = major,
                                      .minor_version = major == 45 ? 3 : 0xffff};
        const struct classfile *file = parse_well_formed(class_build(recipe));
        ck_assert_uint_eq(file->major_version, major);
        ck_assert_uint_eq(file->minor_version, recipe.minor_version);
    }
}
END_TEST

#define CONSTANTS(count, literal) .constant_count = (count), .constants = BLOB(literal)

static const struct class_recipe unusual[] = {
    {.attribute = BLOB("\0\x05\0\0\0\x03xyz")},                /* an unknown attribute */
    {.attribute = BLOB("\0\x1c\0\0\0\x01x")},                  /* a misplaced one */
    {CONSTANTS(2, "\x07\0\x20\x01\0\x01X")},                   /* a forward reference */
    {CONSTANTS(1, "\x01\0\x02\xc1\x81"), .major_version = 47}, /* overlong UTF-8 */
    {CONSTANTS(1, "\x0f\x06\0\x13")}, /* a handle to an interface's static method */
};

START_TEST(what_the_jvm_accepts_is_accepted)
{
    ck_assert_str_eq(parse_well_formed(class_build(unusual[_i]))->name, "T");
}
END_TEST

static const struct {
    const char *message;
    struct class_recipe recipe;
} malformed[] = {
    {"version 44", {.major_version = 44}},
    {"unknown constant tag 21 in a class file of version 99",
     {CONSTANTS(1, "\x15\0\0"), .major_version = 99}},
    {"unknown constant tag 2", {CONSTANTS(1, "\x02\0\0")}},
    {"modified UTF-8", {CONSTANTS(1, "\x01\0\x01\0")}},
    {"modified UTF-8", {CONSTANTS(1, "\x01\0\x01\x80")}},
    {"modified UTF-8", {CONSTANTS(1, "\x01\0\x02\xe2\x82")}},
    {"modified UTF-8", {CONSTANTS(1, "\x01\0\x02\xc3\x28")}},
    {"modified UTF-8", {CONSTANTS(1, "\x01\0\x02\xc0\xaf")}},
    {"modified UTF-8", {CONSTANTS(1, "\x01\0\x04\xf0\x9f\x98\x80")}},
    {"overruns the constant pool", {CONSTANTS(1, "\x05\0\0\0\0\0\0\0\0")}},
    {"#32 is outside the constant pool", {CONSTANTS(1, "\x08\0\x20")}},
    {"#0 is unusable", {CONSTANTS(1, "\x08\0\0")}},
    {"#13 is unusable", {CONSTANTS(1, "\x08\0\x0d")}},
    {"#31 is Class, but must be Utf8", {CONSTANTS(1, "\x07\0\x1f")}},
    {"\"[X\" is not a valid class name", {CONSTANTS(2, "\x07\0\x20\x01\0\x02[X")}},
    {"\"I\" is not a valid method type", {CONSTANTS(1, "\x10\0\x07")}},
    {"\"m\" is not a valid descriptor", {CONSTANTS(1, "\x0c\0\x05\0\x05")}},
    {"\"()V\" is not a valid field type", {CONSTANTS(1, "\x09\0\x02\0\x08")}},
    {"\"I\" is not a valid method type", {CONSTANTS(1, "\x0a\0\x02\0\x09")}},
    {"<clinit>()V cannot be called",
     {CONSTANTS(3, "\x0a\0\x02\0\x20\x0c\0\x21\0\x06\x01\0\x08<clinit>")}},
    {"unknown kind of method handle 10", {CONSTANTS(1, "\x0f\x0a\0\x12")}},
    {"must be Fieldref", {CONSTANTS(1, "\x0f\x01\0\x12")}},
    {"kind 8 cannot name m", {CONSTANTS(1, "\x0f\x08\0\x12")}},
    {"no bootstrap method 1", {CONSTANTS(1, "\x12\0\x01\0\x08")}},
    {"has 0 bytes", {.code = BLOB("")}},
    {"range is empty", {.handlers = BLOB("\0\0\0\0\0\0\0\0")}},
    {"outside the code", {.handlers = BLOB("\0\0\0\x02\0\0\0\0")}},
    {"the array type [[I", {.handlers = BLOB("\0\0\0\x01\0\0\0\x1b")}},
    {"native method m has code", {.method_access = ACC_NATIVE}},
    {"m ()V is declared twice", {.method_twice = true}},
    {"a second BootstrapMethods", {.attribute = BLOB("\0\x1d\0\0\0\x02\0\0")}},
    {"longer than its contents", {.attribute = BLOB("\0\x1e\0\0\0\x03\0\0\0")}},
    {"an attribute is cut off", {.attribute = BLOB("\0\x1e\0\0\0\x02\0\x01")}},
    {"bytes after the end", {.attribute = BLOB("\0\x05\0\0\0\0!")}},
};

START_TEST(a_broken_rule_is_named)
{
    struct classfile_error error = parse_malformed(class_build(malformed[_i].recipe));
    ASSERT_CONTAINS(error.message, malformed[_i].message);
}
END_TEST

START_TEST(the_offset_is_that_of_the_fault)
{
    struct blob blob = class_build((struct class_recipe){CONSTANTS(1, "\x01\0\x03ok\xf8")});
    ck_assert_int_eq(blob.bytes[parse_malformed(blob).offset], '\xf8');
    ck_assert_uint_eq(parse_malformed((struct blob)BLOB("PK\x03\x04 and so on")).offset, 0);
}
END_TEST

START_TEST(endless_nesting_of_annotations_is_refused)
{
    enum { DEPTH = 1000000 };
    struct text attribute = {.arena = test_arena()};
    put_u2(&attribute, AT_ANNOTATIONS_NAME);
    put_u4(&attribute, 8 + 3 * DEPTH);
    text_append_bytes(&attribute, "\0\x01\0\x07\0\x01\0\x05", 8);
    for (int i = 0; i < DEPTH; i++)
        text_append_bytes(&attribute, "[\0\x01", 3);
    struct class_recipe recipe = {.attribute = {attribute.bytes, attribute.length}};
    struct classfile_error error = parse_malformed(class_build(recipe));
    ASSERT_CONTAINS(error.message, "nested more than");
}
END_TEST

/* ---- Names ---- */

static const char *repeated(const char *before, char letter, size_t count, const char *after)
{
    char *run = memset(arena_array(test_arena(), count + 1, 1), letter, count);
    return text_format(test_arena(), "%s%s%s", before, run, after);
}

START_TEST(names_and_descriptors_follow_the_grammar)
{
    static const char *const bad_fields[] = {"",     "V",    "[",      "[V",    "II",   "L;",  "La",
                                             "L/a;", "La/;", "La//b;", "La.b;", "L[I;", "La;I"};
    static const char *const bad_methods[] = {"",     "(",   "()",    "(V)V",
                                              "()VV", "I)V", "(La)V", "()[V"};
    for (size_t i = 0; i < COUNT_OF(bad_fields); i++)
        ck_assert_msg(!descriptor_is_field(bad_fields[i]), "%s", bad_fields[i]);
    for (size_t i = 0; i < COUNT_OF(bad_methods); i++)
        ck_assert_msg(!descriptor_is_method(bad_methods[i]), "%s", bad_methods[i]);
    ck_assert(descriptor_is_method("(La)b;[JD)[La b;"));
    ck_assert_uint_eq(descriptor_parameter_slots("(La)b;[JD)V"), 4);
    ck_assert(descriptor_is_field(repeated("", '[', 255, "I")));
    ck_assert(!descriptor_is_field(repeated("", '[', 256, "I")));
    ck_assert(descriptor_is_method(repeated("(I", 'J', 127, ")V")));
    ck_assert(!descriptor_is_method(repeated("(", 'J', 128, ")V")));
    ck_assert(name_is_class("a/b$1") && !name_is_class("../a") && !name_is_class("/a"));
    ck_assert(name_is_method("<init>") && !name_is_method("<m>") && name_is_field("<m>"));
}
END_TEST

START_TEST(names_are_spelt_for_people)
{
    struct arena *arena = test_arena();
    ck_assert_str_eq(name_in_java(arena, "a/B$C"), "a.B$C");
    ck_assert_str_eq(name_in_java(arena, "[[La/B;"), "a.B[][]");
    ck_assert_str_eq(descriptor_in_java(arena, "Z"), "boolean");
    ck_assert_str_eq(name_in_utf8(arena, "\xc3\xa9\xed\xa0\xbd\xed\xb8\x80"), "\u00e9\U0001f600");
    ck_assert_str_eq(name_in_utf8(arena, "\xc0\x80-\xed\xb8\x80-\xed\xa0\xbd"),
                     "\ufffd-\ufffd-\ufffd");
    ck_assert_str_eq(name_in_utf8(arena, "\xed\xa0"), "\xed\xa0");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("classfile");
    TCase *tests = test_case(suite, "javac");
    tcase_add_test(tests, the_outline_and_constant_fields_are_read);
    tcase_add_test(tests, annotations_keep_their_numbers_and_strings);
    tcase_add_test(tests, code_has_its_handlers_lines_and_locals);
    tcase_add_test(tests, the_listing_shows_operands);
    tests = test_case(suite, "damage");
    tcase_add_loop_test(tests, every_truncation_is_reported_where_the_file_ends, 0, 2);
    tcase_add_loop_test(tests, every_corrupt_byte_gives_a_class_or_an_error, 0, 2);
    tests = test_case(suite, "built");
    tcase_add_test(tests, every_tag_is_resolved);
    tcase_add_test(tests, every_version_from_java_1_1_on_is_read);
    tcase_add_loop_test(tests, what_the_jvm_accepts_is_accepted, 0, COUNT_OF(unusual));
    tcase_add_loop_test(tests, a_broken_rule_is_named, 0, COUNT_OF(malformed));
    tcase_add_test(tests, the_offset_is_that_of_the_fault);
    tcase_add_test(tests, endless_nesting_of_annotations_is_refused);
    tests = test_case(suite, "names");
    tcase_add_test(tests, names_and_descriptors_follow_the_grammar);
    tcase_add_test(tests, names_are_spelt_for_people);
    return suite;
}
