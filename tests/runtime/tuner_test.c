/* The tuner, on kernels whose candidates differ in speed far beyond any noise. */
#include <ftw.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/opencl/device.h"
#include "runtime/variants/tuner.h"
#include "support/os/clock.h"
#include "tests/runtime/script.h"

enum { COUNT = (1 << 18) + 3 };

/* Each launch adds one to every element but the first two, which tell what variant ran. */
static const char best_with_constants_in_fours[] =
    "if (FIXED && FIXED_N != n) FAULT();"
    "volatile int turn = 0;"
    "if (i == 0) while (turn < (FIXED ? ITEMS == 4 ? 0 : 20000000 : 60000000) / n) turn++;"
    "OUT(i) = i == 0 ? FIXED : i == 1 ? ITEMS : OUT(i) + 1;";

static char cache[] = "/tmp/bc2cl-tuner-XXXXXX";
static struct script script;
static struct instance instance;
static int launches;

static void start(struct launcher_options options)
{
    script = (struct script){.body = best_with_constants_in_fours,
                             .can_fault = true,
                             .can_merge = true,
                             .options = options};
    script_start(&script);
    instance_start(&instance, &script, COUNT, false);
    instance.values[N].scalar = 1;
    launches = 0;
}

static void end(void)
{
    ASSERT_OUT(&instance, COUNT, i < 2 ? instance.out.elements[i] : launches - 1);
    instance_end(&instance);
    script_end(&script);
}

/* Returns whether the best variant ran. */
static bool launch(void)
{
    instance_run(&instance, LAUNCH_DONE);
    launches++;
    return instance.out.elements[0] == 1 && instance.out.elements[1] == 4;
}

static void set_up(void)
{
    ck_assert_ptr_nonnull(mkdtemp(cache));
    setenv("XDG_CACHE_HOME", cache, 1);
}

static int remove_file(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void tear_down(void)
{
    ck_assert_int_eq(nftw(cache, remove_file, 16, FTW_DEPTH | FTW_PHYS), 0);
}

/* The search ends by storing its winner, the only entry of the cache that is so small. */
static int is_tuning(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)kind, (void)place;
    return strstr(path, "/bc2cl/program-") && status->st_size == sizeof(struct tuning) + 8;
}

START_TEST(a_hot_kernel_finds_its_best_variant_and_remembers_it)
{
    start((struct launcher_options){.tunes = true});
    ck_assert(!launch());
    while (nftw(cache, is_tuning, 16, FTW_PHYS) != 1) {
        launch();
    }
    ck_assert(launch());
    ck_assert_int_gt(script.variants, 3);

    instance.values[N].scalar = 2;
    ck_assert(!launch());
    instance.values[N].scalar = 1;
    ck_assert(launch());
    end();

    start((struct launcher_options){.tunes = true});
    while (!launch()) {
    }
    ck_assert_int_eq(script.variants, 2);
    end();
}
END_TEST

START_TEST(a_scalar_that_keeps_changing_is_never_a_constant)
{
    start((struct launcher_options){.tunes = true});
    while (script.variants < 3) {
        instance.values[N].scalar = 1 + launches % 2;
        launch();
        ck_assert_int_eq(instance.out.elements[0], 0);
    }
    end(); /* in the middle of a build */
}
END_TEST

START_TEST(a_variant_can_be_forced)
{
    start((struct launcher_options){.test_hooks.forced_variant = 11});
    ck_assert_int_eq(tuning_merges[10].items[0], 4);
    for (int n = 100; n < 102; n++) {
        instance.values[N].scalar = n;
        ck_assert(launch());
    }
    end();
}
END_TEST

/* Makes up a launch that takes 10 ms, whatever the tuner advises. Returns whether that was a
 * variant with constants. */
static bool pretend_to_launch(struct tuner *tuner, struct build *base)
{
    const struct tuner_launch described = {.base = base,
                                           .size = (const int64_t[]){COUNT, 1, 1},
                                           .numbers = (const int64_t[]){COUNT, COUNT, 1}};
    struct advice advice = tuner_advise(tuner, &described);
    tuner_review(tuner, &advice, &(struct timing){1, COUNT, 10 * MILLISECOND, 10 * MILLISECOND});
    return advice.tuning.has_constants;
}

START_TEST(with_lanes_constants_wait_unless_the_kernel_divides)
{
    enum { LAUNCHES_IN_A_BUILD = 100, PATIENCE = 8 };
    script = (struct script){.body = ""};
    script_describe(&script);
    struct variant_cache variants;
    variant_cache_init(&variants, &script.translation, device_of(test_device()), CHECK_ALL, 0);
    variants.lanes = 1;
    struct build *base = NULL;
    assert_ok(build_create(&variants, &(struct conditions){.lanes = 1},
                           &(struct variant_options){0}, UINT32_MAX, &base));
    base->variant->build_time = 10 * LAUNCHES_IN_A_BUILD;
    base->variant->lane_form = (struct lane_form){.is_small = true, .divides_by_variable = _i};
    struct tuner *tuner = tuner_create(&variants, 0);
    for (int i = 0; i < PATIENCE * LAUNCHES_IN_A_BUILD; i++) {
        pretend_to_launch(tuner, base);
    }
    if (_i == 0) {
        tuner_destroy(tuner); /* which waits for any build */
        ck_assert_int_eq(script.variants, 1);
        tuner = tuner_create(&variants, 0);
        while (!pretend_to_launch(tuner, base)) {
        }
    }
    tuner_destroy(tuner);
    ck_assert_int_eq(script.variants, 2);
    build_destroy(base);
    variant_cache_release(&variants);
}
END_TEST

static void *launch_while_tuning(void *unused)
{
    struct instance own;
    instance_start(&own, &script, COUNT, false);
    own.values[N].scalar = 1;
    int count = 0;
    for (; script.variants < 3; count++) {
        instance_run(&own, LAUNCH_DONE);
    }
    ASSERT_OUT(&own, COUNT, i < 2 ? own.out.elements[i] : count - 1);
    instance_end(&own);
    return unused;
}

START_TEST(threads_share_a_tuner)
{
    start((struct launcher_options){.tunes = true});
    pthread_t other;
    ck_assert_int_eq(pthread_create(&other, NULL, launch_while_tuning, NULL), 0);
    launch_while_tuning(NULL);
    pthread_join(other, NULL);
    end();
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("tuner");
    TCase *tests = test_case(suite, "tuner");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_hot_kernel_finds_its_best_variant_and_remembers_it);
    tcase_add_test(tests, a_scalar_that_keeps_changing_is_never_a_constant);
    tcase_add_test(tests, a_variant_can_be_forced);
    tcase_add_loop_test(tests, with_lanes_constants_wait_unless_the_kernel_divides, 0, 2);

    tests = test_case(suite, "threads");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, threads_share_a_tuner);
    return suite;
}
