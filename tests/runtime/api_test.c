/* The public C API, as a program sees it. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "runtime/opencl/device.h"
#include "runtime/opencl/driver.h"
#include "tests/runtime/fixture.h"

static const char source[] =
    "kernel void fill(global int *out, int base, local int *shared)\n"
    "{\n"
    "    shared[get_local_id(0)] = base;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);\n"
    "    out[i] = shared[get_local_size(0) - 1] + i;\n"
    "}\n";

enum { COUNT = 64, GROUP = 8 };

static const struct bc2cl_device *device;
static struct bc2cl_kernel *kernel;
static struct bc2cl_queue *queue;
static struct bc2cl_buffer *buffer;

static void set_up(void)
{
    struct bc2cl_program *program = NULL;
    device = test_device();
    assert_ok(bc2cl_program_build(device, source, NULL, &program));
    assert_ok(bc2cl_kernel_create(program, "fill", &kernel));
    bc2cl_program_destroy(program);
    assert_ok(bc2cl_queue_create(device, &queue));
    assert_ok(bc2cl_buffer_create(device, COUNT * sizeof(int), &buffer));
}

static void tear_down(void)
{
    bc2cl_buffer_destroy(buffer);
    bc2cl_queue_destroy(queue);
    bc2cl_kernel_destroy(kernel);
}

static void set_arguments(struct bc2cl_buffer *out, int base)
{
    assert_ok(bc2cl_kernel_set_buffer(kernel, 0, out));
    assert_ok(bc2cl_kernel_set_value(kernel, 1, &base, sizeof base));
    assert_ok(bc2cl_kernel_set_local_memory(kernel, 2, GROUP * sizeof(int)));
}

static void assert_filled(struct bc2cl_queue *from, struct bc2cl_buffer *out, int base)
{
    int numbers[COUNT];
    assert_ok(bc2cl_queue_read(from, out, 0, sizeof numbers, numbers, NULL));
    for (int i = 0; i < COUNT; i++) {
        ck_assert_int_eq(numbers[i], base + i);
    }
}

START_TEST(devices_describe_themselves)
{
    const struct bc2cl_device *const *devices = NULL;
    size_t count = 0;
    assert_ok(bc2cl_devices(&devices, &count));
    ck_assert_uint_gt(count, 0);
    for (size_t i = 0; i < count; i++) {
        ck_assert_str_ne(devices[i]->name, "");
        ASSERT_CONTAINS(devices[i]->platform->version, "OpenCL");
        ck_assert_uint_ge(devices[i]->compute_units, 1);
        ck_assert_uint_ge(devices[i]->max_work_item_sizes[2], 1);
        ck_assert_uint_ge(devices[i]->global_memory_size, devices[i]->max_buffer_size);
        ck_assert_int_le(devices[i]->type, test_device()->type);
    }
}
END_TEST

START_TEST(no_driver_means_no_devices)
{
    setenv("OCL_ICD_VENDORS", "/nonexistent", 1);
    unsetenv("OCL_ICD_FILENAMES");
    const struct bc2cl_device *const *devices = NULL;
    size_t count = 1;
    assert_ok(bc2cl_devices(&devices, &count));
    ck_assert_uint_eq(count, 0);
    assert_error(bc2cl_device_best(&device), BC2CL_ERROR_DRIVER, "no OpenCL device");
}
END_TEST

static void ignore_signal(int number)
{
    (void)number;
}

START_TEST(drivers_leave_signal_handlers_alone)
{
    const int numbers[] = {SIGFPE, SIGSEGV, SIGBUS, SIGILL, SIGUSR2, SIGQUIT, SIGINT, SIGPIPE};
    const struct sigaction ours = {.sa_handler = ignore_signal};
    struct sigaction before[COUNT_OF(numbers)];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaction(numbers[i], &ours, &before[i]);
    }
    /* With no cache, the compiler has to run. */
    setenv("POCL_KERNEL_CACHE", "0", 1);
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    set_up();
    assert_ok(bc2cl_kernel_lock(kernel));
    set_arguments(buffer, 1);
    assert_ok(bc2cl_kernel_set_size(kernel, 0, COUNT, GROUP));
    assert_ok(bc2cl_kernel_execute(kernel, queue, NULL));
    assert_filled(queue, buffer, 1);
    tear_down();
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction after;
        sigaction(numbers[i], &before[i], &after);
        ck_assert_msg(after.sa_handler == ignore_signal, "signal %d was taken", numbers[i]);
    }
}
END_TEST

START_TEST(a_failed_build_gives_the_log)
{
    struct bc2cl_program *program = NULL;
    assert_error(bc2cl_program_build(device, "kernel void k() { misspelt = 1; }", NULL, &program),
                 BC2CL_ERROR_BUILD, "misspelt");
    ck_assert_ptr_null(program);
}
END_TEST

START_TEST(equal_programs_are_one)
{
    struct bc2cl_program *programs[3];
    assert_ok(bc2cl_program_build(device, source, NULL, &programs[0]));
    assert_ok(bc2cl_program_build(device, source, "", &programs[1]));
    assert_ok(bc2cl_program_build(device, source, "-DOTHER", &programs[2]));
    ck_assert_ptr_eq(programs[0], programs[1]);
    ck_assert_ptr_ne(programs[0], programs[2]);
    struct bc2cl_kernel *missing = NULL;
    assert_error(bc2cl_kernel_create(programs[0], "empty", &missing), BC2CL_ERROR_ARGUMENT,
                 "'empty'");
    for (int i = 0; i < 3; i++) {
        bc2cl_program_destroy(programs[i]);
    }
}
END_TEST

START_TEST(a_kernel_runs_in_two_dimensions_and_is_timed)
{
    BC2CL_LOCK_SCOPE(kernel);
    set_arguments(buffer, 100);
    assert_ok(bc2cl_kernel_set_dimensions(kernel, 2));
    assert_ok(bc2cl_kernel_set_size(kernel, 0, COUNT / 4, GROUP));
    assert_error(bc2cl_kernel_execute(kernel, queue, NULL), BC2CL_ERROR_ARGUMENT,
                 "dimension 1 has no size");
    assert_ok(bc2cl_kernel_set_size(kernel, 1, 4, 1));
    struct bc2cl_event *event = NULL;
    assert_ok(bc2cl_kernel_execute(kernel, queue, &event));
    struct bc2cl_times times;
    assert_ok(bc2cl_event_times(event, &times));
    bc2cl_event_destroy(event);
    ck_assert(times.queued <= times.submitted && times.submitted <= times.started);
    ck_assert_uint_lt(times.started, times.ended);
    assert_filled(queue, buffer, 100);

    size_t size = 0;
    size_t multiple = 0;
    assert_ok(bc2cl_kernel_max_work_group_size(kernel, device, &size));
    assert_ok(bc2cl_kernel_preferred_multiple(kernel, device, &multiple));
    ck_assert(multiple >= 1 && multiple <= size && size <= device->max_work_group_size);
}
END_TEST

START_TEST(a_kernel_keeps_its_buffer_alive)
{
    BC2CL_LOCK_SCOPE(kernel);
    set_arguments(buffer, 5);
    bc2cl_buffer_destroy(buffer);
    buffer = NULL;
    assert_ok(bc2cl_kernel_set_size(kernel, 0, COUNT, GROUP));
    assert_ok(bc2cl_kernel_execute(kernel, queue, NULL));
    assert_ok(bc2cl_queue_finish(queue));
}
END_TEST

static void *try_without_the_lock(void *unused)
{
    size_t size = 0;
    struct bc2cl_error *errors[] = {
        bc2cl_kernel_set_value(kernel, 1, &size, sizeof(int)),
        bc2cl_kernel_set_buffer(kernel, 0, buffer),
        bc2cl_kernel_set_local_memory(kernel, 2, 4),
        bc2cl_kernel_set_dimensions(kernel, 1),
        bc2cl_kernel_set_size(kernel, 0, 1, 1),
        bc2cl_kernel_max_work_group_size(kernel, device, &size),
        bc2cl_kernel_preferred_multiple(kernel, device, &size),
        bc2cl_kernel_execute(kernel, queue, NULL),
        bc2cl_kernel_unlock(kernel),
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        assert_error(errors[i], BC2CL_ERROR_LOCK, "needs the kernel's lock");
    }
    return unused;
}

START_TEST(only_the_holder_of_the_lock_may_use_a_kernel)
{
    try_without_the_lock(NULL);
    {
        BC2CL_LOCK_SCOPE(kernel);
        assert_error(bc2cl_kernel_lock(kernel), BC2CL_ERROR_LOCK, "already holds");
        {
            BC2CL_LOCK_SCOPE(kernel);
        }
        pthread_t other;
        ck_assert_int_eq(pthread_create(&other, NULL, try_without_the_lock, NULL), 0);
        pthread_join(other, NULL);
        assert_ok(bc2cl_kernel_set_dimensions(kernel, 1));
    }
    try_without_the_lock(NULL);
}
END_TEST

START_TEST(misuse_is_named)
{
    BC2CL_LOCK_SCOPE(kernel);
    const enum bc2cl_error_code code = BC2CL_ERROR_ARGUMENT;
    assert_error(bc2cl_kernel_set_dimensions(kernel, 0), code, "from 1 to 3 dimensions, not 0");
    assert_error(bc2cl_kernel_set_dimensions(kernel, 4), code, "not 4");
    assert_error(bc2cl_kernel_set_size(kernel, 1, 8, 8), code, "no dimension 1");
    assert_error(bc2cl_kernel_set_size(kernel, -1, 8, 8), code, "no dimension -1");
    assert_error(bc2cl_kernel_set_size(kernel, 0, 0, 1), code, "global size must be at least 1");
    assert_error(bc2cl_kernel_set_size(kernel, 0, 8, -2), code, "local size must be at least 1");
    assert_error(bc2cl_kernel_set_size(kernel, 0, 10, 4), code, "10 is no multiple");
    assert_error(bc2cl_kernel_set_buffer(kernel, 3, buffer), code, "no argument 3");
    assert_error(bc2cl_kernel_set_value(kernel, 1, "", 1), code, "another size");
    assert_error(bc2cl_kernel_set_local_memory(kernel, 2, SIZE_MAX), code, "local memory");
    assert_ok(bc2cl_kernel_set_size(kernel, 0, 1 << 20, 1 << 20));
    struct bc2cl_event *event = NULL;
    assert_error(bc2cl_kernel_execute(kernel, queue, &event), code, "argument 0 has not been set");
    ck_assert_ptr_null(event);
    set_arguments(buffer, 0);
    assert_error(bc2cl_kernel_execute(kernel, queue, NULL), code, "size");

    struct bc2cl_buffer *other = NULL;
    assert_error(bc2cl_buffer_create(device, 0, &other), code, "not 0");
    assert_error(bc2cl_buffer_create(device, SIZE_MAX, &other), BC2CL_ERROR_MEMORY, "from 1 to");
    assert_error(bc2cl_buffer_create(NULL, 1, &other), code, "needs a device");
    assert_error(bc2cl_queue_write(queue, buffer, 255, 2, "x", NULL), code, "at offset 255");
}
END_TEST

enum { THREADS = 8, ROUNDS = 50 };

static void *share_the_kernel(void *first_base)
{
    struct bc2cl_queue *own_queue = NULL;
    struct bc2cl_buffer *out = NULL;
    assert_ok(bc2cl_queue_create(device, &own_queue));
    assert_ok(bc2cl_buffer_create(device, COUNT * sizeof(int), &out));
    for (int base = *(int *)first_base; base < *(int *)first_base + ROUNDS; base++) {
        struct bc2cl_event *event = NULL;
        {
            BC2CL_LOCK_SCOPE(kernel);
            set_arguments(out, base);
            assert_ok(bc2cl_kernel_set_size(kernel, 0, COUNT, GROUP));
            assert_ok(bc2cl_kernel_execute(kernel, own_queue, &event));
        }
        assert_ok(bc2cl_event_wait(event));
        bc2cl_event_destroy(event);
        assert_filled(own_queue, out, base);
    }
    bc2cl_buffer_destroy(out);
    bc2cl_queue_destroy(own_queue);
    return NULL;
}

START_TEST(eight_threads_share_one_kernel)
{
    pthread_t threads[THREADS];
    int bases[THREADS];
    for (int i = 0; i < THREADS; i++) {
        bases[i] = 1000 * i;
        ck_assert_int_eq(pthread_create(&threads[i], NULL, share_the_kernel, &bases[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
}
END_TEST

static void replace_handler(void *replaced)
{
    struct sigaction seen;
    *(bool *)replaced = sigaction(SIGUSR1, &(struct sigaction){.sa_handler = SIG_IGN}, NULL) == 0;
    ck_assert_int_eq(sigaction(SIGUSR1, NULL, &seen), 0);
}

/* The second time, the process has a filter already, which kills it if it calls seccomp(). */
START_TEST(a_cpu_driver_cannot_replace_a_signal_handler)
{
    if (prctl(PR_GET_SECCOMP) < 0) {
        return; /* under an emulator */
    }
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_seccomp, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog filter = {COUNT_OF(rules), rules};
    if (_i == 1) {
        ck_assert_int_eq(prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L), 0);
        ck_assert_int_eq(prctl(PR_SET_SECCOMP, (unsigned long)SECCOMP_MODE_FILTER, &filter), 0);
    }
    bool replaced = true;
    const struct device cpu = {.workarounds = WORKAROUND_FREEZE_SIGNAL_HANDLERS};
    assert_ok(driver_call(&cpu.info, replace_handler, &replaced));
    ck_assert(!replaced);
    replace_handler(&replaced);
    ck_assert(replaced);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("api");
    TCase *tests = test_case(suite, "start");
    tcase_add_test(tests, devices_describe_themselves);
    tcase_add_test(tests, no_driver_means_no_devices);

    tests = test_case(suite, "signals");
    tcase_set_tags(tests, "linux");
    tcase_add_test(tests, drivers_leave_signal_handlers_alone);
    tcase_add_loop_test(tests, a_cpu_driver_cannot_replace_a_signal_handler, 0, 2);

    tests = test_case(suite, "kernel");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_failed_build_gives_the_log);
    tcase_add_test(tests, equal_programs_are_one);
    tcase_add_test(tests, a_kernel_runs_in_two_dimensions_and_is_timed);
    tcase_add_test(tests, a_kernel_keeps_its_buffer_alive);
    tcase_add_test(tests, misuse_is_named);

    tests = test_case(suite, "threads");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, only_the_holder_of_the_lock_may_use_a_kernel);
    tcase_add_test(tests, eight_threads_share_one_kernel);
    return suite;
}
