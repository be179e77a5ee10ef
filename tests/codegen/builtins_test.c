/* Holds the table of built-ins in step with the device library and the prelude. */
#include "classfile/classfile.h"
#include "codegen/classes/library.h"
#include "codegen/emit/prelude.h"
#include "codegen/ir/builtins.h"
#include "tests/harness/harness.h"

static const struct classfile *library_class(const char *name)
{
    size_t i = 0;
    while (i < library_class_count && !text_equal(library_classes[i].name, name))
        i++;
    ck_assert_uint_lt(i, library_class_count);
    struct classfile_error error;
    return classfile_parse(test_arena(), library_bytes() + library_classes[i].offset,
                           library_classes[i].size, &error);
}

START_TEST(each_native_of_the_library_has_a_pure_row)
{
    const struct classfile *class = library_class("bc2cl/device/OpenCL");
    uint32_t natives = 0;
    for (uint32_t i = 0; i < class->method_count; i++) {
        const struct member *method = &class->methods[i];
        if (!(method->access & ACC_NATIVE))
            continue;
        const struct ir_builtin *row = builtin_find(method->name);
        ck_assert_msg(row && !(row->traits & BUILTIN_IMPURE), "%s has no pure row", method->name);
        natives++;
    }
    ck_assert_uint_gt(natives, 0);
}
END_TEST

START_TEST(a_row_is_a_helper_just_if_the_prelude_defines_it)
{
    prelude_helpers helpers = prelude_read(&(struct ir_program){.arena = test_arena()});
    for (size_t i = 0; i < BUILTIN_ROW_COUNT; i++) {
        const struct ir_builtin *row = &ir_builtins[i];
        bool is_helper = row->traits & BUILTIN_HELPER;
        ck_assert_msg(prelude_has(&helpers, row->name) == is_helper, "%s", row->name);
    }
}
END_TEST

START_TEST(no_row_hides_another)
{
    for (size_t i = 0; i < BUILTIN_ROW_COUNT; i++)
        ck_assert_msg(builtin_find(ir_builtins[i].name)->id == i, "%s", ir_builtins[i].name);
}
END_TEST

START_TEST(authors_may_name_families_but_no_helpers)
{
    ck_assert_int_eq(builtin_find("sub_group_reduce_add")->id, BUILTIN_ANY_SUB_GROUP);
    ck_assert(builtin_takes_scalars("native_sin"));
    ck_assert(!builtin_takes_scalars("native_sin(x)"));
    ck_assert(!builtin_takes_scalars("float_pow"));
    ck_assert(!builtin_takes_scalars("sine"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("builtins");
    TCase *tests = test_case(suite, "table");
    tcase_add_test(tests, each_native_of_the_library_has_a_pure_row);
    tcase_add_test(tests, a_row_is_a_helper_just_if_the_prelude_defines_it);
    tcase_add_test(tests, no_row_hides_another);
    tcase_add_test(tests, authors_may_name_families_but_no_helpers);
    return suite;
}
