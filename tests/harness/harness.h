/* What every Check suite shares. A test program defines test_suite(); main() is here. */
#ifndef TESTS_HARNESS_HARNESS_H
#define TESTS_HARNESS_HARNESS_H

#include <check.h>
#include <string.h>

#include "support/arena.h"

Suite *test_suite(void);

/* A new case in the suite, with a time limit that suits a busy machine. */
TCase *test_case(Suite *suite, const char *name);

/* An arena that needs no arena_run(), emptied after each test of a test_case(). */
struct arena *test_arena(void);

/* A whole file, NUL-terminated, in the test arena. The test fails if it cannot be read. */
char *test_read_file(const char *path, size_t *size);

#define ASSERT_CONTAINS(text, part) \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%.1500s\"", part, text)

#endif
