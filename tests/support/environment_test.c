/* Changing the environment while other threads may be reading it. */
#include <unistd.h>

#include "support/os/environment.h"
#include "tests/harness/harness.h"

START_TEST(a_variable_is_added_replaced_and_removed)
{
    environment_set("TEST_NAME_LONGER", "other");
    environment_set("TEST_NAME", "first");
    const char *first = environment_get("TEST_NAME");
    environment_set("TEST_NAME", "");
    ck_assert_str_eq(environment_get("TEST_NAME"), "");
    environment_set("TEST_NAME", NULL);
    ck_assert_ptr_null(environment_get("TEST_NAME"));
    ck_assert_str_eq(first, "first");
    ck_assert_str_eq(environment_get("TEST_NAME_LONGER"), "other");
}
END_TEST

START_TEST(a_list_that_is_being_read_stays_as_it_was)
{
    environment_set("TEST_FIRST", "1");
    environment_set("TEST_SECOND", "2");
    char **reader = environ;
    while (strcmp(*reader, "TEST_FIRST=1") != 0) {
        reader++;
    }
    environment_set("TEST_FIRST", NULL);
    environment_set("TEST_THIRD", "3");
    ck_assert_str_eq(reader[0], "TEST_FIRST=1");
    ck_assert_str_eq(reader[1], "TEST_SECOND=2");
    ck_assert_ptr_null(reader[2]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("environment");
    TCase *tests = test_case(suite, "environment");
    tcase_add_test(tests, a_variable_is_added_replaced_and_removed);
    tcase_add_test(tests, a_list_that_is_being_read_stays_as_it_was);
    return suite;
}
