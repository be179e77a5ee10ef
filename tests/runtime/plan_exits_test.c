/* What side exits change in the plans that launches get on made-up devices. */
#include "tests/runtime/planning.h"

/* out[i] += in[i] */
static void survey_update(const struct launch_values *launch, struct buffer_access *accesses)
{
    survey_map(launch, accesses);
    accesses[OUT].read = accesses[OUT].written;
}

static const struct script replayed = {.survey = survey_map, .exits = {NULL, 2, RECOVERY_REPLAY}};
static const struct script undone = {.survey = survey_update, .exits = {NULL, 2, RECOVERY_UNDO}};

static void plan_after_exits(int64_t items, int64_t time)
{
    history_learn(
        &history, &plan,
        &(struct launch_measurements){.passes = 1, .passes_time = time, .exited_items = items});
    make_plan();
}

START_TEST(an_exit_out_of_reach_costs_nothing)
{
    start(&shared_cpu, undone, MEDIUM);
    script.cannot_exit = true;
    make_plan();
    plan_after(MILLISECOND, DIRECT_NEVER);
    ck_assert_int_eq(plan.exit_policy, EXITS_IMPOSSIBLE);
    ck_assert_int_eq(plan.record_size, sizeof(struct fault_record));
    ck_assert_int_eq(arrays[OUT].route, ROUTE_IN_PLACE);
}
END_TEST

START_TEST(the_record_has_a_bit_for_each_item_of_the_whole_range)
{
    start(&shared_cpu, replayed, SMALL);
    request.range.part = (struct span){0, 256};
    make_plan();
    ck_assert_int_eq(plan.record_size, sizeof(struct fault_record) + 8 + SMALL / 8);
    ck_assert(plan.is_record_packed && plan.is_zero_copy);
    request.range = (struct launch_range){2, .global_size = {SMALL, SMALL}};
    make_plan();
    ck_assert(!plan.is_record_packed && !plan.is_zero_copy);
    request.range = (struct launch_range){3, .global_size = {SMALL, INT32_MAX, INT32_MAX}};
    assert_error(try_to_plan(), BC2CL_ERROR_MEMORY, "too large for a kernel with side exits");
}
END_TEST

START_TEST(stores_count_as_dense_until_an_item_exits)
{
    start(&discrete_gpu, replayed, LARGE);
    make_plan();
    ck_assert_int_eq(plan.exit_policy, EXITS_RETRY);
    ck_assert(arrays[OUT].use == USE_OUTPUT && !conditions.marked[OUT]);
    plan_after_exits(1, MILLISECOND);
    ck_assert_int_eq(plan.exit_policy, EXITS_KEEP);
    ck_assert(!array_needs_upload(&arrays[OUT]) && conditions.marked[OUT]);
    ck_assert_int_eq(plan.schedule, SCHEDULE_OVERLAPPED);
    for (int i = 0; i < 32; i++) {
        plan_after(MILLISECOND, DIRECT_NEVER);
    }
    ck_assert_int_eq(plan.exit_policy, EXITS_RETRY);
}
END_TEST

START_TEST(a_launch_that_is_hard_to_retry_has_marks_at_once)
{
    static const uint32_t skipped[LARGE / 32];
    start(&discrete_gpu, replayed, LARGE);
    switch (_i) {
    case 0: request.passes = 2; break;
    case 1: request.first_pass = request.passes++; break;
    case 2: request.skipped = skipped; break;
    case 3: options.memory_limit = 64 * MIB; break;
    default: make_resident(OUT); break;
    }
    make_plan();
    ck_assert_int_eq(plan.exit_policy, EXITS_KEEP);
    ck_assert_int_eq(arrays[OUT].write_back, WRITE_BACK_MARKED);
}
END_TEST

START_TEST(only_an_array_that_needs_no_undoing_is_used_in_place)
{
    start(&shared_cpu, _i ? undone : replayed, MEDIUM);
    make_plan();
    plan_after(MILLISECOND, DIRECT_NEVER);
    ck_assert_int_eq(plan.exit_policy, _i ? EXITS_UNDO : EXITS_KEEP);
    ck_assert_int_eq(arrays[IN].route, ROUTE_IN_PLACE);
    ck_assert_int_eq(arrays[OUT].route, _i ? ROUTE_STAGED : ROUTE_IN_PLACE);
    ck_assert_int_eq(arrays[OUT].is_mapped, _i);
    values[OUT].array.is_off_heap = true;
    make_plan();
    ck_assert_int_eq(arrays[OUT].route, _i ? ROUTE_STAGED : ROUTE_IN_PLACE);
}
END_TEST

START_TEST(backups_need_room)
{
    start(&discrete_gpu, undone, LARGE);
    make_plan();
    ck_assert(arrays[OUT].has_backup && !arrays[IN].has_backup);
    options.memory_limit = 192 * MIB;
    make_plan();
    ck_assert(plan.schedule == SCHEDULE_OVERLAPPED && !arrays[OUT].has_backup);
    make_resident(OUT);
    make_plan();
    ck_assert(arrays[OUT].has_backup);
    options.memory_limit = 96 * MIB;
    assert_error(try_to_plan(), BC2CL_ERROR_MEMORY, "stay on the device");
}
END_TEST

START_TEST(only_an_array_that_needs_no_undoing_has_windows)
{
    start(&discrete_gpu, undone, LARGE);
    options.memory_limit = 128 * MIB;
    make_plan();
    ck_assert_int_eq(arrays[IN].route, ROUTE_WINDOWED);
    ck_assert_int_eq(arrays[OUT].route, ROUTE_STAGED);
    device.info.max_buffer_size = 32 * MIB;
    assert_error(try_to_plan(), BC2CL_ERROR_MEMORY, "a side exit would have to undo");
}
END_TEST

START_TEST(a_pass_that_many_items_left_says_nothing_of_the_time)
{
    start(&shared_cpu, replayed, MEDIUM);
    make_plan();
    plan_after_exits(MEDIUM / 2, MICROSECOND);
    ck_assert(history.item_time == 0);
    plan_after_exits(1, MEDIUM);
    ck_assert(history.item_time == 1);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("plan_exits");
    TCase *tests = test_case(suite, "plan_exits");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, an_exit_out_of_reach_costs_nothing);
    tcase_add_test(tests, the_record_has_a_bit_for_each_item_of_the_whole_range);
    tcase_add_test(tests, stores_count_as_dense_until_an_item_exits);
    tcase_add_loop_test(tests, a_launch_that_is_hard_to_retry_has_marks_at_once, 0, 5);
    tcase_add_loop_test(tests, only_an_array_that_needs_no_undoing_is_used_in_place, 0, 2);
    tcase_add_test(tests, backups_need_room);
    tcase_add_test(tests, only_an_array_that_needs_no_undoing_has_windows);
    tcase_add_test(tests, a_pass_that_many_items_left_says_nothing_of_the_time);
    return suite;
}
