/* Which launches stay queued, and that their results are those of launches that wait. */
#include <pthread.h>

#include "runtime/launch/plan/history.h"
#include "runtime/opencl/cache.h"
#include "tests/runtime/script.h"

#define SMALL KIB
#define LARGE (128 * KIB)
enum { LAUNCHES = 200 };

static struct script script;
static struct instance instance;

static void survey_add(const struct launch_values *values, struct buffer_access *accesses)
{
    struct span ids = {values->first_id[0], values->last_id[0] + 1};
    accesses[IN] = (struct buffer_access){.read = ids};
    accesses[OUT] = (struct buffer_access){.read = ids, .written = ids, .overwritten = true};
}

static const struct script adding = {.body = "OUT(i) += in[i] + n;", .survey = survey_add};

static void keep_arrays(struct instance *kept, int64_t count)
{
    instance_start(kept, &script, count, false);
    instance_make_explicit(kept);
    kept->request.backlog = backlog_create();
}

static void let_travel(int index)
{
    resident_buffer_destroy(instance.values[index].array.resident);
    instance.values[index].array.resident = NULL;
}

static void start(struct script with, int64_t count)
{
    script = with;
    script_start(&script);
    keep_arrays(&instance, count);
}

static void fetch(struct instance *kept)
{
    assert_ok(backlog_wait(kept->request.backlog));
    instance_get_out(kept);
}

static void end(struct instance *kept)
{
    backlog_destroy(kept->request.backlog);
    instance_end(kept);
}

static void tear_down(void)
{
    end(&instance);
    script_end(&script);
}

/* Returns how many were queued. */
static int run_all(struct instance *kept)
{
    int queued = 0;
    for (int launch = 0; launch < LAUNCHES; launch++) {
        queued += instance_run(kept, LAUNCH_DONE).is_queued;
    }
    return queued;
}

START_TEST(each_queued_launch_has_its_own_scalars)
{
    start(adding, SMALL);
    int queued = 0;
    for (int launch = 0; launch < LAUNCHES; launch++) {
        instance.values[N].scalar = launch;
        struct launch_result result = instance_run(&instance, LAUNCH_DONE);
        ck_assert(launch > 1 || !result.is_queued); /* one uploads, and the next is timed */
        queued += result.is_queued;
    }
    ck_assert_int_gt(queued, LAUNCHES / 2);
    fetch(&instance);
    ASSERT_OUT(&instance, SMALL, LAUNCHES * i + LAUNCHES * (LAUNCHES - 1) / 2 - 1);
}
END_TEST

/* Together the inputs fill the memory for queued uploads, more than once. */
START_TEST(a_small_input_may_change_as_soon_as_its_launch_returns)
{
    const int64_t count = 4 * SMALL;
    start(adding, count);
    let_travel(IN);
    int queued = 0;
    for (int launch = 0; launch < LAUNCHES; launch++) {
        queued += instance_run(&instance, LAUNCH_DONE).is_queued;
        for (int64_t i = 0; i < count; i++) {
            instance.in.elements[i]++;
        }
    }
    ck_assert_int_gt(queued, LAUNCHES / 2);
    fetch(&instance);
    ASSERT_OUT(&instance, count, LAUNCHES * i + LAUNCHES * (LAUNCHES - 1) / 2 - 1);
}
END_TEST

START_TEST(a_launch_waits_if_the_host_needs_it_to)
{
    struct script with = adding;
    with.can_fault = _i == 0;
    with.most_work = _i == 1 ? 1e12 : 0;
    start(with, _i == 2 ? LARGE : SMALL);
    if (_i == 2 || _i == 3) {
        let_travel(_i == 2 ? IN : OUT);
    } else if (_i == 4) {
        instance_observe(&instance);
    } else if (_i == 5) {
        instance.request.passes = 2;
    }
    ck_assert_int_eq(run_all(&instance), 0);
}
END_TEST

/* Queues launches until one must wait, and returns their number. */
static int64_t queue_after_timing(int64_t time)
{
    struct launch_history history = {0};
    struct plan plan = {.is_queueable = true, .most_instructions = 1024};
    history_learn(&history, &plan,
                  &(struct launch_measurements){.passes_time = time, .is_complete = true});
    plan.queueing = QUEUEING_AND_RETURNING;
    int64_t count = 0;
    for (; (plan.expected_time = history_time_if_queued(&history, 1024)) > 0; count++) {
        history_learn(&history, &plan, &(struct launch_measurements){0});
    }
    return count;
}

START_TEST(launches_are_timed_again_and_a_long_one_always)
{
    ck_assert_int_eq(queue_after_timing(LONGEST_BACKLOG / 8), 8);
    ck_assert_int_eq(queue_after_timing(2 * LONGEST_BACKLOG), 0);
    ck_assert_int_lt(queue_after_timing(1), 10000);
}
END_TEST

/* The variant with constants adds 2, so the total counts its launches. */
START_TEST(the_tuner_still_has_its_trials)
{
    cache_switch(false); /* or it would only try an earlier run's winner */
    start((struct script){.body = "OUT(i) += 1 + FIXED;",
                          .survey = survey_add,
                          .options = {.tunes = true}},
          8 * LARGE);
    int64_t launches = 0;
    int queued = 0;
    do {
        queued += run_all(&instance);
        launches += LAUNCHES;
        fetch(&instance);
    } while (instance.out.elements[0] == launches - 1);
    ck_assert_int_gt(queued, 0);
    ASSERT_OUT(&instance, 8 * LARGE, instance.out.elements[0]);
}
END_TEST

START_TEST(a_put_comes_after_what_is_queued)
{
    start(adding, SMALL);
    ck_assert_int_gt(run_all(&instance), 0);
    for (int64_t i = 0; i < SMALL; i++) {
        instance.in.elements[i] = 5;
    }
    instance.values[IN].array.needs_upload = true;
    ck_assert(!instance_run(&instance, LAUNCH_DONE).is_queued);
    fetch(&instance);
    ASSERT_OUT(&instance, SMALL, LAUNCHES * i + 4);
}
END_TEST

START_TEST(a_refusal_loses_nothing_that_was_queued)
{
    start(adding, SMALL);
    let_travel(IN);
    ck_assert_int_gt(run_all(&instance), 0);
    instance.values[OUT].array.count = (int64_t)test_device()->max_buffer_size;
    struct launch_result result = instance_run(&instance, LAUNCH_UNFIT_INPUT);
    bc2cl_error_destroy(result.error);
    ck_assert(!result.data_changed);
    instance.values[OUT].array.count = SMALL;
    fetch(&instance);
    ASSERT_OUT(&instance, SMALL, LAUNCHES * i - 1);
}
END_TEST

static void *run_own_backlog(void *count)
{
    struct instance own;
    keep_arrays(&own, *(int64_t *)count);
    run_all(&own);
    fetch(&own);
    ASSERT_OUT(&own, *(int64_t *)count, LAUNCHES * i - 1);
    end(&own);
    return NULL;
}

/* The grids differ, so on PoCL the threads take turns, also with the one that is idle. */
START_TEST(a_backlog_that_nobody_waits_for_holds_no_thread_up)
{
    start(adding, 16 * SMALL);
    ck_assert_int_gt(run_all(&instance), 0);
    int64_t counts[] = {32 * SMALL, 48 * SMALL, 64 * SMALL};
    pthread_t threads[COUNT_OF(counts)];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, run_own_backlog, &counts[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        pthread_join(threads[i], NULL);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("backlog");
    TCase *tests = test_case(suite, "backlog");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, each_queued_launch_has_its_own_scalars);
    tcase_add_test(tests, a_small_input_may_change_as_soon_as_its_launch_returns);
    tcase_add_loop_test(tests, a_launch_waits_if_the_host_needs_it_to, 0, 6);
    tcase_add_test(tests, the_tuner_still_has_its_trials);
    tcase_add_test(tests, a_put_comes_after_what_is_queued);
    tcase_add_test(tests, a_refusal_loses_nothing_that_was_queued);
    tcase_add_test(test_case(suite, "history"), launches_are_timed_again_and_a_long_one_always);

    tests = test_case(suite, "threads");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, a_backlog_that_nobody_waits_for_holds_no_thread_up);
    return suite;
}
