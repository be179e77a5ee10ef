/* How a launch runs: its variant, its grid, its memory limits and its passes. */
#include <pthread.h>
#include <unistd.h>

#include "runtime/launch/plan/grid.h"
#include "runtime/variants/variant_cache.h"
#include "tests/runtime/script.h"

static struct script script;
static struct instance instance;

static void start(struct script with, int64_t count, bool shared)
{
    script = with;
    script_start(&script);
    instance_start(&instance, &script, count, shared);
}

static void tear_down(void)
{
    instance_end(&instance);
    script_end(&script);
}

/* ---- Variants ---- */

static const char tell_facts[] = "OUT(i) = RELIED_ON;";

/* Returns the facts that the variant relied on. */
static int run_with_facts(int facts)
{
    instance.values[N].scalar = facts;
    instance_run(&instance, LAUNCH_DONE);
    ck_assert_int_eq(instance.out.elements[0] & ~facts, 0);
    return instance.out.elements[0];
}

START_TEST(a_repeated_launch_is_surveyed_and_built_once)
{
    start((struct script){.body = tell_facts, .fact_count = 8}, 1, false);
    instance.values[N].scalar = 255;
    ASSERT_CONTAINS(instance_run(&instance, LAUNCH_DONE).new_source, "RELIED_ON 255");
    ck_assert_ptr_null(instance_run(&instance, LAUNCH_DONE).new_source);
    ck_assert_int_eq(script.surveys, 1);
    ck_assert_int_eq(run_with_facts(254), 254);
    ck_assert_int_eq(run_with_facts(255), 255);
    ck_assert_int_eq(script.variants, 2);
}
END_TEST

START_TEST(launches_that_take_turns_are_surveyed_once_each)
{
    static const int facts[] = {255, 254, 252, 248, 240};
    start((struct script){.body = tell_facts, .fact_count = 8}, 1, false);
    for (int turn = 0; turn < 12; turn++) {
        ck_assert_int_eq(run_with_facts(facts[turn % 4]), facts[turn % 4]);
    }
    ck_assert_int_eq(script.surveys, 4);
    run_with_facts(facts[4]);
    run_with_facts(facts[1]);
    ck_assert_int_eq(script.surveys, 5);
    ck_assert_int_eq(run_with_facts(facts[0]), facts[0]);
    ck_assert_int_eq(script.surveys, 6);
}
END_TEST

START_TEST(only_an_integral_scalar_needs_another_survey)
{
    start((struct script){.body = "OUT(i) = n;"}, 1, false);
    script.parameters[N].type = _i ? 'F' : 'I';
    for (int n = 1; n <= 3; n++) {
        instance.values[N].scalar = n;
        instance_run(&instance, LAUNCH_DONE);
        ck_assert_int_eq(instance.out.elements[0], n);
    }
    ck_assert_int_eq(script.surveys, _i ? 1 : 3);
}
END_TEST

START_TEST(changing_facts_cause_few_builds)
{
    start((struct script){.body = tell_facts, .fact_count = 8}, 1, false);
    for (int facts = 255; facts >= 0; facts--) {
        run_with_facts(facts);
    }
    ck_assert_int_le(script.variants, MOST_BUILDS);
    ck_assert_int_eq(run_with_facts(255), 255);
}
END_TEST

START_TEST(an_odd_first_launch_is_outgrown)
{
    start((struct script){.body = tell_facts, .fact_count = 8}, 1, false);
    ck_assert_int_eq(run_with_facts(0), 0);
    ck_assert_int_eq(run_with_facts(255), 0);
    while (run_with_facts(255) != 255) {
        ck_assert_int_eq(script.variants, 1);
    }
    ck_assert_int_eq(run_with_facts(0), 0);
    ck_assert_int_eq(script.variants, 2);
}
END_TEST

START_TEST(building_ahead_serves_the_first_launch)
{
    start((struct script){.body = tell_facts, .fact_count = 8, .array_bytes = 64}, 1, false);
    struct kernel_facts facts;
    assert_ok(launcher_build(script.launcher, &facts));
    ASSERT_CONTAINS(facts.source, "RELIED_ON 255");
    ck_assert_uint_ge(facts.max_work_group_size, facts.preferred_multiple);
    ck_assert_uint_ge(facts.private_memory_size, 64);
    ck_assert_int_eq(run_with_facts(255), 255);
    ck_assert_int_eq(script.variants, 1);
}
END_TEST

START_TEST(a_source_that_does_not_build_is_the_devices_fault)
{
    start((struct script){.body = "misspelt = 1;"}, 1, false);
    struct launch_result result = instance_run(&instance, LAUNCH_DEVICE_FAILED);
    assert_error(result.error, BC2CL_ERROR_BUILD, "misspelt");
    ck_assert(!result.data_changed);
}
END_TEST

/* ---- Grids ---- */

static const struct launch_range ranges[] = {{1, .global_size = {10007}},
                                             {2, .global_size = {101, 97}},
                                             {3, .global_size = {3, 53, 61}},
                                             {2, .global_size = {1, 9973}}};

START_TEST(any_range_runs_each_item_once)
{
    enum { ROOM = 20000 };
    start((struct script){.body = "atomic_inc(&OUT(i));"}, ROOM, false);
    instance.request.range = ranges[_i];
    instance_run(&instance, LAUNCH_DONE);
    struct grid grid =
        grid_choose(grid_of_items(&ranges[_i], 0), test_device(), (struct tuning){0}, INT64_MAX);
    ck_assert_int_gt(grid_group_size(&grid), 1);
    ASSERT_OUT(&instance, ROOM, i < grid_items(&grid) ? 0 : -1);
}
END_TEST

START_TEST(a_kernel_that_uses_its_group_gets_the_given_one)
{
    enum { COUNT = 12 << 17 }; /* enough to be sliced */
    start((struct script){.body = "in[get_local_id(0)] = get_local_size(0);"
                                  "barrier(CLK_LOCAL_MEM_FENCE);"
                                  "OUT(i) = (first_group + get_group_id(0)) * 100 + in[11];",
                          .uses_group = true,
                          .in_space = SPACE_LOCAL},
          COUNT, false);
    instance.request.range.local_size[0] = 12;
    assert_error(instance_run(&instance, LAUNCH_UNFIT_INPUT).error, BC2CL_ERROR_MEMORY,
                 "local memory");
    instance.values[IN].array.count = 12;
    instance_run(&instance, LAUNCH_DONE);
    ck_assert_int_eq(instance.in.pins, 0);
    ASSERT_OUT(&instance, COUNT, i / 12 * 100 + 12);

    instance.request.range.local_size[0] = 7;
    assert_error(instance_run(&instance, LAUNCH_BAD_RANGE).error, BC2CL_ERROR_ARGUMENT, "divisor");
    instance.request.range.local_size[0] = COUNT;
    assert_error(instance_run(&instance, LAUNCH_UNFIT_INPUT).error, BC2CL_ERROR_ARGUMENT,
                 "too large");
}
END_TEST

/* ---- Memory limits ---- */

static const char use_scratch[] = "for (int k = 0; k < SCRATCH; k += 256) scratch[k] = i + k;"
                                  "OUT(i) = scratch[in[i] * 256 % SCRATCH];";

START_TEST(large_private_arrays_run_in_small_groups_or_tiles)
{
    const size_t bytes[] = {16 << 10, 1 << 20};
    start((struct script){.body = use_scratch, .array_bytes = bytes[_i]}, 3000, false);
    instance.request.range = (struct launch_range){2, .global_size = {1000, 3}};
    instance_run(&instance, LAUNCH_DONE);
    ASSERT_OUT(&instance, 3000, i + i * 256 % (int64_t)(bytes[_i] / sizeof(int)));
}
END_TEST

START_TEST(private_arrays_leave_the_stack_when_the_group_grows)
{
    start((struct script){.body = use_scratch, .array_bytes = 4096, .uses_group = true}, 4096,
          false);
    const int32_t groups[] = {16, (int32_t)test_device()->max_work_group_size};
    for (size_t round = 0; round < COUNT_OF(groups); round++) {
        instance.request.range.local_size[0] = groups[round];
        instance_run(&instance, LAUNCH_DONE);
        ASSERT_OUT(&instance, 4096, i + i * 256 % 1024);
    }
}
END_TEST

START_TEST(scratch_without_a_bound_is_refused)
{
    start((struct script){.body = "OUT(i) = 1;", .array_bytes = SIZE_MAX}, 1, false);
    assert_error(instance_run(&instance, LAUNCH_UNFIT_INPUT).error, BC2CL_ERROR_MEMORY, "no bound");
}
END_TEST

START_TEST(constants_that_do_not_fit_become_global)
{
    int64_t count = (int64_t)test_device()->max_constant_buffer_size;
    start((struct script){.body = "OUT(i) = in[i];", .in_space = SPACE_CONSTANT}, count, false);
    instance.values[IN].array.count = instance.request.range.global_size[0] = 1024;
    ASSERT_CONTAINS(instance_run(&instance, LAUNCH_DONE).new_source, "constant int *in");
    ASSERT_OUT(&instance, count, i < 1024 ? i : -1);
    instance.values[IN].array.count = instance.request.range.global_size[0] = (int32_t)count;
    ASSERT_CONTAINS(instance_run(&instance, LAUNCH_DONE).new_source, "global int *in");
    ASSERT_OUT(&instance, count, i);
}
END_TEST

/* ---- Passes ---- */

static const char count_passes[] =
    "if (fault[0] != 0 && fault[0] <= pass) return;"
    "if (pass == n && i == 0) FAULT(); if (OUT(i) == pass - 1) OUT(i) = pass;";
static const int64_t pass_counts[] = {1024, 1 << 15};

static void start_counting(int setting, int32_t passes, int64_t failing_pass)
{
    start((struct script){.body = count_passes, .can_fault = true}, pass_counts[setting / 2],
          setting % 2);
    instance.request.passes = passes;
    instance.values[N].scalar = failing_pass;
}

START_TEST(passes_run_in_order)
{
    start_counting(_i, 1000, -1);
    instance_observe(&instance);
    for (int round = 0; round < 2; round++) {
        memset(instance.out.elements, 0xff, (size_t)pass_counts[_i / 2] * sizeof(int32_t));
        instance_run(&instance, LAUNCH_DONE);
        ASSERT_OUT(&instance, pass_counts[_i / 2], 999);
        ck_assert_int_eq(instance.commands[LAUNCH_RUN][0], 1000);
        ck_assert_int_eq(instance.commands[LAUNCH_DOWNLOAD][OUT], 1);
    }
}
END_TEST

START_TEST(a_fault_ends_the_passes)
{
    start_counting(_i, INT32_MAX, 70);
    ck_assert_int_eq(instance_run(&instance, LAUNCH_FAULTED).fault.passes, 71);
    ASSERT_OUT(&instance, pass_counts[_i / 2], i == 0 ? 69 : 70);
}
END_TEST

static _Atomic int32_t cancel;
static _Atomic int32_t current_pass;

static void *cancel_soon(void *unused)
{
    while (current_pass < 3) {
        usleep(1000);
    }
    cancel = 1;
    return unused;
}

START_TEST(a_cancel_keeps_whole_passes)
{
    start_counting(_i, INT32_MAX, -1);
    instance.request.cancel = &cancel;
    instance.request.current_pass = &current_pass;
    pthread_t canceller;
    ck_assert_int_eq(pthread_create(&canceller, NULL, cancel_soon, NULL), 0);
    instance_run(&instance, LAUNCH_DONE);
    pthread_join(canceller, NULL);
    ASSERT_OUT(&instance, pass_counts[_i / 2], current_pass);
}
END_TEST

/* ---- Pins ---- */

static void survey_out_alone(const struct launch_values *values, struct buffer_access *accesses)
{
    (void)values;
    accesses[IN].read = (struct span){0, 0};
}

static const char take_time[] = "volatile int turn = 0; while (turn < n) turn++; OUT(i) += turn;";

START_TEST(a_pass_on_too_much_data_to_copy_is_pinned_in_slices)
{
    enum { COUNT = 40 << 20, ITEMS = 1 << 16 };
    start((struct script){.body = take_time, .survey = survey_out_alone}, COUNT, true);
    instance.request.range.global_size[0] = ITEMS;
    instance.values[N].scalar = 4000;
    instance_run(&instance, LAUNCH_DONE);
    ASSERT_OUT(&instance, COUNT, i < ITEMS ? 3999 : -1);
    ck_assert_int_gt(instance.out.pins, 1);
    ck_assert_int_eq(instance.in.pins, 0);
}
END_TEST

START_TEST(a_short_pass_comes_to_run_on_the_hosts_array)
{
    start((struct script){.body = "OUT(i) += 1;", .survey = survey_out_alone}, 1 << 17, true);
    int rounds = 1;
    instance_run(&instance, LAUNCH_DONE);
    ck_assert_int_gt(instance.out.pins, 1); /* one for each piece, while the driver compiles */
    for (; instance.out.pins > 1 && test_device()->shares_host_memory; rounds++) {
        instance_run(&instance, LAUNCH_DONE);
    }
    ASSERT_OUT(&instance, 1 << 17, rounds - 1);

    instance.values[N].scalar = 1;
    script.most_work = 1e9; /* as if the data could now make the pass long */
    instance_run(&instance, LAUNCH_DONE);
    ck_assert_int_gt(instance.out.pins, 1);
}
END_TEST

START_TEST(a_pass_that_data_could_make_long_never_has_one_pin)
{
    enum { COUNT = 4 << 20 };
    start((struct script){.body = "OUT(i) += 1;", .survey = survey_out_alone, .most_work = 1e9},
          COUNT, true);
    for (int round = 0; round < 8; round++) {
        instance_run(&instance, LAUNCH_DONE);
        ck_assert_int_gt(instance.out.pins, 2);
    }
    ASSERT_OUT(&instance, COUNT, 7);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("launch");
    TCase *tests = test_case(suite, "launch");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, a_repeated_launch_is_surveyed_and_built_once);
    tcase_add_test(tests, launches_that_take_turns_are_surveyed_once_each);
    tcase_add_loop_test(tests, only_an_integral_scalar_needs_another_survey, 0, 2);
    tcase_add_test(tests, changing_facts_cause_few_builds);
    tcase_add_test(tests, an_odd_first_launch_is_outgrown);
    tcase_add_test(tests, building_ahead_serves_the_first_launch);
    tcase_add_test(tests, a_source_that_does_not_build_is_the_devices_fault);
    tcase_add_loop_test(tests, any_range_runs_each_item_once, 0, COUNT_OF(ranges));
    tcase_add_test(tests, a_kernel_that_uses_its_group_gets_the_given_one);
    tcase_add_loop_test(tests, large_private_arrays_run_in_small_groups_or_tiles, 0, 2);
    tcase_add_test(tests, private_arrays_leave_the_stack_when_the_group_grows);
    tcase_add_test(tests, scratch_without_a_bound_is_refused);
    tcase_add_test(tests, constants_that_do_not_fit_become_global);
    tcase_add_loop_test(tests, passes_run_in_order, 0, 4);
    tcase_add_loop_test(tests, a_fault_ends_the_passes, 0, 4);
    tcase_add_loop_test(tests, a_cancel_keeps_whole_passes, 0, 4);
    tcase_add_test(tests, a_pass_on_too_much_data_to_copy_is_pinned_in_slices);
    tcase_add_test(tests, a_short_pass_comes_to_run_on_the_hosts_array);
    tcase_add_test(tests, a_pass_that_data_could_make_long_never_has_one_pin);
    return suite;
}
