/* Launches in which work-items take side exits or are skipped, by every route. */
#include <stdlib.h>

#include "runtime/numbers.h"
#include "tests/runtime/script.h"

/* ---- Settings ---- */

enum { SMALL = 1000, MEDIUM = 1 << 18, LARGE = 2 << 20 };

static const struct setting {
    int64_t count;
    bool is_shared, is_resident, is_stoppable;
    int64_t memory_limit;
} settings[] = {
    {.count = SMALL},               /* packed */
    {SMALL, .is_shared = true},     /* zero copy */
    {.count = MEDIUM},              /* staged */
    {MEDIUM, .is_shared = true},    /* copied at first, and then in place */
    {MEDIUM, .is_stoppable = true}, /* timed slices */
    {.count = LARGE},               /* overlapped */
    {SMALL, .is_resident = true},
    {MEDIUM, .is_resident = true},
    {LARGE, .memory_limit = 16 * MIB}, /* windows, though `out` has room to stay whole */
};

enum { SETTINGS = COUNT_OF(settings), STAGED = 2, OVERLAPPED = 5, RESIDENT = 7, WINDOWED = 8 };
/* On shared memory, the first few launches work on copies. */
enum { EXITS = 2, ROUNDS = 3 };

static struct script script;
static struct instance instance;
static int64_t count;
static struct launch_result result;

static struct span ids(const struct launch_values *values)
{
    return (struct span){values->first_id[0], values->last_id[0] + 1};
}

static void survey_map(const struct launch_values *values, struct buffer_access *accesses)
{
    accesses[IN] = (struct buffer_access){.read = ids(values)};
    accesses[OUT] = (struct buffer_access){.written = ids(values), .overwritten = true};
}

static void survey_update(const struct launch_values *values, struct buffer_access *accesses)
{
    survey_map(values, accesses);
    accesses[OUT].read = ids(values);
}

static void survey_sparse_update(const struct launch_values *values, struct buffer_access *accesses)
{
    survey_update(values, accesses);
    accesses[OUT].overwritten = false;
}

/* In pass n, an item takes exit 0 if its input is -1, and exit 1 if that is -2. */
#define MAY_EXIT "if (pass == n && in[i] == -1) EXIT(0); if (pass == n && in[i] == -2) EXIT(1);"
#define MAY_FAULT "if (in[i] == -3) FAULT();"

/* After a pass, an element of `out` that was -1 is 6 in each of these. */
static const struct script replayed[] = {
    {MAY_FAULT MAY_EXIT "OUT(i) = 6 + 7 * pass;", survey_map, .exits.count = EXITS},
    {MAY_FAULT MAY_EXIT "OUT(i) += 7;", survey_update, .exits.count = EXITS},
};
static const struct script undone[] = {
    {MAY_FAULT "OUT(i) = 6 + 7 * pass;" MAY_EXIT, survey_map,
     .exits = {NULL, EXITS, RECOVERY_UNDO}},
    {MAY_FAULT "OUT(i) += 7;" MAY_EXIT, survey_update, .exits = {NULL, EXITS, RECOVERY_UNDO}},
};
enum { KERNELS = 2 };

static void start(struct script with, int number)
{
    const struct setting *setting = &settings[number];
    script = with;
    script.options.memory_limit = setting->memory_limit;
    script_start(&script);
    count = setting->count;
    instance_start(&instance, &script, count, setting->is_shared);
    instance.request.is_stoppable = setting->is_stoppable;
    if (setting->is_resident) {
        instance_make_explicit(&instance);
    }
}

static void forget_result(void)
{
    free(result.exits.words);
    free(result.explanation);
    bc2cl_error_destroy(result.error);
    result = (struct launch_result){0};
}

static void tear_down(void)
{
    forget_result();
    instance_end(&instance);
    script_end(&script);
}

/* ---- Running and checking ---- */

static void run_only(enum launch_outcome outcome)
{
    forget_result();
    instance.values[IN].array.needs_upload = true;
    result = instance_run(&instance, outcome);
    ck_assert(outcome == LAUNCH_FAULTED ||
              (result.exits.words != NULL) == (outcome == LAUNCH_EXITED));
}

static void run(enum launch_outcome outcome)
{
    run_only(outcome);
    if (instance.values[OUT].array.resident) {
        instance_get_out(&instance);
    }
}

static void reset_out(void)
{
    for (int64_t i = 0; i < count; i++) {
        instance.out.elements[i] = -1;
    }
    instance.values[OUT].array.needs_upload = true;
}

/* Leaves other values than -1 in the buffers that a later launch takes from the pool. */
static void run_without_exits(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        run(LAUNCH_DONE);
        ASSERT_OUT(&instance, count, 7 * instance.request.passes - 1);
        reset_out();
    }
}

static bool exits(int64_t item)
{
    return instance.in.elements[item] == -1 || instance.in.elements[item] == -2;
}

/* The first is late enough for earlier slices to have been downloaded. */
static void plant_exits(void)
{
    instance.in.elements[count * 5 / 8] = instance.in.elements[count - 1] = -1;
    instance.in.elements[count * 5 / 8 + 1] = -2;
}

static void assert_exits(int32_t pass, bool is_undone, uint32_t first, uint32_t second)
{
    ck_assert_int_eq(result.exits.pass, pass);
    ck_assert_int_eq(result.exits.is_undone, is_undone);
    ck_assert_uint_eq(result.exits.words[0], first);
    ck_assert_uint_eq(result.exits.words[1], second);
    for (int64_t i = 0; i < count; i++) {
        if ((result.exits.words[EXITS + i / 32] >> i % 32 & 1) != exits(i)) {
            ck_abort_msg("item %ld has the wrong mark", i);
        }
    }
}

/* Has the next launches skip what the last one marked. The caller frees the words. */
static uint32_t *skip_marked(void)
{
    uint32_t *words = result.exits.words;
    result.exits.words = NULL;
    instance.request.skipped = words + EXITS;
    return words;
}

/* ---- Replay ---- */

START_TEST(the_results_of_the_other_items_stand)
{
    start(replayed[_i / SETTINGS], _i % SETTINGS);
    run_without_exits();
    plant_exits();
    for (int round = 0; round < 2; round++) { /* the second expects them */
        run(LAUNCH_EXITED);
        assert_exits(0, false, 2, 1);
        ASSERT_OUT(&instance, count, exits(i) ? -1 : 6);
        reset_out();
    }
    instance.values[N].scalar = -1;
    run_without_exits();
}
END_TEST

START_TEST(another_thread_may_write_the_element_of_an_item_that_exits)
{
    start(replayed[_i / SETTINGS], _i % SETTINGS);
    run_without_exits();
    instance.in.elements[MEDDLED] = -1;
    instance.is_meddled_with = true;
    run(LAUNCH_EXITED);
    ck_assert_int_gt(instance.meddlings, 0);
    ASSERT_OUT(&instance, count, i == MEDDLED ? instance.meddlings - 1 : 6);
}
END_TEST

START_TEST(no_pass_runs_after_an_exit)
{
    _Atomic int32_t current_pass = 0;
    start(replayed[_i / SETTINGS], _i % SETTINGS);
    instance.request.passes = 6;
    instance.request.current_pass = &current_pass;
    instance.values[N].scalar = 2;
    plant_exits();
    run(LAUNCH_EXITED);
    assert_exits(2, false, 2, 1);
    ck_assert_int_eq(current_pass, 2);
    ASSERT_OUT(&instance, count, exits(i) ? 13 : 20);

    instance.request.first_pass = 3;
    run(LAUNCH_DONE);
    ck_assert_int_eq(current_pass, 5);
    ASSERT_OUT(&instance, count, exits(i) && script.survey == survey_update ? 34 : 41);
}
END_TEST

START_TEST(a_fault_is_reported_with_the_exits_whose_pass_stands)
{
    start(replayed[_i / SETTINGS], _i % SETTINGS);
    run_without_exits();
    plant_exits();
    instance.in.elements[count - 2] = -3;
    run(LAUNCH_FAULTED);
    ck_assert_int_eq(result.fault.global_id[0], count - 2);
    ck_assert_ptr_nonnull(result.exits.words);
    ASSERT_OUT(&instance, count, instance.in.elements[i] < 0 ? -1 : 6);
}
END_TEST

START_TEST(the_marks_of_a_part_are_those_of_the_whole_range)
{
    start(replayed[0], _i);
    struct span part = {count / 2 / 256 * 256, count};
    instance.request.range.part = part;
    instance.in.elements[count - 1] = -2;
    run(LAUNCH_EXITED);
    assert_exits(0, false, 0, 1);
    ASSERT_OUT(&instance, count, i < part.begin || exits(i) ? -1 : 6);
}
END_TEST

START_TEST(an_exit_that_is_never_taken_needs_no_marks_and_no_upload)
{
    start(replayed[0], _i ? OVERLAPPED : STAGED);
    instance_observe(&instance);
    run_without_exits();
    ck_assert_int_eq(instance.commands[LAUNCH_UPLOAD][OUT], 0);
    plant_exits();
    run(LAUNCH_EXITED);
    ck_assert_int_eq(script.variants, 2);
    ASSERT_CONTAINS(result.new_source, "marks[at] = 1");
}
END_TEST

/* ---- Undo ---- */

START_TEST(an_undone_launch_leaves_no_trace)
{
    start(undone[_i / SETTINGS], _i % SETTINGS);
    run_without_exits();
    for (int32_t i = 0; i < count; i++) {
        instance.out.elements[i] = -i;
    }
    plant_exits();
    run(LAUNCH_EXITED);
    assert_exits(0, true, 2, 1);
    ASSERT_OUT(&instance, count, -i);

    uint32_t *words = skip_marked();
    run(LAUNCH_DONE);
    ASSERT_OUT(&instance, count, exits(i) ? -i : script.survey == survey_map ? 6 : 7 - i);
    free(words);

    instance.request.skipped = NULL;
    instance.values[N].scalar = -1;
    reset_out();
    run_without_exits();
}
END_TEST

START_TEST(undoing_keeps_what_another_thread_wrote)
{
    start((struct script){"if (i != 7) OUT(i) += 7;" MAY_EXIT, survey_sparse_update,
                          .exits = undone[0].exits},
          _i);
    instance.is_meddled_with = true;
    plant_exits();
    for (int round = 0; round < ROUNDS; round++) {
        run(LAUNCH_EXITED);
        ASSERT_OUT(&instance, count, i == MEDDLED ? instance.meddlings - 1 : -1);
    }
    ck_assert_int_gt(instance.meddlings, 0);
}
END_TEST

START_TEST(every_pass_from_the_first_is_undone)
{
    start(undone[1], _i);
    instance.request.first_pass = 1;
    instance.request.passes = 5;
    instance.values[N].scalar = 3;
    plant_exits();
    run(LAUNCH_EXITED);
    assert_exits(3, true, 2, 1);
    ASSERT_OUT(&instance, count, -1);

    instance.request.passes = 3;
    run(LAUNCH_DONE);
    ASSERT_OUT(&instance, count, 13);
}
END_TEST

START_TEST(an_exit_that_is_undone_comes_before_a_fault)
{
    start(undone[_i / SETTINGS], _i % SETTINGS);
    plant_exits();
    instance.in.elements[count * 5 / 8 + 2] = -3;
    run(LAUNCH_EXITED);
    assert_exits(0, true, 2, 1);
    ASSERT_OUT(&instance, count, -1);
}
END_TEST

START_TEST(a_fault_alone_undoes_nothing)
{
    start(undone[1], _i ? OVERLAPPED : STAGED);
    instance.in.elements[count / 2] = -3;
    run(LAUNCH_FAULTED);
    ASSERT_OUT(&instance, count, i == count / 2 ? -1 : 6);
}
END_TEST

START_TEST(a_cancelled_launch_is_undone_too)
{
    const _Atomic int32_t cancel = CANCEL_LATER_PASSES;
    start(undone[1], _i);
    instance.request.cancel = &cancel;
    instance.request.passes = 3;
    plant_exits();
    run(LAUNCH_EXITED);
    assert_exits(0, true, 2, 1);
    ASSERT_OUT(&instance, count, -1);
}
END_TEST

/* The launch before it stores the even elements, or the first half, and nothing is fetched. */
START_TEST(a_resident_buffer_keeps_its_earlier_stores)
{
    bool is_sparse = _i;
    start((struct script){is_sparse ? "if (n == 0 || i % 2 == 0) OUT(i) += 7;" MAY_EXIT
                                    : undone[1].body,
                          is_sparse ? survey_sparse_update : survey_update,
                          .exits = undone[0].exits},
          RESIDENT);
    instance.values[N].scalar = -1;
    instance.request.range.global_size[0] = (int32_t)(is_sparse ? count : count / 2);
    run_only(LAUNCH_DONE);
    instance.values[N].scalar = 0;
    instance.request.range.global_size[0] = (int32_t)count;
    plant_exits();
    run_only(LAUNCH_EXITED);
    memset(instance.out.elements, 0, (size_t)count * sizeof(int32_t));
    instance_get_out(&instance);
    ASSERT_OUT(&instance, count, (is_sparse ? i % 2 == 0 : i < count / 2) ? 6 : 0);

    uint32_t *words = skip_marked();
    run(LAUNCH_DONE);
    ASSERT_OUT(&instance, count,
               exits(i)                                   ? (is_sparse && i % 2 == 0 ? 6 : 0)
               : (is_sparse ? i % 2 == 0 : i < count / 2) ? 13
                                                          : 6);
    free(words);
}
END_TEST

START_TEST(an_undone_launch_leaves_no_marks_on_a_resident_buffer)
{
    start((struct script){undone[1].body, survey_sparse_update, .exits = undone[1].exits},
          RESIDENT);
    plant_exits();
    run_only(LAUNCH_EXITED);
    ck_assert(!resident_buffer_has_stores(instance.values[OUT].array.resident));
    memset(instance.out.elements, 0, (size_t)count * sizeof(int32_t));
    uint32_t *words = skip_marked();
    run(LAUNCH_DONE);
    ASSERT_OUT(&instance, count, exits(i) ? 0 : 6);
    free(words);
}
END_TEST

START_TEST(a_written_array_that_needs_windows_is_refused)
{
    start(undone[1], WINDOWED);
    script_end(&script);
    script.options.memory_limit = 6 * MIB;
    script_start(&script);
    run(LAUNCH_UNFIT_INPUT);
    ASSERT_CONTAINS(result.error->message, "a side exit would have to undo");
    ck_assert(!result.data_changed);
}
END_TEST

START_TEST(only_a_launch_that_needs_no_undoing_is_split)
{
    const double shares[] = {0.5, 0.5};
    int32_t ends[2];
    start(undone[1], STAGED);
    assert_error(launch_split_range(&script.translation, &instance.request, shares, 2, ends),
                 BC2CL_ERROR_ARGUMENT, "undo the other parts");
    script.cannot_exit = true;
    assert_ok(launch_split_range(&script.translation, &instance.request, shares, 2, ends));
    script.cannot_exit = false;
    script.translation.exits.recovery = RECOVERY_REPLAY;
    assert_ok(launch_split_range(&script.translation, &instance.request, shares, 2, ends));
}
END_TEST

START_TEST(the_explanation_says_what_undoing_costs)
{
    static const struct {
        int kernel, setting;
        const char *cost;
    } costs[] = {{0, OVERLAPPED, "its download does not overlap"},
                 {1, OVERLAPPED, "old values are copied on the device"},
                 {1, RESIDENT, "old values are copied on the device"},
                 {1, STAGED + 1, "never used in place"}};
    struct script explained = undone[costs[_i].kernel];
    static const struct side_exit places[EXITS] = {{.report = "A.java:3: it prints\n    at A.run"},
                                                   {.report = "A.java:4: it locks"}};
    explained.exits.items = places;
    explained.options.explains = true;
    start(explained, costs[_i].setting);
    run(LAUNCH_DONE);
    ASSERT_CONTAINS(result.explanation, "so the launch can be undone");
    ASSERT_CONTAINS(result.explanation, "A.java:3: it prints.\n  Possible exit: A.java:4");
    if (!instance.request.share_memory || test_device()->shares_host_memory) {
        ASSERT_CONTAINS(result.explanation, costs[_i].cost);
    }
}
END_TEST

/* ---- Skipping ---- */

START_TEST(marks_include_the_skipped_items_and_counts_do_not)
{
    bool is_undone = _i / SETTINGS;
    start(is_undone ? undone[0] : replayed[0], _i % SETTINGS);
    instance.in.elements[MEDDLED] = -2;
    run(LAUNCH_EXITED);
    uint32_t *words = skip_marked();
    reset_out();
    plant_exits();
    run(LAUNCH_EXITED);
    assert_exits(0, is_undone, 2, 1);
    ASSERT_OUT(&instance, count, is_undone || exits(i) ? -1 : 6);
    free(words);
}
END_TEST

START_TEST(a_launch_that_skips_is_not_tuned)
{
    struct script merged = undone[1];
    merged.body = "OUT(i) += SKIPS ? 10 * ITEMS + FIXED : 100 * FIXED;";
    merged.can_merge = merged.cannot_exit = true;
    merged.options.test_hooks.forced_variant = 2;
    start(merged, STAGED);
    uint32_t *skipped = calloc((size_t)exit_mark_words(&instance.request.range), sizeof *skipped);
    ck_assert_ptr_nonnull(skipped);
    skipped[1] = 1;
    for (int round = 0; round < 4; round++) {
        instance.request.skipped = round % 2 ? skipped : NULL;
        run(LAUNCH_DONE);
    }
    ASSERT_OUT(&instance, count, i == 32 ? 199 : 219);
    free(skipped);
}
END_TEST

START_TEST(a_first_pass_may_leave_nothing_to_run_but_is_not_negative)
{
    start(replayed[0], 0);
    instance.request.first_pass = 1;
    run(LAUNCH_DONE);
    instance.request.first_pass = -1;
    run(LAUNCH_BAD_RANGE);
    ck_assert_int_eq(script.variants, 0);
}
END_TEST

Suite *test_suite(void)
{
    enum { ALL = KERNELS * SETTINGS };
    Suite *suite = suite_create("exits");
    TCase *tests = test_case(suite, "exits");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, the_results_of_the_other_items_stand, 0, ALL);
    tcase_add_loop_test(tests, another_thread_may_write_the_element_of_an_item_that_exits, 0, ALL);
    tcase_add_loop_test(tests, no_pass_runs_after_an_exit, 0, ALL);
    tcase_add_loop_test(tests, a_fault_is_reported_with_the_exits_whose_pass_stands, 0, ALL);
    tcase_add_loop_test(tests, the_marks_of_a_part_are_those_of_the_whole_range, 0, SETTINGS);
    tcase_add_loop_test(tests, an_exit_that_is_never_taken_needs_no_marks_and_no_upload, 0, 2);
    tcase_add_loop_test(tests, an_undone_launch_leaves_no_trace, 0, ALL);
    tcase_add_loop_test(tests, undoing_keeps_what_another_thread_wrote, 0, SETTINGS);
    tcase_add_loop_test(tests, every_pass_from_the_first_is_undone, 0, SETTINGS);
    tcase_add_loop_test(tests, an_exit_that_is_undone_comes_before_a_fault, 0, ALL);
    tcase_add_loop_test(tests, a_fault_alone_undoes_nothing, 0, 2);
    tcase_add_loop_test(tests, a_cancelled_launch_is_undone_too, 0, SETTINGS);
    tcase_add_loop_test(tests, a_resident_buffer_keeps_its_earlier_stores, 0, 2);
    tcase_add_test(tests, an_undone_launch_leaves_no_marks_on_a_resident_buffer);
    tcase_add_test(tests, a_written_array_that_needs_windows_is_refused);
    tcase_add_test(tests, only_a_launch_that_needs_no_undoing_is_split);
    tcase_add_loop_test(tests, the_explanation_says_what_undoing_costs, 0, 4);
    tcase_add_loop_test(tests, marks_include_the_skipped_items_and_counts_do_not, 0, 2 * SETTINGS);
    tcase_add_test(tests, a_launch_that_skips_is_not_tuned);
    tcase_add_test(tests, a_first_pass_may_leave_nothing_to_run_but_is_not_negative);
    return suite;
}
