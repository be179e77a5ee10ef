/* Grids, tiles and commands, in the plans that launches get on made-up devices. */
#include "tests/runtime/planning.h"

START_TEST(grids_fit_the_device_and_cover_the_range)
{
    start(&discrete_gpu, map, 1);
    device.info.max_work_group_size = device.info.max_work_item_sizes[0] = 192;
    device.info.max_work_item_sizes[2] = 2;
    const int32_t sizes[] = {1, 3, 48, 1000, 65537, INT32_MAX};
    for (size_t n = 0; n < COUNT_OF(sizes) * COUNT_OF(sizes) * COUNT_OF(sizes); n++) {
        struct launch_range range = {
            3, .global_size = {sizes[n % 6], sizes[n / 6 % 6], sizes[n / 36]}};
        struct grid full =
            grid_choose(grid_of_items(&range, 0), &device.info, (struct tuning){0}, INT64_MAX);
        struct grid small =
            grid_choose(grid_of_items(&range, 0), &device.info, (struct tuning){0}, 24);
        ck_assert_int_le(grid_group_size(&full), 192);
        ck_assert_int_le(grid_group_size(&small), 24);
        for (int i = 0; i < 3; i++) {
            int64_t padding = full.groups[i] * full.local[i] - range.global_size[i];
            ck_assert(padding >= 0 && padding < full.local[i]);
            ck_assert_int_le(full.local[i], device.info.max_work_item_sizes[i]);
            ck_assert_int_eq(full.local[i] % small.local[i], 0);
        }
    }
}
END_TEST

START_TEST(only_a_wide_merge_lays_its_groups_along_a_row)
{
    start(&discrete_gpu, map, 1);
    const struct launch_range range = {2, .global_size = {4000, 4000}};
    for (int merge = 0; merge < MERGES; merge++) {
        struct grid grid = grid_choose(grid_of_items(&range, 0), &device.info,
                                       (struct tuning){.merge = (uint8_t)merge}, INT64_MAX);
        ck_assert_int_eq(grid.local[0] == 256, tuning_merges[merge].is_wide);
    }
}
END_TEST

START_TEST(brief_work_items_take_more_of_a_long_row_and_not_more_rows)
{
    start(&shared_cpu, map, 1);
    const struct launch_range range = {2, .global_size = {10000000, 100}};
    const int64_t vector[3] = {16, 1, 1};
    struct grid items = grid_of_items(&range, 0);
    struct grid usual = grid_of_boxes(items, &device.info, (struct tuning){0}, vector, false, 0);
    struct grid brief = grid_of_boxes(items, &device.info, (struct tuning){0}, vector, true, 0);
    ck_assert_int_gt(brief.merged[0], usual.merged[0]);
    ck_assert_int_eq(span_length(brief.layers), span_length(usual.layers));
}
END_TEST

START_TEST(a_probe_gets_a_small_part_of_a_launch_with_enough_slices)
{
    start(&shared_cpu, (struct script){0}, LARGE);
    lanes = 16;
    offers_probe = true;
    make_plan();
    ck_assert_int_eq(plan.schedule, SCHEDULE_TIMED_SLICES);
    ck_assert_int_eq(plan.probe_thickness, span_length(plan.grid.layers) / 32);
    ck_assert(plan.probe.code && plan.is_first_of_form);

    request.range.global_size[0] = 40;
    make_plan();
    ck_assert_ptr_null(plan.probe.code);
}
END_TEST

START_TEST(only_a_large_launch_starts_with_private_bins)
{
    start(_i ? &shared_cpu : &discrete_gpu, (struct script){.can_merge = true}, LARGE);
    lanes = _i ? 16 : 0;
    script.parameters[OUT].update = UPDATE_ADD;
    values[OUT].array.count = 1000;
    make_plan();
    ck_assert_uint_eq(conditions.bins.count, 1);
    ck_assert_uint_eq(conditions.bins.of[0].capacity, 1024);

    values[OUT].array.count = MEDIUM;
    make_plan();
    ck_assert_uint_eq(conditions.bins.count, 0);

    values[OUT].array.count = 1000;
    request.range.global_size[0] = 10000;
    make_plan();
    ck_assert_uint_eq(conditions.bins.count, 0);
}
END_TEST

START_TEST(groups_shrink_to_keep_every_unit_busy)
{
    start(&shared_cpu, map, 4100);
    make_plan();
    ck_assert(plan.grid.local[0] == 16 && plan.grid.groups[0] == 257 && conditions.padded[0]);
    device.workarounds &= ~(workaround_set)WORKAROUND_FEW_GROUP_SIZES;
    make_plan();
    ck_assert_int_eq(plan.grid.local[0], 128);
}
END_TEST

START_TEST(only_a_large_range_gets_vectors)
{
    start(&shared_cpu, map, MEDIUM);
    lanes = 16;
    make_plan();
    ck_assert(conditions.lanes == 16 && !conditions.padded[0]);
    ck_assert(plan.grid.local[0] == 1 && plan.grid.merged[0] % 16 == 0);
    request.range.global_size[0] = 100;
    make_plan();
    ck_assert_int_eq(conditions.lanes, 1);
}
END_TEST

static const struct {
    double work;
    int32_t items;
    bool pays, is_uneven;
    uint32_t tile;
    bool rereads;
} first_teams[] = {
    {10000, MEDIUM, true, false, TEAMS_LONG, false},
    {10000, MEDIUM, true, true, TEAMS_UNEVEN, false},
    {500, MEDIUM, true, false, TEAMS_SHORT, false},
    {100, MEDIUM, true, false, 0, false},
    {10000, MEDIUM, false, false, 0, false},
    {10000, 500, false, false, TEAMS_LONG, false},
    {1e6, 100, false, false, TEAMS_FEW, false},
    {10000, 100, true, false, 0, false},
    {50000, MEDIUM, true, false, TEAMS_REREAD, true},
    {10000, MEDIUM, true, false, TEAMS_LONG, true},
};

START_TEST(the_work_and_the_range_choose_the_first_teams)
{
    start(&discrete_gpu, (struct script){.survey = survey_map, .most_work = first_teams[_i].work},
          first_teams[_i].items);
    script.translation.sharing[false].tiles = (struct tile_outlook){
        TILE_TEAMS, .pays = first_teams[_i].pays, .is_uneven = first_teams[_i].is_uneven,
        .rereads = first_teams[_i].rereads};
    make_plan();
    ck_assert(conditions.allows_tiles);
    ck_assert_uint_eq(conditions.tile, first_teams[_i].tile);

    device = shared_cpu;
    make_plan();
    ck_assert(!conditions.allows_tiles && conditions.tile == 0);
}
END_TEST

START_TEST(a_few_long_columns_start_with_interleaved_teams)
{
    start(&discrete_gpu, (struct script){.survey = survey_map, .most_work = 10000},
          _i ? MEDIUM : 2000);
    script.translation.sharing[false].tiles = (struct tile_outlook){TILE_TEAMS, .runs_down = true};
    make_plan();
    ck_assert_uint_eq(conditions.tile, _i ? 0 : TEAMS_COLUMNS);
}
END_TEST

static const struct {
    int32_t width, height;
    uint32_t tile;
} first_products[] = {
    {1024, 1024, PRODUCT_LARGE},
    {300, 300, PRODUCT_MEDIUM},
    {20, 4096, PRODUCT_SMALL},
    {4, 4096, 0},
};

START_TEST(a_product_starts_with_the_largest_tile_that_fills_the_device)
{
    start(&discrete_gpu, (struct script){.survey = survey_map, .most_work = 10000}, MEDIUM);
    script.translation.sharing[false].tiles = (struct tile_outlook){TILE_PRODUCT, .pays = true};
    request.range.dimensions = 2;
    request.range.global_size[0] = first_products[_i].width;
    request.range.global_size[1] = first_products[_i].height;
    request.range.local_size[1] = 1;
    make_plan();
    ck_assert_uint_eq(conditions.tile, first_products[_i].tile);
}
END_TEST

static const struct {
    int32_t width, count;
    bool has_rows;
} flat_ranges[] = {
    {1000, 4000 * 1000, true}, {64, 64 * 16, true},  {1000, 4000 * 1000 + 1, false},
    {40, 4000 * 40, false},    {1000, 15000, false}, {0, MEDIUM, false},
    {-1024, MEDIUM, false},
};

START_TEST(a_flat_range_runs_in_rows_if_they_are_whole_and_wide_and_many)
{
    start(&discrete_gpu, map, flat_ranges[_i].count);
    script.translation.row_width = (struct row_width){WIDTH_PARAMETER, N};
    int64_t width = values[N].scalar = flat_ranges[_i].width;
    make_plan();
    ck_assert_int_eq(conditions.is_unflattened, flat_ranges[_i].has_rows);
    ck_assert_int_eq(plan.grid.size[0], flat_ranges[_i].has_rows ? width : flat_ranges[_i].count);
    int64_t layer = grid_layer_depth(&plan.grid) * (flat_ranges[_i].has_rows ? width : 1);
    ASSERT_SPAN(plan_survey_slice(&plan, &survey, (struct span){1, 2})[OUT].written, layer,
                2 * layer);
}
END_TEST

START_TEST(a_given_group_and_its_local_arrays_must_fit)
{
    start(&discrete_gpu, (struct script){.uses_group = true, .in_space = SPACE_LOCAL}, 12 * 1024);
    request.range.local_size[0] = 12;
    make_plan();
    ck_assert(plan.grid.local[0] == 12 && conditions.spills_local_memory);
    values[IN].array.count++;
    assert_error(try_to_plan(), BC2CL_ERROR_MEMORY, "49156 bytes of local memory");
    request.range.local_size[0] = 2048;
    assert_error(try_to_plan(), BC2CL_ERROR_ARGUMENT, "2048 x 1 x 1 work-items is too large");
}
END_TEST

START_TEST(scratch_memory_limits_groups_and_commands)
{
    start(&shared_cpu, (struct script){.array_bytes = MIB}, MEDIUM);
    make_plan();
    ck_assert_int_eq(plan.scratch_share, MIB);
    ck_assert(plan.grid.local[0] == 8 && plan.command_groups[0] == 8);
    script.array_bytes = SIZE_MAX;
    assert_error(try_to_plan(), BC2CL_ERROR_MEMORY, "no bound");
}
END_TEST

START_TEST(a_watchdog_limits_commands_that_data_could_make_long)
{
    start(&discrete_gpu, (struct script){.survey = survey_map, .most_work = 1e9}, MEDIUM);
    make_plan();
    ck_assert(plan.may_overrun && plan.may_block);
    ck_assert_int_eq(plan.command_groups[0], plan.grid.groups[0]);
    device.has_watchdog = true;
    make_plan();
    ck_assert_int_eq(plan.command_groups[0], plan.grid.groups[0] / 4);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("plan_grid");
    TCase *tests = test_case(suite, "plan_grid");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, grids_fit_the_device_and_cover_the_range);
    tcase_add_test(tests, only_a_wide_merge_lays_its_groups_along_a_row);
    tcase_add_test(tests, brief_work_items_take_more_of_a_long_row_and_not_more_rows);
    tcase_add_test(tests, a_probe_gets_a_small_part_of_a_launch_with_enough_slices);
    tcase_add_loop_test(tests, only_a_large_launch_starts_with_private_bins, 0, 2);
    tcase_add_test(tests, groups_shrink_to_keep_every_unit_busy);
    tcase_add_test(tests, only_a_large_range_gets_vectors);
    tcase_add_loop_test(tests, the_work_and_the_range_choose_the_first_teams, 0,
                        COUNT_OF(first_teams));
    tcase_add_loop_test(tests, a_few_long_columns_start_with_interleaved_teams, 0, 2);
    tcase_add_loop_test(tests, a_product_starts_with_the_largest_tile_that_fills_the_device, 0,
                        COUNT_OF(first_products));
    tcase_add_loop_test(tests, a_flat_range_runs_in_rows_if_they_are_whole_and_wide_and_many, 0,
                        COUNT_OF(flat_ranges));
    tcase_add_test(tests, a_given_group_and_its_local_arrays_must_fit);
    tcase_add_test(tests, scratch_memory_limits_groups_and_commands);
    tcase_add_test(tests, a_watchdog_limits_commands_that_data_could_make_long);
    return suite;
}
