/* What a translation tells the launcher: which checks a launch needs, what it touches, how much it
 * allocates, and why it cannot run. Results are compared with the JVM's in tests/java. */
#include <stdlib.h>
#include <unistd.h>

#include "codegen/declared/declared.h"
#include "codegen/variant.h"
#include "support/text.h"
#include "tests/harness/harness.h"

enum { MOST_PARAMETERS = 16 };

static struct declared_outcome outcome;
static const struct translation *translation;
static struct survey *survey;
static struct variant *variant;
static int64_t values[MOST_PARAMETERS];

static const char *find_class(void *context, const char *name, struct bc2cl_class *found)
{
    (void)context;
    found->origin = text_format(test_arena(), "%s/%s.class", getenv("KERNEL_CLASSES"), name);
    if (access(found->origin, R_OK) != 0)
        return "there is no such file";
    found->bytes = test_read_file(found->origin, &found->size);
    return NULL;
}

static void forget(void)
{
    variant_destroy(variant);
    survey_destroy(survey);
    translator_destroy(outcome.translator);
    variant = NULL;
    survey = NULL;
    outcome = (struct declared_outcome){0};
}

static void try_to_translate(const char *entry)
{
    static const struct bc2cl_class_path path = {.find = find_class};
    struct bc2cl_class kernel = {0};
    forget();
    find_class(NULL, "Kernels", &kernel);
    declared_translate(test_arena(), (struct declared_subject){.kernel = kernel}, &path,
                       &(struct translator_options){.entry = entry}, &outcome);
    translation = outcome.translation;
}

static void translate(const char *entry)
{
    try_to_translate(entry);
    ck_assert_msg(translation, "%s", translator_report(outcome.translator));
    ck_assert_uint_le(translation->parameter_count, MOST_PARAMETERS);
    survey = survey_create(translation);
}

static uint32_t parameter(const char *name)
{
    uint32_t index = 0;
    while (index < translation->parameter_count &&
           !text_equal(translation->parameters[index].name, name))
        index++;
    ck_assert_msg(index < translation->parameter_count, "no parameter is called %s", name);
    return index;
}

struct launch {
    int32_t first, columns, rows; /* ids from `first` up to `columns` in dimension 0 */
    int64_t in, out, width, step; /* the lengths of the arrays, and the scalars */
};

/* Surveys the launch, and gives how many checks it needs. */
static uint32_t checks_at(struct launch launch)
{
    for (uint32_t i = 0; i < translation->parameter_count; i++) {
        char first = translation->parameters[i].name[0];
        values[i] = first == 'i'   ? launch.in
                    : first == 'o' ? launch.out
                    : first == 'w' ? launch.width
                                   : launch.step;
    }
    int32_t rows = launch.rows ? launch.rows : 1;
    survey_launch(survey, &(struct launch_values){values,
                                                  {launch.columns, rows, 1},
                                                  {1, 1, 1},
                                                  {launch.first},
                                                  {launch.columns - 1, rows - 1},
                                                  .passes = 1});
    uint32_t needed = 0;
    for (uint32_t i = 0; i < translation->check_count; i++)
        needed += !survey->facts[i];
    return needed;
}

static const char *generate(struct variant_options options)
{
    variant_destroy(variant);
    options.facts = survey->facts;
    options.private_limit = 4096;
    variant = variant_create(translation, &options);
    return variant->source;
}

static uint32_t occurrences(const char *text, const char *part)
{
    uint32_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* ---- Checks ---- */

START_TEST(drops_a_check_only_where_it_cannot_fail)
{
    translate("shifted");
    ck_assert_uint_eq(checks_at((struct launch){.columns = 100, .in = 103, .out = 100, .step = 3}),
                      0);
    generate((struct variant_options){0});
    ck_assert(!variant->can_fault);

    ck_assert_uint_eq(checks_at((struct launch){.columns = 100, .in = 103, .out = 100, .step = -1}),
                      1);
    ck_assert_uint_eq(checks_at((struct launch){.columns = 100, .in = 102, .out = 100, .step = 3}),
                      1);
    generate((struct variant_options){0});
    ck_assert(variant->can_fault);
    ck_assert_uint_eq(variant->check_count, 1);
    ck_assert_str_eq(variant->checks[0].position.method, "shifted");
}
END_TEST

START_TEST(bounds_the_counters_of_nested_loops)
{
    translate("nested");
    ck_assert_uint_eq(checks_at((struct launch){.columns = 4, .in = 900, .out = 4, .width = 30}),
                      0);
    ck_assert_uint_eq(checks_at((struct launch){.columns = 4, .in = 899, .out = 4, .width = 30}),
                      1);
}
END_TEST

START_TEST(keeps_the_check_of_a_counter_that_wraps)
{
    translate("stepping");
    ck_assert_uint_eq(checks_at((struct launch){.columns = 1, .out = 1000, .step = 100}), 0);
    ck_assert_uint_eq(checks_at((struct launch){.columns = 1, .out = 1000, .step = INT32_MAX}), 1);
}
END_TEST

/* ---- Accesses ---- */

START_TEST(tells_what_a_slice_touches)
{
    translate("shifted");
    checks_at((struct launch){.first = 40, .columns = 60, .in = 200, .out = 100, .step = 3});
    struct buffer_access in = survey->accesses[parameter("in")];
    struct buffer_access out = survey->accesses[parameter("out")];
    ck_assert(in.read.begin == 43 && in.read.end == 63 && in.written.begin == in.written.end);
    ck_assert(out.written.begin == 40 && out.written.end == 60 && out.read.begin == out.read.end);
    ck_assert(out.overwritten);
}
END_TEST

START_TEST(claims_no_overwrite_that_may_leave_a_gap)
{
    translate("rows");
    checks_at((struct launch){.columns = 8, .rows = 4, .out = 100, .width = 8});
    ck_assert(survey->accesses[parameter("out")].overwritten);
    checks_at((struct launch){.columns = 8, .rows = 4, .out = 100, .width = 9});
    ck_assert(!survey->accesses[parameter("out")].overwritten);

    for (int i = 0; i < 2; i++) {
        translate(i ? "sometimes" : "indirect");
        checks_at((struct launch){.columns = 8, .in = 8, .out = 8});
        ck_assert_int_eq(survey->accesses[parameter("out")].written.end, 8);
        ck_assert(!survey->accesses[parameter("out")].overwritten);
    }
}
END_TEST

START_TEST(stores_end_to_end_overwrite_together)
{
    translate("planes");
    for (int width = 7; width <= 9; width++) {
        checks_at((struct launch){.columns = 8, .out = 100, .width = width});
        ck_assert_int_eq(survey->accesses[parameter("out")].overwritten, width <= 8);
    }
}
END_TEST

/* ---- Objects ---- */

START_TEST(records_need_no_memory)
{
    translate("records");
    checks_at((struct launch){.columns = 8, .out = 8, .width = 5});
    generate((struct variant_options){0});
    ck_assert_uint_eq(variant->private_bytes, 0);
    ck_assert(!variant->can_fault);
}
END_TEST

START_TEST(sizes_scratch_arrays_at_launch)
{
    translate("table");
    checks_at((struct launch){.columns = 8, .out = 8, .width = 20, .step = 30});
    generate((struct variant_options){0});
    size_t bytes = 0;
    for (uint32_t i = 0; i < variant->argument_count; i++) {
        if (variant->arguments[i].kind == ARGUMENT_SCRATCH)
            bytes += variant_scratch_share(variant, variant->arguments[i].index, survey->sizes);
    }
    ck_assert_uint_ge(bytes, sizeof(int32_t) * 21 * 30);
    ck_assert_uint_le(bytes, sizeof(int32_t) * 25 * 30);
}
END_TEST

START_TEST(a_slice_takes_only_its_own_length)
{
    translate("chunks");
    checks_at((struct launch){.columns = 100, .in = 2950, .out = 100, .width = 20, .step = 30});
    ck_assert_int_eq(survey->sizes[0], 30);
    ck_assert_int_eq(survey->sizes[1], 20);
}
END_TEST

START_TEST(a_chain_of_unknown_length_may_exit)
{
    translate("shortChain");
    ck_assert_uint_eq(translation->exits.count, 0);
    translate("endlessChain");
    ck_assert_uint_eq(translation->exits.count, 1);
    ASSERT_CONTAINS(translation->exits.items[0].report, "has no bound");
}
END_TEST

START_TEST(reports_every_problem_with_its_calls)
{
    try_to_translate("troubled");
    ck_assert_uint_eq(outcome.problems.count, 2);
    const struct problem *printing = &outcome.problems.items[0];
    ASSERT_CONTAINS(printing->reason, "System.out");
    ck_assert_uint_eq(printing->chain_length, 2);
    ck_assert_str_eq(printing->chain[0].method, "report");
    ck_assert_str_eq(printing->chain[1].method, "troubled");
    ASSERT_CONTAINS(outcome.problems.items[1].reason, "nanoTime");
}
END_TEST

/* ---- Work, marks and fences ---- */

static double most_work_of(const char *entry, int64_t width)
{
    translate(entry);
    checks_at((struct launch){.columns = 1000, .in = 1 << 20, .out = 1 << 20, .width = width});
    return survey->most_work;
}

START_TEST(work_follows_the_bounds_of_loops)
{
    static const char *const entries[] = {"product", "ownStretch", "limitTestedLast"};
    ck_assert_double_gt(most_work_of(entries[_i], 500), 500);
    ck_assert_double_lt(most_work_of(entries[_i], 500), 500 * 100);
    ck_assert_double_lt(most_work_of(entries[_i], 5), 500);
}
END_TEST

START_TEST(work_has_no_useful_bound_where_data_ends_a_loop)
{
    ck_assert_double_lt(most_work_of("halving", 1 << 20), 32 * 100);
    ck_assert_double_gt(most_work_of("roundsFromData", 5), 1e9);
}
END_TEST

START_TEST(marks_follow_stores_only_when_asked)
{
    translate("roundsFromData");
    checks_at((struct launch){.columns = 8, .in = 8, .out = 8});
    ck_assert_ptr_null(strstr(generate((struct variant_options){0}), "marks"));
    bool marked[MOST_PARAMETERS] = {false};
    marked[parameter("out")] = true;
    ASSERT_CONTAINS(generate((struct variant_options){.marked = marked}), "out_marks[i] = 1;");
}
END_TEST

static bool has_fences(const char *entry)
{
    translate(entry);
    survey_typical_launch(survey);
    return strstr(generate((struct variant_options){0}), "fence();") != NULL;
}

START_TEST(only_a_kernel_that_could_tell_has_fences)
{
    ck_assert(has_fences("lastAddsUp"));
    ck_assert(has_fences("publishesThroughHelpers"));
    ck_assert(has_fences("flagsThenLooks"));
    ck_assert(!has_fences("histogram"));
    ck_assert(!has_fences("appends"));
    ck_assert(!has_fences("keepsTheGreatest"));
}
END_TEST

/* ---- Tuned variants ---- */

START_TEST(merged_items_share_their_loads)
{
    translate("product");
    ck_assert_uint_eq(translation->sharing[false].dimensions, 3);
    checks_at((struct launch){.columns = 8, .rows = 8, .in = 64, .out = 64, .width = 8});
    const char *kernel = strstr(generate((struct variant_options){.items = {4, 2}}), "kernel void");
    ck_assert_uint_eq(occurrences(kernel, "in["), 4 + 2);
    ck_assert_uint_eq(occurrences(kernel, "out["), 8);
}
END_TEST

START_TEST(threads_rotate_only_if_their_stores_may_be_skewed)
{
    translate(_i ? "rows" : "updates");
    const char *source = generate((struct variant_options){.items = {1, 4}});
    ck_assert_int_eq(strstr(source, "get_local_id(0)") != NULL, _i);
}
END_TEST

START_TEST(teams_load_words_only_if_all_rows_are_narrow)
{
    translate(_i ? "sumsBytes" : "sumsBytesByInts");
    variant = variant_create_typical(translation, (struct variant_options){.tile = TEAMS_LONG});
    ck_assert_ptr_nonnull(variant->tile);
    ck_assert_uint_eq(occurrences(variant->source, "*(global const int *)&bytes["), _i ? 4 : 0);
}
END_TEST

START_TEST(a_fixed_scalar_is_no_argument)
{
    translate("product");
    checks_at((struct launch){.columns = 8, .rows = 8, .in = 64, .out = 64, .width = 8});
    bool fixed[MOST_PARAMETERS] = {false};
    fixed[parameter("width")] = true;
    ASSERT_CONTAINS(generate((struct variant_options){.fixed = fixed, .values = values}), "k < 8");
    ck_assert_uint_eq(variant->argument_count, 2);
}
END_TEST

START_TEST(only_unwatched_atomics_accumulate)
{
    translate("histogram");
    ck_assert_int_eq(translation->parameters[parameter("out")].update, UPDATE_ADD);
    checks_at((struct launch){.columns = 8, .in = 8, .out = 16});
    ASSERT_CONTAINS(
        generate((struct variant_options){.items = {64}, .bins = {1, {{parameter("out"), 16}}}}),
        "local int group_out[16]");
    translate("tickets");
    ck_assert(!translation->can_merge_items);
    ck_assert_int_eq(translation->parameters[parameter("out")].update, UPDATE_ANY);
}
END_TEST

START_TEST(lanes_keep_what_is_uniform_in_scalars)
{
    translate("product");
    ck_assert_uint_eq(checks_at((struct launch){0, 16, 16, 256, 256, 16, 0}), 0);
    const char *source = generate((struct variant_options){.lanes = 8});
    ASSERT_CONTAINS(source, "for (int k = 0; k < width; k++)");
    ASSERT_CONTAINS(source, "load_all_ints(in, k * width + id_x)");
    ck_assert_ptr_null(strstr(source, "gather"));
}
END_TEST

START_TEST(only_a_body_with_loops_runs_its_last_work_items_under_a_mask)
{
    const struct variant_options padded = {.lanes = 8, .padded = {true}};
    translate("shifted");
    ck_assert_uint_eq(checks_at((struct launch){.columns = 13, .in = 13, .out = 13}), 0);
    ck_assert_ptr_null(strstr(generate(padded), "mask"));
    translate("nested");
    ck_assert_uint_eq(checks_at((struct launch){.columns = 13, .in = 9, .out = 13, .width = 3}), 0);
    ASSERT_CONTAINS(generate(padded), "items_left");
}
END_TEST

START_TEST(loads_with_a_short_step_keep_their_lanes)
{
    translate("pairs");
    ck_assert_uint_eq(checks_at((struct launch){.columns = 16, .in = 32, .out = 16}), 0);
    ASSERT_CONTAINS(generate((struct variant_options){.lanes = 16, .may_decline_lanes = true}),
                    "load_spaced_ints(in, ");
}
END_TEST

START_TEST(scalar_code_for_a_cpu_checks_a_counter_in_the_loops_limit)
{
    translate("sparseRow");
    ck_assert_uint_eq(checks_at((struct launch){.columns = 8, .in = 16, .out = 8}), 1);
    ASSERT_CONTAINS(generate((struct variant_options){.lanes = 1}), ", 0), in_length)");
}
END_TEST

START_TEST(work_items_that_may_wait_for_each_other_get_no_lanes)
{
    translate("tickets");
    ck_assert(translation->lanes.possible);
    translate("spin");
    ck_assert(!translation->lanes.possible);
    ASSERT_CONTAINS(translation->lanes.obstacle, "a loop reads an atomic");
    translate("someWait");
    ck_assert(!translation->lanes.possible);
    ASSERT_CONTAINS(translation->lanes.obstacle, "barrier");
    translate("waitUnlessFound");
    ck_assert(!translation->lanes.possible);
}
END_TEST

START_TEST(a_group_in_one_thread_needs_no_barrier)
{
    translate("allWait");
    ck_assert(translation->lanes.possible);
    const char *source = generate((struct variant_options){.lanes = 4, .group_size = {6, 2, 1}});
    ASSERT_CONTAINS(source, "int group_k;");
    ck_assert_ptr_null(strstr(source, "barrier"));
}
END_TEST

static const struct {
    enum workaround workaround;
    const char *sign; /* in the source just if it is applied */
} vector_workarounds[] = {
    {WORKAROUND_SCALAR_REMAINDERS, "lane_results"},
    {WORKAROUND_SCALAR_LARGE_ANGLES, "float8_sin("},
    {WORKAROUND_SPLIT_DOUBLE_POW, "pow(vload4("},
};

START_TEST(vector_maths_gets_only_the_workaround_that_is_asked_for)
{
    translate("vectorMaths");
    const char *source = generate((struct variant_options){
        .lanes = 8, .maths_lanes = 8, .workarounds = vector_workarounds[_i].workaround});
    for (int i = 0; i < (int)COUNT_OF(vector_workarounds); i++)
        ck_assert_int_eq(strstr(source, vector_workarounds[i].sign) != NULL, i == _i);
}
END_TEST

START_TEST(only_a_huge_kernel_keeps_its_calls)
{
    translate(_i ? "mixesDeeply" : "mixes");
    const char *source =
        generate((struct variant_options){.workarounds = WORKAROUND_NOINLINE_IN_HUGE_KERNELS});
    ck_assert_int_eq(strstr(source, "noinline") != NULL, _i);
    ck_assert_int_eq(variant->keeps_calls, _i);
}
END_TEST

START_TEST(several_results_can_do_without_addresses)
{
    translate("records");
    const char *source =
        generate((struct variant_options){.workarounds = _i ? WORKAROUND_RESULTS_IN_ARRAYS : 0});
    ck_assert_int_eq(strstr(source, ", &") == NULL, _i);
    ck_assert_int_eq(strstr(source, "results[1] = ") != NULL, _i);
}
END_TEST

START_TEST(only_an_array_like_an_updated_one_loses_restrict)
{
    translate(_i ? "updates" : "shifted");
    const char *source =
        generate((struct variant_options){.workarounds = WORKAROUND_UNRESTRICT_BESIDE_UPDATES});
    ck_assert_ptr_nonnull(strstr(source, _i ? "const int *in" : "const int *restrict in"));
    ck_assert_ptr_nonnull(strstr(source, _i ? "*restrict bytes" : "*restrict out"));
}
END_TEST

START_TEST(the_sign_of_a_float_can_be_masked)
{
    translate("updates");
    const char *source =
        generate((struct variant_options){.workarounds = _i ? WORKAROUND_MASK_FLOAT_SIGNS : 0});
    ck_assert_int_eq(strstr(source, "fabs(") == NULL, _i);
    ck_assert_int_eq(strstr(source, "as_float(") != NULL, _i);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("translator");
    TCase *tests = test_case(suite, "kernels");
    tcase_add_checked_fixture(tests, NULL, forget);
    tcase_add_test(tests, drops_a_check_only_where_it_cannot_fail);
    tcase_add_test(tests, bounds_the_counters_of_nested_loops);
    tcase_add_test(tests, keeps_the_check_of_a_counter_that_wraps);
    tcase_add_test(tests, tells_what_a_slice_touches);
    tcase_add_test(tests, claims_no_overwrite_that_may_leave_a_gap);
    tcase_add_test(tests, stores_end_to_end_overwrite_together);
    tcase_add_test(tests, records_need_no_memory);
    tcase_add_test(tests, sizes_scratch_arrays_at_launch);
    tcase_add_test(tests, a_slice_takes_only_its_own_length);
    tcase_add_test(tests, a_chain_of_unknown_length_may_exit);
    tcase_add_test(tests, reports_every_problem_with_its_calls);
    tcase_add_loop_test(tests, work_follows_the_bounds_of_loops, 0, 3);
    tcase_add_test(tests, work_has_no_useful_bound_where_data_ends_a_loop);
    tcase_add_test(tests, marks_follow_stores_only_when_asked);
    tcase_add_test(tests, only_a_kernel_that_could_tell_has_fences);
    tcase_add_test(tests, merged_items_share_their_loads);
    tcase_add_loop_test(tests, threads_rotate_only_if_their_stores_may_be_skewed, 0, 2);
    tcase_add_loop_test(tests, teams_load_words_only_if_all_rows_are_narrow, 0, 2);
    tcase_add_test(tests, a_fixed_scalar_is_no_argument);
    tcase_add_test(tests, only_unwatched_atomics_accumulate);
    tcase_add_loop_test(tests, only_a_huge_kernel_keeps_its_calls, 0, 2);
    tcase_add_loop_test(tests, several_results_can_do_without_addresses, 0, 2);
    tcase_add_loop_test(tests, only_an_array_like_an_updated_one_loses_restrict, 0, 2);
    tcase_add_loop_test(tests, the_sign_of_a_float_can_be_masked, 0, 2);
    tcase_add_test(tests, lanes_keep_what_is_uniform_in_scalars);
    tcase_add_test(tests, only_a_body_with_loops_runs_its_last_work_items_under_a_mask);
    tcase_add_test(tests, loads_with_a_short_step_keep_their_lanes);
    tcase_add_test(tests, scalar_code_for_a_cpu_checks_a_counter_in_the_loops_limit);
    tcase_add_test(tests, work_items_that_may_wait_for_each_other_get_no_lanes);
    tcase_add_test(tests, a_group_in_one_thread_needs_no_barrier);
    tcase_add_loop_test(tests, vector_maths_gets_only_the_workaround_that_is_asked_for, 0,
                        COUNT_OF(vector_workarounds));
    return suite;
}
