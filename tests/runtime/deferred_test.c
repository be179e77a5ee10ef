/* Launches that would rather do nothing than wait for the device to be opened or for a build. */
#include <pthread.h>

#include "runtime/opencl/device.h"
#include "support/os/clock.h"
#include "support/os/thread.h"
#include "tests/runtime/script.h"

enum { COUNT = 1000, THREADS = 4 };

static struct script script;
static struct instance instance;

static void start(const char *body)
{
    script = (struct script){.body = body, .fact_count = 1};
    script_start(&script);
    instance_start(&instance, &script, COUNT, false);
    instance.request.may_defer = true;
}

static void tear_down(void)
{
    instance_end(&instance);
    script_end(&script);
}

/* Repeats the launch for as long as it is deferred, which must leave `out` as it was. */
static enum launch_outcome run_when_built(struct instance *deferring)
{
    int32_t old = deferring->out.elements[1];
    for (;;) {
        struct launch_result result;
        launcher_run(script.launcher, &deferring->request, &result);
        bc2cl_error_destroy(result.error);
        if (result.outcome != LAUNCH_DEFERRED) {
            ck_assert_ptr_null(result.new_source);
            return result.outcome;
        }
        ck_assert(!result.data_changed);
        ck_assert_int_eq(deferring->out.elements[1], old);
        thread_sleep(MILLISECOND);
    }
}

START_TEST(each_variant_that_a_launch_needs_is_built_in_the_background)
{
    start("OUT(i) = RELIED_ON;");
    instance.values[N].scalar = 1;
    bc2cl_error_destroy(instance_run(&instance, LAUNCH_DEFERRED).error);
    ck_assert_int_eq(run_when_built(&instance), LAUNCH_DONE);
    ASSERT_OUT(&instance, COUNT, 1);

    instance.values[N].scalar = 0;
    bc2cl_error_destroy(instance_run(&instance, LAUNCH_DEFERRED).error);
    ck_assert_int_eq(run_when_built(&instance), LAUNCH_DONE);
    ASSERT_OUT(&instance, COUNT, 0);
    ck_assert_int_eq(script.variants, 2);
}
END_TEST

START_TEST(a_build_that_fails_there_fails_a_later_launch)
{
    start("no C at all");
    ck_assert_int_eq(run_when_built(&instance), LAUNCH_DEVICE_FAILED);
    ck_assert_int_eq(script.variants, 1);
    ASSERT_OUT(&instance, COUNT, -1);
}
END_TEST

START_TEST(a_launcher_may_be_destroyed_while_it_builds)
{
    start("OUT(i) = 5;");
    assert_ok(device_open(device_of(test_device())));
    bc2cl_error_destroy(instance_run(&instance, LAUNCH_DEFERRED).error);
}
END_TEST

static void *run_own_instance(void *unused)
{
    (void)unused;
    struct instance own;
    instance_start(&own, &script, COUNT, false);
    own.request.may_defer = true;
    ck_assert_int_eq(run_when_built(&own), LAUNCH_DONE);
    ASSERT_OUT(&own, COUNT, 2 * i);
    instance_end(&own);
    return NULL;
}

START_TEST(threads_share_one_build)
{
    start("OUT(i) = 2 * in[i];");
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, run_own_instance, NULL), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    ck_assert_int_eq(script.variants, 1);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("deferred");
    TCase *tests = test_case(suite, "deferred");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, each_variant_that_a_launch_needs_is_built_in_the_background);
    tcase_add_test(tests, a_build_that_fails_there_fails_a_later_launch);
    tcase_add_test(tests, a_launcher_may_be_destroyed_while_it_builds);

    tests = test_case(suite, "threads");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, threads_share_one_build);
    return suite;
}
