/* Which work-arounds made-up drivers get, and whether the table's rows are complete. */
#include <stdio.h>
#include <stdlib.h>

#include "runtime/opencl/workarounds.h"
#include "support/text.h"
#include "support/vec.h"
#include "tests/harness/harness.h"

static const struct bc2cl_platform pocl = {.name = "Portable Computing Language",
                                           .vendor = "The pocl project"};
static const struct bc2cl_platform intel = {.name = "Intel(R) OpenCL",
                                            .vendor = "Intel(R) Corporation"};
static const struct bc2cl_platform nvidia = {.name = "NVIDIA CUDA", .vendor = "NVIDIA Corporation"};
static const struct bc2cl_platform unknown = {.name = "Abacus", .vendor = "Beads"};

#define DEVICE(maker, kind, version)                                                   \
    {                                                                                  \
        .platform = &(maker), .type = BC2CL_DEVICE_##kind, .driver_version = (version) \
    }

enum {
    FOR_ALL = WORKAROUNDS_FOR_VECTOR_MATHS,
    FOR_CPUS = FOR_ALL | WORKAROUND_CHECK_EVENTS_FOR_ABORTS | WORKAROUND_FREEZE_SIGNAL_HANDLERS |
               WORKAROUND_LIMIT_GROUP_PRIVATE_MEMORY | WORKAROUND_UNCONDITIONAL_BARRIERS |
               WORKAROUND_HIDE_MATHS_ARGUMENTS | WORKAROUND_NOINLINE_LARGE_FUNCTIONS |
               WORKAROUND_FEW_GROUP_SIZES | WORKAROUND_NO_PINS_BEHIND_COMPILER |
               WORKAROUND_ONE_SCOPE_WITH_BARRIERS | WORKAROUND_EXPORT_USERS_OF_LOCALS,
    FOR_POCL = FOR_CPUS | WORKAROUND_NO_ADDED_BARRIERS | WORKAROUND_PREPARE_LINKER |
               WORKAROUND_ONE_GRID_AT_A_TIME | WORKAROUND_SAVE_ONLY_SMALL_BINARIES,
    FOR_OTHER_GPUS = FOR_ALL | WORKAROUND_CHECK_EVENTS_FOR_ABORTS | WORKAROUND_HIDE_WRAPPING,
};

static const struct {
    struct bc2cl_device device;
    workaround_set expected;
} drivers[] = {
    {DEVICE(pocl, CPU, "3.1+debian"), FOR_POCL},
    {DEVICE(pocl, CPU, "1.8"), FOR_POCL},
    {DEVICE(pocl, GPU, "3.1+debian"), FOR_OTHER_GPUS},
    {DEVICE(intel, CPU, "2026.20.1.0.12_160000"), FOR_CPUS | WORKAROUND_BARRIER_BEFORE_ROUND |
                                                      WORKAROUND_UNVECTORISED_ROUNDS |
                                                      WORKAROUND_HIDE_NEGATION},
    {DEVICE(intel, GPU, "24.35.30872"), FOR_OTHER_GPUS},
    {DEVICE(nvidia, GPU, "580.65.06"),
     FOR_ALL | WORKAROUND_HIDE_WRAPPING | WORKAROUND_NOINLINE_IN_HUGE_KERNELS |
         WORKAROUND_RESULTS_IN_ARRAYS | WORKAROUND_MASK_FLOAT_SIGNS |
         WORKAROUND_UNRESTRICT_BESIDE_UPDATES | WORKAROUND_PAGE_LOCK_HOST_ARRAYS |
         WORKAROUND_READ_SMALL_ARRAYS_FROM_HOST},
    {DEVICE(unknown, CPU, "99.0"), FOR_CPUS},
    {DEVICE(unknown, ACCELERATOR, ""), FOR_OTHER_GPUS},
};

START_TEST(each_driver_gets_its_workarounds)
{
    ck_assert_uint_eq(workarounds_for(&drivers[_i].device), drivers[_i].expected);
}
END_TEST

static const struct {
    struct bc2cl_device device;
    bool applies;
} releases[] = {
    {DEVICE(pocl, CPU, "6.9"), true},          {DEVICE(pocl, CPU, "7.1+debian"), true},
    {DEVICE(pocl, CPU, "7.2-pre main"), true}, {DEVICE(pocl, CPU, "7.2"), false},
    {DEVICE(pocl, CPU, "7.2+debian"), false},  {DEVICE(pocl, CPU, "7.10"), false},
    {DEVICE(pocl, CPU, "10.0-RC1"), false},    {DEVICE(pocl, CPU, "next"), true},
    {DEVICE(pocl, CPU, "20260101"), true},     {DEVICE(pocl, CPU, ""), true},
    {DEVICE(unknown, CPU, "7.2"), true},       {DEVICE(nvidia, GPU, "7.1"), false},
};

START_TEST(only_the_fixed_driver_stops_paying_from_its_fixed_release)
{
    const struct workaround_row row = {.drivers = DRIVER_POCL_CPU | DRIVER_OTHER_CPU,
                                       .fixed_in = {DRIVER_POCL_CPU, 7, 2}};
    ck_assert_int_eq(workaround_applies(&row, &releases[_i].device), releases[_i].applies);
}
END_TEST

/* The path is from the project's root. */
static const char *read_source(const char *path)
{
    FILE *file = fopen(text_format(test_arena(), "%s/%s", getenv("SOURCE_ROOT"), path), "r");
    ck_assert_msg(file, "there is no file %s", path);
    enum { LARGEST_FILE = 1 << 20 };
    char *text = ARENA_ARRAY(test_arena(), char, LARGEST_FILE + 1);
    ck_assert_uint_gt(fread(text, 1, LARGEST_FILE, file), 0);
    (void)fclose(file);
    return text;
}

START_TEST(a_row_is_complete_and_its_test_exists)
{
    const struct workaround_row *row = &workaround_rows[_i];
    ck_assert_msg((row->drivers || row->flag) && row->seen_in && row->fault && row->remedy, "%s",
                  row->name);
    struct arena *arena = test_arena();
    const char *source = read_source(text_format(arena, "tests/%s", row->test_file));
    ck_assert_msg(strstr(source, text_format(arena, "START_TEST(%s)", row->test)) ||
                      strstr(source, text_format(arena, "void %s(", row->test)) ||
                      strstr(source, text_format(arena, "\n%s() {", row->test)),
                  "%s names the test %s, which is not in %s", row->name, row->test, row->test_file);
}
END_TEST

START_TEST(each_flag_has_one_row)
{
    workaround_set seen = 0;
    struct text names = {.arena = test_arena()};
    for (size_t i = 0; i < workaround_row_count; i++) {
        const struct workaround_row *row = &workaround_rows[i];
        ck_assert_msg(!(seen & row->flag), "%s shares its bit", row->name);
        seen |= row->flag;
        text_printf(&names, " WORKAROUND_%s ", row->name);
    }
    const char *const headers[] = {"codegen/types/workarounds.h", "runtime/opencl/workarounds.h"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const char *at = strstr(read_source(headers[i]), " WORKAROUND_");
        ck_assert_ptr_nonnull(at);
        for (; at; at = strstr(at + 1, " WORKAROUND_")) {
            int length = 1 + (int)strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
            ASSERT_CONTAINS(text_string(&names), text_format(test_arena(), "%.*s ", length, at));
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("workarounds");
    TCase *tests = test_case(suite, "workarounds");
    tcase_add_loop_test(tests, each_driver_gets_its_workarounds, 0, COUNT_OF(drivers));
    tcase_add_loop_test(tests, only_the_fixed_driver_stops_paying_from_its_fixed_release, 0,
                        COUNT_OF(releases));
    tcase_add_loop_test(tests, a_row_is_complete_and_its_test_exists, 0, (int)workaround_row_count);
    tcase_add_test(tests, each_flag_has_one_row);
    return suite;
}
