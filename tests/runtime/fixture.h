/* What the runtime's suites share. */
#ifndef TESTS_RUNTIME_FIXTURE_H
#define TESTS_RUNTIME_FIXTURE_H

#include "bc2cl/bc2cl.h"
#include "support/vec.h"
#include "tests/harness/harness.h"

static inline void assert_ok(struct bc2cl_error *error)
{
    ck_assert_msg(!error, "%.1500s", error ? error->message : "");
}

static inline void assert_error(struct bc2cl_error *error, enum bc2cl_error_code code,
                                const char *part)
{
    ck_assert_msg(error, "no error, where one with \"%s\" was due", part);
    ASSERT_CONTAINS(error->message, part);
    ck_assert_int_eq(error->code, code);
    bc2cl_error_destroy(error);
}

static inline const struct bc2cl_device *test_device(void)
{
    const struct bc2cl_device *device = NULL;
    assert_ok(bc2cl_device_best(&device));
    return device;
}

#endif
