/* The plans that launches get on made-up devices. No OpenCL driver is loaded. */
#include "runtime/launch/plan/planner.h"
#include "runtime/memory/resident_buffer.h"
#include "runtime/opencl/loader.h"
#include "tests/runtime/script.h"

/* ---- Devices ---- */

static const struct device discrete_gpu = {.info = {.name = "the GPU",
                                                    .type = BC2CL_DEVICE_GPU,
                                                    .compute_units = 16,
                                                    .max_work_group_size = 1024,
                                                    .max_work_item_sizes = {1024, 1024, 64},
                                                    .global_memory_size = 4096 * MIB,
                                                    .max_buffer_size = 1024 * MIB,
                                                    .local_memory_size = 48 * KIB,
                                                    .max_constant_buffer_size = 64 * KIB},
                                           .max_constant_buffers = 8,
                                           .buffer_alignment = 512};

static const struct device shared_cpu = {.info = {.name = "the CPU",
                                                  .type = BC2CL_DEVICE_CPU,
                                                  .shares_host_memory = true,
                                                  .compute_units = 8,
                                                  .max_work_group_size = 4096,
                                                  .max_work_item_sizes = {4096, 4096, 4096},
                                                  .global_memory_size = 4096 * MIB,
                                                  .max_buffer_size = 1024 * MIB,
                                                  .local_memory_size = 512 * KIB,
                                                  .max_constant_buffer_size = 512 * KIB},
                                         .max_constant_buffers = 8,
                                         .buffer_alignment = 128,
                                         .workarounds = WORKAROUND_LIMIT_GROUP_PRIVATE_MEMORY |
                                                        WORKAROUND_FEW_GROUP_SIZES |
                                                        WORKAROUND_NO_PINS_BEHIND_COMPILER};

/* ---- The planner's inputs, which a test may change before it plans ---- */

/* Counts of ints: packed, staged, and staged with overlap. */
enum { SMALL = 1024, MEDIUM = 1 << 18, LARGE = 1 << 24 };

static struct script script;
static struct device device;
static struct launcher_options options;
static struct launch_history history;
static struct compiled_forms forms;
static uint32_t lanes;
static union launch_value values[PARAMETERS];
static struct launch_request request;
static enum pin_outlook outlook;
static bool driver_copies, device_is_blocked, offers_probe;

static struct launch_survey survey;
static struct array_plan arrays[PARAMETERS];
static struct conditions conditions;
static struct variant *variant;
static struct plan plan;
static int probes;

static enum pin_outlook can_pin(void *context, void *handle)
{
    (void)context, (void)handle;
    return outlook;
}

static struct bc2cl_error *works_in_place(void *context, bool *answer)
{
    (void)context;
    probes++;
    *answer = !driver_copies;
    return NULL;
}

static struct bc2cl_error *choose_variant(void *context, const struct conditions *wanted,
                                          const int64_t size[3], struct planned_variant *chosen,
                                          struct planned_variant *probe)
{
    (void)context, (void)size;
    conditions = *wanted;
    variant_destroy(variant);
    variant = variant_create(&script.translation,
                             &(struct variant_options){.marked = wanted->marked,
                                                       .private_limit = wanted->private_limit});
    *chosen = (struct planned_variant){variant, &conditions, &forms,
                                       .max_group_size = device.info.max_work_group_size};
    if (offers_probe) {
        *probe = *chosen;
    }
    return NULL;
}

static bool is_blocked(void *context)
{
    (void)context;
    return device_is_blocked;
}

/* Arrays of `count`, a range as long, and one pass. */
static void start(const struct device *on, struct script with, int32_t count)
{
    device = *on;
    script = with;
    script.body = "";
    script_describe(&script);
    ck_assert(launch_survey_init(&survey, &script.translation));
    options.memory_limit = (int64_t)device.info.global_memory_size;
    values[IN].array.count = values[OUT].array.count = count;
    request = (struct launch_request){.values = values,
                                      .host.can_pin = can_pin,
                                      .range = {1, {count}, .local_size = {1}},
                                      .passes = 1,
                                      .share_memory = true};
}

static struct bc2cl_error *try_to_plan(void)
{
    static bool marked[PARAMETERS];
    launch_survey_request(&survey, &request);
    const struct plan_inputs inputs = {
        &survey,  &device, &options,
        &history, lanes,   {NULL, works_in_place, choose_variant, is_blocked}};
    return plan_create(&inputs, (struct plan_storage){arrays, marked}, &plan);
}

static void make_plan(void)
{
    assert_ok(try_to_plan());
}

/* Learns that the last plan ran and took this long, and plans again. */
static void plan_after(int64_t time, enum direct_pins pins)
{
    history_learn(&history, &plan,
                  &(struct launch_measurements){.passes = plan.passes,
                                                .passes_time = time,
                                                .longest_step_time = time,
                                                .total_time = time,
                                                .is_complete = true,
                                                .direct_pins = pins});
    compiled_forms_add(&forms, plan.form);
    make_plan();
}

static void make_resident(int parameter)
{
    values[parameter].array.resident =
        resident_buffer_create(&device.info, values[parameter].array.count, sizeof(int32_t));
}

static void tear_down(void)
{
    ck_assert_msg(!opencl.clGetPlatformIDs, "planning has loaded OpenCL");
    resident_buffer_destroy(values[IN].array.resident);
    resident_buffer_destroy(values[OUT].array.resident);
    launch_survey_release(&survey);
    variant_destroy(variant);
}

#define ASSERT_SPAN(span, first, last)         \
    do {                                       \
        ck_assert_int_eq((span).begin, first); \
        ck_assert_int_eq((span).end, last);    \
    } while (0)

/* ---- Kernels ---- */

/* out[i] = in[i] */
static void survey_map(const struct launch_values *launch, struct buffer_access *accesses)
{
    struct span ids = {launch->first_id[0], launch->last_id[0] + 1};
    accesses[IN] = (struct buffer_access){.read = ids};
    accesses[OUT] = (struct buffer_access){.written = ids, .overwritten = true};
}

/* if (...) out[i] = in[i] */
static void survey_sparse(const struct launch_values *launch, struct buffer_access *accesses)
{
    survey_map(launch, accesses);
    accesses[OUT].overwritten = false;
}

/* out[i] = out[i - 1] */
static void survey_neighbour(const struct launch_values *launch, struct buffer_access *accesses)
{
    survey_map(launch, accesses);
    accesses[IN].read = (struct span){0, 0};
    accesses[OUT].read = (struct span){greatest(launch->first_id[0] - 1, 0), launch->last_id[0]};
}

/* out[i] = in[anything] */
static void survey_gather(const struct launch_values *launch, struct buffer_access *accesses)
{
    survey_map(launch, accesses);
    accesses[IN].read = (struct span){0, launch->parameters[IN]};
}

static const struct script map = {.survey = survey_map};
static const struct script sparse = {.survey = survey_sparse};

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

/* ---- Grids and commands ---- */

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

/* ---- Side exits ---- */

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
    tcase_add_test(tests, grids_fit_the_device_and_cover_the_range);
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
