/* Runs one Check suite. CK_RUN_CASE picks a case, and CK_FORK=no suits a debugger. */
#include "tests/harness/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { TIMEOUT_SECONDS = 120 };

static struct arena arena;

struct arena *test_arena(void)
{
    /* Never jumped to: with no limit, a test's allocations do not fail. */
    static jmp_buf exhausted;
    arena.exhausted = &exhausted;
    return &arena;
}

static void release_arena(void)
{
    arena_release(&arena);
}

TCase *test_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, NULL, release_arena);
    suite_add_tcase(suite, tests);
    return tests;
}

char *test_read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot open %s", path);
    struct stat status;
    ck_assert_int_eq(fstat(fileno(file), &status), 0);
    *size = (size_t)status.st_size;
    char *bytes = arena_array(test_arena(), *size + 1, 1);
    ck_assert_uint_eq(fread(bytes, 1, *size, file), *size);
    ck_assert_int_eq(fclose(file), 0);
    return bytes;
}

int main(void)
{
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
