/* The doctor's advice, for a machine with GPUs from NVIDIA and AMD and a network card from Intel.
 */
#include <stdlib.h>

#include "doctor/drivers.h"
#include "tests/harness/harness.h"

static const struct bc2cl_device nvidia = {.type = BC2CL_DEVICE_GPU,
                                           .vendor = "NVIDIA Corporation"};
static const struct bc2cl_device amd = {.type = BC2CL_DEVICE_GPU,
                                        .vendor = "Advanced Micro Devices, Inc."};
static const struct bc2cl_device amd_processor = {.type = BC2CL_DEVICE_CPU,
                                                  .vendor = "AuthenticAMD"};

static const char *advice_on(enum system system, const char *bus,
                             const struct bc2cl_device *const *devices, size_t count)
{
    struct text out = {.arena = test_arena()};
    drivers_advise(&out, devices, count, system, bus);
    return text_string(&out);
}

START_TEST(with_no_driver_each_gpu_and_the_processor_get_a_package)
{
    const char *text = advice_on(SYSTEM_LINUX, getenv("PCI_BUS"), NULL, 0);
    ASSERT_CONTAINS(text, "nvidia-opencl-icd");
    ASSERT_CONTAINS(text, "mesa-opencl-icd");
    ASSERT_CONTAINS(text, "pocl-opencl-icd");
    ck_assert_ptr_null(strstr(text, "Intel"));
}
END_TEST

START_TEST(a_processor_does_not_stand_for_its_makers_gpu)
{
    const struct bc2cl_device *devices[] = {&amd_processor, &nvidia};
    const char *text = advice_on(SYSTEM_LINUX, getenv("PCI_BUS"), devices, 2);
    ASSERT_CONTAINS(text, "GPU from AMD");
    ck_assert_ptr_null(strstr(text, "NVIDIA"));
    ck_assert_ptr_null(strstr(text, "pocl"));
}
END_TEST

START_TEST(nothing_is_said_if_nothing_is_missing)
{
    const struct bc2cl_device *devices[] = {&amd, &nvidia};
    ck_assert_str_eq(advice_on(SYSTEM_LINUX, getenv("PCI_BUS"), devices, 2), "");
    ck_assert_str_eq(advice_on(SYSTEM_LINUX, "/nonexistent", devices, 1), "");
}
END_TEST

START_TEST(other_systems_are_not_sent_to_apt)
{
    const char *windows = advice_on(SYSTEM_WINDOWS, getenv("PCI_BUS"), NULL, 0);
    ASSERT_CONTAINS(windows, "nvidia.com");
    ASSERT_CONTAINS(windows, "amd.com");
    ASSERT_CONTAINS(windows, "CPU Runtime");
    ck_assert_ptr_null(strstr(windows, "apt"));
    const char *macos = advice_on(SYSTEM_MACOS, getenv("PCI_BUS"), NULL, 0);
    ASSERT_CONTAINS(macos, "its own drivers");
    ck_assert_ptr_null(strstr(macos, "apt"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("doctor");
    TCase *tests = test_case(suite, "drivers");
    tcase_add_test(tests, with_no_driver_each_gpu_and_the_processor_get_a_package);
    tcase_add_test(tests, a_processor_does_not_stand_for_its_makers_gpu);
    tcase_add_test(tests, nothing_is_said_if_nothing_is_missing);
    tcase_add_test(tests, other_systems_are_not_sent_to_apt);
    return suite;
}
