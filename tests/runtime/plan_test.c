/* How arrays move, in the plans that launches get on made-up devices. */
#include "tests/runtime/planning.h"

/* ---- Routes and write-back ---- */

START_TEST(arrays_are_packed_up_to_64_kib)
{
    start(&discrete_gpu, map, 16384);
    values[OUT].array.count++;
    make_plan();
    ck_assert_int_eq(arrays[IN].route, ROUTE_PACKED);
    ck_assert_int_eq(arrays[OUT].route, ROUTE_STAGED);
    ck_assert_int_eq(arrays[N].route, ROUTE_NONE);
    ck_assert_int_eq(plan.schedule, SCHEDULE_WHOLE);
    ck_assert(!plan.is_zero_copy && probes == 0);
}
END_TEST

START_TEST(only_the_part_that_runs_is_moved)
{
    start(&discrete_gpu, map, MEDIUM);
    request.range.part = (struct span){1024, 4096};
    make_plan();
    ASSERT_SPAN(arrays[IN].touched, 4096, 16384);
    ASSERT_SPAN(arrays[IN].written, 0, 0);
    ASSERT_SPAN(arrays[OUT].written, 4096, 16384);
    ASSERT_SPAN(grid_layer_ids(&plan.grid, plan.grid.layers), 1024, 4096);
}
END_TEST

START_TEST(an_untouched_array_has_no_route_unless_it_is_resident)
{
    start(&discrete_gpu, (struct script){.survey = survey_neighbour}, MEDIUM);
    make_plan();
    ck_assert_int_eq(arrays[IN].route, ROUTE_NONE);
    make_resident(IN);
    make_plan();
    ck_assert_int_eq(arrays[IN].route, ROUTE_RESIDENT);
}
END_TEST

START_TEST(an_output_is_not_uploaded_unless_a_pass_may_be_cancelled)
{
    start(&discrete_gpu, map, MEDIUM);
    make_plan();
    ck_assert(array_needs_upload(&arrays[IN]) && !array_needs_upload(&arrays[OUT]));
    request.passes = 2;
    make_plan();
    ck_assert(array_needs_upload(&arrays[OUT]));
}
END_TEST

static const struct {
    const struct device *device;
    const struct script *script;
    int32_t count;
    bool is_private, is_resident, is_stoppable;
    enum write_back expected;
} write_backs[] = {
    {&discrete_gpu, &map, MEDIUM, .expected = WRITE_BACK_ALL},
    {&discrete_gpu, &sparse, SMALL, .expected = WRITE_BACK_CHANGED},
    {&discrete_gpu, &sparse, MEDIUM, .expected = WRITE_BACK_MARKED},
    {&discrete_gpu, &sparse, MEDIUM, .is_private = true, .expected = WRITE_BACK_ALL},
    {&shared_cpu, &sparse, MEDIUM, .expected = WRITE_BACK_CHANGED},
    {&discrete_gpu, &map, SMALL, .is_resident = true, .expected = WRITE_BACK_ALL},
    {&discrete_gpu, &map, SMALL, .is_resident = true, .is_stoppable = true, WRITE_BACK_MARKED},
    {&discrete_gpu, &sparse, SMALL, .is_resident = true, .expected = WRITE_BACK_MARKED},
    {&discrete_gpu, &sparse, SMALL, true, .is_resident = true, .expected = WRITE_BACK_ALL},
};

START_TEST(only_what_the_kernel_stored_is_written_back)
{
    start(write_backs[_i].device, *write_backs[_i].script, write_backs[_i].count);
    values[OUT].array.is_private = write_backs[_i].is_private;
    request.is_stoppable = write_backs[_i].is_stoppable;
    if (write_backs[_i].is_resident) {
        make_resident(OUT);
    }
    make_plan();
    ck_assert_int_eq(arrays[OUT].write_back, write_backs[_i].expected);
    ck_assert_int_eq(conditions.marked[OUT], write_backs[_i].expected == WRITE_BACK_MARKED);
    ck_assert(!conditions.marked[IN]);
}
END_TEST

/* ---- Pins on shared memory ---- */

START_TEST(a_pass_that_has_proved_short_runs_in_place)
{
    start(&shared_cpu, map, MEDIUM);
    make_plan();
    ck_assert_int_eq(arrays[OUT].route, ROUTE_STAGED);
    plan_after(MILLISECOND, DIRECT_NEVER);
    ck_assert(arrays[IN].route == ROUTE_IN_PLACE && arrays[OUT].route == ROUTE_IN_PLACE);
    ck_assert_int_eq(plan.in_place, IN_PLACE_ALL);
    ck_assert_int_eq(plan.schedule, SCHEDULE_WHOLE);
}
END_TEST

START_TEST(anything_that_hinders_pins_brings_copies_back)
{
    start(&shared_cpu, map, MEDIUM);
    make_plan();
    switch (_i) {
    case 0: outlook = PIN_NEVER; break;
    case 1: outlook = PIN_AFTER_A_WAIT; break;
    case 2: driver_copies = true; break;
    case 3: device_is_blocked = true; break;
    default: request.share_memory = false; break;
    }
    plan_after(MILLISECOND, DIRECT_NEVER);
    ck_assert_int_eq(arrays[OUT].route, ROUTE_STAGED);
    ck_assert_int_eq(plan.in_place, IN_PLACE_NONE);
}
END_TEST

START_TEST(a_launch_that_may_compile_holds_no_pin)
{
    start(&shared_cpu, map, MEDIUM);
    history.item_time = 1;
    make_plan();
    ck_assert(plan.is_first_of_form && plan.may_block);
    ck_assert_int_eq(plan.in_place, IN_PLACE_NONE);
    device.workarounds &= ~(workaround_set)WORKAROUND_NO_PINS_BEHIND_COMPILER;
    make_plan();
    ck_assert(plan.is_first_of_form && !plan.may_block);
}
END_TEST

START_TEST(an_array_outside_the_heap_is_in_place_at_once)
{
    start(&shared_cpu, map, MEDIUM);
    values[IN].array.is_off_heap = true;
    make_plan();
    ck_assert(arrays[IN].route == ROUTE_IN_PLACE && arrays[OUT].route == ROUTE_STAGED);
    ck_assert_int_eq(plan.in_place, IN_PLACE_OFF_HEAP);
}
END_TEST

START_TEST(too_much_to_copy_is_pinned_in_timed_slices)
{
    start(&shared_cpu, map, LARGE);
    make_plan();
    int64_t layers = span_length(plan.grid.layers);
    ck_assert_int_eq(plan.in_place, IN_PLACE_ALL);
    ck_assert_int_eq(plan.schedule, SCHEDULE_TIMED_SLICES);
    ck_assert_int_eq(plan.first_thickness, layers / 16);
    ck_assert_int_eq(plan_next_thickness(&plan, 1000, 60 * MILLISECOND), 500);
    ck_assert_int_eq(plan_next_thickness(&plan, 1000, MICROSECOND), 8000);
    ck_assert_int_eq(plan_next_thickness(&plan, 1000, 1000000 * MILLISECOND), 17);
}
END_TEST

/* ---- Transfers on a discrete GPU ---- */

START_TEST(large_transfers_overlap_with_a_single_pass)
{
    start(&discrete_gpu, map, LARGE);
    make_plan();
    int64_t layer_bytes = grid_layer_depth(&plan.grid) * (int64_t)sizeof(int32_t);
    ck_assert_int_eq(plan.schedule, SCHEDULE_OVERLAPPED);
    ck_assert_int_eq(plan.slicing.thickest * layer_bytes, 8 * MIB);
    ck_assert_int_eq(plan.direct_slicing.thinnest * layer_bytes, 2 * MIB);
    request.passes = 2;
    make_plan();
    ck_assert_int_eq(plan.schedule, SCHEDULE_WHOLE);
}
END_TEST

START_TEST(arrays_move_directly_while_launches_are_short)
{
    start(&discrete_gpu, map, LARGE);
    options.keeps_page_locks = true;
    values[IN].array.count *= 4;
    make_plan();
    ck_assert_int_eq(plan.direct_pins, DIRECT_NEVER);
    plan_after(10 * MILLISECOND, DIRECT_NEVER);
    ck_assert_int_eq(plan.direct_pins, DIRECT_WHOLE_LAUNCH);
    ck_assert(arrays[OUT].may_page_lock && !arrays[IN].may_page_lock);
    for (int long_pins = 0; long_pins < 3; long_pins++) {
        ck_assert_int_eq(plan.direct_pins, DIRECT_WHOLE_LAUNCH);
        plan_after(50 * MILLISECOND, DIRECT_WHOLE_LAUNCH);
    }
    ck_assert_int_eq(plan.direct_pins, DIRECT_EACH_TRANSFER);
    plan_after(100 * MILLISECOND, DIRECT_EACH_TRANSFER);
    ck_assert_int_eq(plan.direct_pins, DIRECT_NEVER);
}
END_TEST

START_TEST(zero_copy_is_tried_and_kept_only_if_it_is_quicker)
{
    start(&discrete_gpu, map, SMALL);
    options.allows_zero_copy = true;
    make_plan();
    for (int launch = 0; launch < 10; launch++) {
        ck_assert(!plan.is_zero_copy);
        plan_after(32 * MICROSECOND, DIRECT_NEVER);
    }
    ck_assert(plan.is_zero_copy);
    plan_after(30 * MICROSECOND, DIRECT_NEVER);
    ck_assert(plan.is_zero_copy);
    plan_after(40 * MICROSECOND, DIRECT_NEVER);
    ck_assert(!plan.is_zero_copy);
}
END_TEST

/* ---- Windows ---- */

START_TEST(arrays_that_do_not_fit_pass_through_windows)
{
    start(&discrete_gpu, (struct script){.survey = survey_map, .can_fault = _i}, LARGE);
    options.memory_limit = 32 * MIB;
    make_plan();
    ck_assert(plan.schedule == SCHEDULE_WINDOWS && conditions.windowed);
    ck_assert(arrays[IN].route == ROUTE_WINDOWED && arrays[OUT].route == ROUTE_WINDOWED);
    ck_assert_int_eq(arrays[OUT].capacity, 4 * MIB);
    ck_assert_int_eq(plan.slicing.thickest * grid_layer_depth(&plan.grid), MIB);
    ck_assert_int_eq(array_needs_upload(&arrays[OUT]), script.can_fault);
}
END_TEST

START_TEST(a_slice_may_have_to_wait_for_the_one_before)
{
    start(&discrete_gpu, (struct script){.survey = survey_neighbour}, LARGE);
    options.memory_limit = 32 * MIB;
    make_plan();
    ck_assert_int_eq(plan.schedule, SCHEDULE_DEPENDENT_WINDOWS);
}
END_TEST

START_TEST(an_array_that_every_slice_needs_stays_whole_or_is_refused)
{
    start(&discrete_gpu, (struct script){.survey = survey_gather}, LARGE);
    options.memory_limit = 128 * MIB;
    make_plan();
    ck_assert(arrays[IN].route == ROUTE_STAGED && arrays[OUT].route == ROUTE_WINDOWED);
    ck_assert_int_eq(arrays[IN].capacity, 64 * MIB);
    options.memory_limit = 32 * MIB;
    assert_error(try_to_plan(), BC2CL_ERROR_MEMORY,
                 "the array in, of 67108864 bytes, is too large");
}
END_TEST

START_TEST(resident_arrays_must_fit)
{
    start(&discrete_gpu, map, LARGE);
    options.memory_limit = 32 * MIB;
    make_resident(IN);
    assert_error(try_to_plan(), BC2CL_ERROR_MEMORY, "stay on the device have 67108864 bytes");
    ck_assert_ptr_null(variant);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("plan");
    TCase *tests = test_case(suite, "plan");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, arrays_are_packed_up_to_64_kib);
    tcase_add_test(tests, only_the_part_that_runs_is_moved);
    tcase_add_test(tests, an_untouched_array_has_no_route_unless_it_is_resident);
    tcase_add_test(tests, an_output_is_not_uploaded_unless_a_pass_may_be_cancelled);
    tcase_add_loop_test(tests, only_what_the_kernel_stored_is_written_back, 0,
                        COUNT_OF(write_backs));
    tcase_add_test(tests, a_pass_that_has_proved_short_runs_in_place);
    tcase_add_loop_test(tests, anything_that_hinders_pins_brings_copies_back, 0, 5);
    tcase_add_test(tests, a_launch_that_may_compile_holds_no_pin);
    tcase_add_test(tests, an_array_outside_the_heap_is_in_place_at_once);
    tcase_add_test(tests, too_much_to_copy_is_pinned_in_timed_slices);
    tcase_add_test(tests, large_transfers_overlap_with_a_single_pass);
    tcase_add_test(tests, arrays_move_directly_while_launches_are_short);
    tcase_add_test(tests, zero_copy_is_tried_and_kept_only_if_it_is_quicker);
    tcase_add_loop_test(tests, arrays_that_do_not_fit_pass_through_windows, 0, 2);
    tcase_add_test(tests, a_slice_may_have_to_wait_for_the_one_before);
    tcase_add_test(tests, an_array_that_every_slice_needs_stays_whole_or_is_refused);
    tcase_add_test(tests, resident_arrays_must_fit);
    return suite;
}
