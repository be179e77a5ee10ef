/* What a launch moves, by every route. */
#include <pthread.h>
#include <sys/mman.h>

#include "runtime/numbers.h"
#include "tests/runtime/event_watch.h"
#include "tests/runtime/script.h"

/* Packed; staged in one go or in place; overlapped or in place. */
enum { SMALL = 1024, MEDIUM = 1 << 17, LARGE = 5 << 20 };
static const int64_t counts[] = {SMALL, MEDIUM, LARGE};
enum { SETTINGS = 2 * COUNT_OF(counts) };
/* On shared memory, the first few launches may work on copies. */
enum { ROUNDS = 7 };

static struct script script;
static struct instance instance;

static int64_t start(struct script with, int setting)
{
    script = with;
    script_start(&script);
    event_watch_begin();
    instance_start(&instance, &script, counts[setting / 2], setting % 2);
    instance_observe(&instance);
    return counts[setting / 2];
}

static void tear_down(void)
{
    instance_end(&instance);
    script_end(&script);
    event_watch_end();
}

static void fill_out(int64_t count, int32_t value)
{
    for (int64_t i = 0; i < count; i++) {
        instance.out.elements[i] = value;
    }
}

static struct span ids(const struct launch_values *values)
{
    return (struct span){values->first_id[0], values->last_id[0] + 1};
}

static void survey_map(const struct launch_values *values, struct buffer_access *accesses)
{
    accesses[IN] = (struct buffer_access){.read = ids(values)};
    accesses[OUT] = (struct buffer_access){.written = ids(values), .overwritten = true};
}

static const char map[] = "if (in[i] < 0) FAULT(); OUT(i) = in[i] + n;";
static const char accumulate[] = "OUT(i) += in[i];";

START_TEST(inputs_go_up_and_outputs_come_down)
{
    int64_t count = start((struct script){.body = map, .survey = survey_map}, _i);
    for (int round = 0; round < ROUNDS; round++) {
        instance.values[N].scalar = round;
        instance_run(&instance, LAUNCH_DONE);
        ASSERT_OUT(&instance, count, i + round);
        ck_assert_int_eq(instance.commands[LAUNCH_UPLOAD][IN], 1);
        ck_assert_int_eq(instance.commands[LAUNCH_RUN][0], 1);
        ck_assert_int_eq(instance.commands[LAUNCH_DOWNLOAD][IN], 0);
        ck_assert_int_eq(instance.commands[LAUNCH_DOWNLOAD][OUT], 1);
        if (count > SMALL && !instance.request.share_memory) {
            ck_assert_int_eq(instance.commands[LAUNCH_UPLOAD][OUT], 0);
        }
    }
}
END_TEST

START_TEST(only_the_touched_part_moves)
{
    int64_t count = start((struct script){.body = map, .survey = survey_map}, 2 * _i);
    size_t half = (size_t)count / 2 * sizeof(int32_t);
    ck_assert_int_eq(mprotect((char *)instance.in.elements + half, half, PROT_NONE), 0);
    ck_assert_int_eq(mprotect((char *)instance.out.elements + half, half, PROT_NONE), 0);
    instance.request.range.global_size[0] = (int32_t)count / 2;
    instance_run(&instance, LAUNCH_DONE);
    ASSERT_OUT(&instance, count / 2, i);
}
END_TEST

static void survey_sparse(const struct launch_values *values, struct buffer_access *accesses)
{
    survey_map(values, accesses);
    accesses[OUT].overwritten = false;
}

START_TEST(sparse_writes_keep_the_rest)
{
    int64_t count = start(
        (struct script){.body = "if (i % 3 == 0) OUT(i) = in[i];", .survey = survey_sparse}, _i);
    for (int round = 1; round <= ROUNDS; round++) {
        fill_out(count, -round);
        instance_run(&instance, LAUNCH_DONE);
        ASSERT_OUT(&instance, count, i % 3 == 0 ? i : -round);
    }
}
END_TEST

static void survey_sparse_update(const struct launch_values *values, struct buffer_access *accesses)
{
    survey_sparse(values, accesses);
    accesses[OUT].read = ids(values);
}

/* The first third has gaps, the second none, and the last no store at all. */
#define IS_STORED(i, count) ((i) < (count) / 3 ? (i) % 3 == 0 : (i) < (count) / 3 * 2)
#define AS_TEXT(code) #code
#define EXPANDED(code) AS_TEXT(code)
#define IF_STORED "if " EXPANDED(IS_STORED(i, size[0]))

START_TEST(another_threads_writes_between_the_kernels_stay)
{
    bool reads = _i / SETTINGS % 2;
    int64_t count =
        start((struct script){.body = reads ? IF_STORED "OUT(i) += 1;" : IF_STORED "OUT(i) = n;",
                              .survey = reads ? survey_sparse_update : survey_sparse},
              _i % SETTINGS);
    instance.out.outlook = _i / SETTINGS / 2 ? PIN_NEVER : PIN_NOW;
    instance.is_meddled_with = true;
    for (int round = 0; round < 3; round++) {
        instance.values[N].scalar = round;
        instance_run(&instance, LAUNCH_DONE);
        ASSERT_OUT(&instance, count,
                   i == MEDDLED          ? instance.meddlings - 1
                   : IS_STORED(i, count) ? round
                                         : -1);
    }
}
END_TEST

START_TEST(a_get_brings_what_kernels_stored_even_if_it_is_the_old_value)
{
    int64_t count =
        start((struct script){.body = IF_STORED "OUT(i) = 5;", .survey = survey_sparse}, 2 * _i);
    instance_make_explicit(&instance);
    for (int round = 0; round < 3; round++) {
        instance_run(&instance, LAUNCH_DONE);
        fill_out(count, round);
        instance_get_out(&instance);
        ASSERT_OUT(&instance, count, IS_STORED(i, count) ? 5 : round);
        fill_out(count, 9);
        instance_get_out(&instance);
        ASSERT_OUT(&instance, count, 9);
    }
}
END_TEST

static void survey_from_n(const struct launch_values *values, struct buffer_access *accesses)
{
    int64_t first = values->parameters[N];
    struct span written = {first + ids(values).begin, first + ids(values).end};
    accesses[OUT] = (struct buffer_access){.written = written, .overwritten = true};
}

START_TEST(a_get_leaves_the_gaps_between_dense_launches)
{
    int64_t count = start((struct script){.body = "OUT(n + i) = 5;", .survey = survey_from_n}, 2);
    instance_make_explicit(&instance);
    instance.request.range.global_size[0] = 100;
    static const int firsts[] = {300, 400, 0, 900};
    for (size_t k = 0; k < COUNT_OF(firsts); k++) {
        instance.values[N].scalar = firsts[k];
        instance_run(&instance, LAUNCH_DONE);
    }
    fill_out(count, 9);
    instance_get_out(&instance);
    ASSERT_OUT(&instance, count, i < 100 || (i >= 300 && i < 500) || i / 100 == 9 ? 5 : 9);
}
END_TEST

static void survey_pattern(const struct launch_values *values, struct buffer_access *accesses)
{
    int64_t count = values->global_size[0];
    accesses[OUT] = (struct buffer_access){.written = {0, 3 * count - 2},
                                           .pattern = {0, {3, 0, 0}, {count, 1, 1}}};
}

START_TEST(a_get_leaves_the_gaps_in_a_pattern)
{
    int64_t count = start((struct script){.body = "OUT(3 * i) = 5;", .survey = survey_pattern}, 4);
    instance_make_explicit(&instance);
    instance.request.range.global_size[0] = (int32_t)divide_up(count, 3);
    for (int round = 0; round < 3; round++) {
        instance_run(&instance, LAUNCH_DONE);
        ck_assert_int_eq(instance.commands[LAUNCH_RUN][0], 1);
        fill_out(count, round);
        instance_get_out(&instance);
        ASSERT_OUT(&instance, count, i % 3 == 0 ? 5 : round);
    }
}
END_TEST

static void survey_mirror(const struct launch_values *values, struct buffer_access *accesses)
{
    int64_t count = values->global_size[0];
    struct span mirrored = {count - ids(values).end, count - ids(values).begin};
    accesses[IN] = (struct buffer_access){.read = span_hull(ids(values), (struct span){0, 1})};
    accesses[OUT] = (struct buffer_access){.read = mirrored, .written = mirrored};
}

START_TEST(slices_may_run_backwards_through_an_array)
{
    int64_t count = start(
        (struct script){.body = "OUT(size[0] - 1 - i) += in[i] - in[0];", .survey = survey_mirror},
        4);
    instance_run(&instance, LAUNCH_DONE);
    ck_assert_int_gt(script.surveys, 2);
    ASSERT_OUT(&instance, count, count - 2 - i);
}
END_TEST

START_TEST(slices_may_all_write_everywhere)
{
    int64_t count = start((struct script){.body = "atomic_inc(&OUT(in[i] % 65536 * 64));"}, 4);
    instance_run(&instance, LAUNCH_DONE);
    ASSERT_OUT(&instance, count, i % 64 == 0 && i / 64 < 65536 ? count / 65536 - 1 : -1);
}
END_TEST

START_TEST(after_a_fault_each_element_is_old_or_new)
{
    int64_t count =
        start((struct script){.body = map, .survey = survey_map, .can_fault = true}, _i);
    for (int round = 0; round < ROUNDS; round++) {
        instance_run(&instance, LAUNCH_DONE); /* leaves these values in the device's buffers */
    }
    fill_out(count, -7);
    instance.values[N].scalar = 5;
    instance.in.elements[count / 2] = -1;
    struct launch_result result = instance_run(&instance, LAUNCH_FAULTED);
    ck_assert_int_eq(result.fault.global_id[0], count / 2);
    ASSERT_OUT(&instance, count, instance.out.elements[i] == -7 || i == count / 2 ? -7 : i + 5);

    instance.in.elements[count / 2] = (int32_t)count / 2;
    instance_run(&instance, LAUNCH_DONE);
    ASSERT_OUT(&instance, count, i + 5);
}
END_TEST

START_TEST(empty_arrays_and_ranges_are_not_touched)
{
    start((struct script){.body = "if (n) OUT(i) = in[i];"}, 0);
    instance.request.range.global_size[0] = 0;
    instance_run(&instance, LAUNCH_DONE);
    instance.request.range.global_size[0] = SMALL;
    instance.request.passes = 0;
    instance_run(&instance, LAUNCH_DONE);
    ck_assert_int_eq(script.variants, 0);

    instance.request.passes = 1;
    instance.values[IN].array.count = instance.values[OUT].array.count = 0;
    instance_run(&instance, LAUNCH_DONE);
    ck_assert_int_eq(instance.commands[LAUNCH_RUN][0], 1);
    ck_assert_int_eq(instance.in.pins + instance.out.pins, 0);
}
END_TEST

START_TEST(an_array_that_cannot_be_pinned_is_copied_by_the_host)
{
    int64_t count = start((struct script){.body = accumulate}, _i % SETTINGS);
    instance.out.outlook = _i < SETTINGS ? PIN_NEVER : PIN_AFTER_A_WAIT;
    for (int round = 0; round < ROUNDS; round++) {
        instance_run(&instance, LAUNCH_DONE);
        ck_assert_int_eq(instance.out.pins, 0);
    }
    ASSERT_OUT(&instance, count, ROUNDS * i - 1);
}
END_TEST

/* Only a launch that works in place cannot do without. */
START_TEST(a_failed_pin_changes_nothing)
{
    int64_t count = start((struct script){.body = accumulate}, 3);
    int rounds = 0;
    struct launch_result result = {0};
    instance.out.unpinnable = true;
    for (; !result.error; rounds += !result.error) {
        ck_assert_int_lt(rounds, 1000);
        launcher_run(script.launcher, &instance.request, &result);
    }
    assert_error(result.error, BC2CL_ERROR_MEMORY, "pinned");
    ck_assert(result.outcome == LAUNCH_UNFIT_INPUT && !result.data_changed);
    ASSERT_OUT(&instance, count, rounds * i - 1);
}
END_TEST

/* Whether they do depends on the times, but the results must not. */
START_TEST(small_arrays_may_stay_in_host_memory)
{
    enum { LAUNCHES = 300 };
    int64_t count = start((struct script){.body = "if (n) FAULT(); OUT(i) += in[i];",
                                          .can_fault = true,
                                          .options.allows_zero_copy = true},
                          _i);
    instance.request.observe = NULL;
    for (int launch = 1; launch <= LAUNCHES; launch++) {
        instance_run(&instance, LAUNCH_DONE);
        ASSERT_OUT(&instance, count, launch * i - 1);
    }
    instance.values[N].scalar = 1;
    instance_run(&instance, LAUNCH_FAULTED);
    ASSERT_OUT(&instance, count, LAUNCHES * i - 1);
}
END_TEST

START_TEST(an_array_too_large_for_the_device_is_the_calls_fault)
{
    start((struct script){.body = accumulate}, 0);
    instance.values[IN].array.count = (int64_t)test_device()->max_buffer_size;
    struct launch_result result = instance_run(&instance, LAUNCH_UNFIT_INPUT);
    assert_error(result.error, BC2CL_ERROR_MEMORY, "the array in, of");
    instance.values[IN].array.count = SMALL;
    instance_run(&instance, LAUNCH_DONE);
    ASSERT_OUT(&instance, SMALL, i - 1);
}
END_TEST

START_TEST(explicit_arrays_move_only_when_asked)
{
    int64_t count = start((struct script){.body = accumulate}, 2 * _i);
    instance_make_explicit(&instance);
    struct host_array *in = &instance.values[IN].array;
    struct host_array *out = &instance.values[OUT].array;
    instance_get_out(&instance);
    instance_run(&instance, LAUNCH_DONE);
    instance.in.elements[1] = 100;
    instance_run(&instance, LAUNCH_DONE);
    ck_assert_int_eq(instance.in.pins + instance.out.pins, 0);
    ck_assert(resident_buffer_has_stores(out->resident) &&
              !resident_buffer_has_stores(in->resident));
    ASSERT_OUT(&instance, count, -1);
    instance_get_out(&instance);
    ck_assert(!resident_buffer_has_stores(out->resident));
    ck_assert_int_eq(instance.commands[LAUNCH_DOWNLOAD][0], 1);
    ASSERT_OUT(&instance, count, 2 * i - 1);

    fill_out(count, 7);
    in->needs_upload = out->needs_upload = true;
    instance_run(&instance, LAUNCH_DONE);
    instance_get_out(&instance);
    ASSERT_OUT(&instance, count, 7 + (i == 1 ? 100 : i));
}
END_TEST

enum { THREADS = 8, THREAD_ROUNDS = 6 };

static void *run_instances(void *setting)
{
    int64_t count = *(int *)setting / 2 % 2 ? 4 * MEDIUM : SMALL;
    struct instance own;
    instance_start(&own, &script, count, *(int *)setting % 2);
    int32_t *own_in = own.in.elements;
    own.in.elements = instance.in.elements;
    for (int round = 0; round < THREAD_ROUNDS; round++) {
        instance_run(&own, LAUNCH_DONE);
    }
    ASSERT_OUT(&own, count, THREAD_ROUNDS * i - 1);
    own.in.elements = own_in;
    instance_end(&own);
    return NULL;
}

START_TEST(threads_share_a_launcher_and_an_input)
{
    start((struct script){.body = accumulate}, 4);
    pthread_t threads[THREADS];
    int settings[THREADS];
    for (int i = 0; i < THREADS; i++) {
        settings[i] = i;
        ck_assert_int_eq(pthread_create(&threads[i], NULL, run_instances, &settings[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    ck_assert_int_le(script.variants, 2); /* one of them with marks */
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("transfer");
    TCase *tests = test_case(suite, "transfer");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, inputs_go_up_and_outputs_come_down, 0, SETTINGS);
    tcase_add_loop_test(tests, only_the_touched_part_moves, 1, COUNT_OF(counts));
    tcase_add_loop_test(tests, sparse_writes_keep_the_rest, 0, SETTINGS);
    tcase_add_loop_test(tests, another_threads_writes_between_the_kernels_stay, 0, 4 * SETTINGS);
    tcase_add_loop_test(tests, a_get_brings_what_kernels_stored_even_if_it_is_the_old_value, 0,
                        COUNT_OF(counts));
    tcase_add_test(tests, a_get_leaves_the_gaps_between_dense_launches);
    tcase_add_test(tests, a_get_leaves_the_gaps_in_a_pattern);
    tcase_add_test(tests, slices_may_run_backwards_through_an_array);
    tcase_add_test(tests, slices_may_all_write_everywhere);
    tcase_add_loop_test(tests, after_a_fault_each_element_is_old_or_new, 0, SETTINGS);
    tcase_add_test(tests, empty_arrays_and_ranges_are_not_touched);
    tcase_add_loop_test(tests, an_array_that_cannot_be_pinned_is_copied_by_the_host, 0,
                        2 * SETTINGS);
    tcase_add_test(tests, a_failed_pin_changes_nothing);
    tcase_add_loop_test(tests, small_arrays_may_stay_in_host_memory, 0, 2);
    tcase_add_test(tests, an_array_too_large_for_the_device_is_the_calls_fault);
    tcase_add_loop_test(tests, explicit_arrays_move_only_when_asked, 0, COUNT_OF(counts));

    tests = test_case(suite, "threads");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, threads_share_a_launcher_and_an_input);
    return suite;
}
