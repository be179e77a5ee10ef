/* Shapes laid out from declared types, and the public function that translates with them. */
#include <stdlib.h>
#include <unistd.h>

#include "codegen/declared/layout.h"
#include "support/text.h"
#include "tests/harness/harness.h"

static struct bc2cl_class read_class(const char *name)
{
    struct bc2cl_class found = {
        .origin = text_format(test_arena(), "%s/%s.class", getenv("KERNEL_CLASSES"), name)};
    if (access(found.origin, R_OK) == 0)
        found.bytes = test_read_file(found.origin, &found.size);
    return found;
}

static const char *find_class(void *context, const char *name, struct bc2cl_class *found)
{
    (void)context;
    *found = read_class(name);
    return found->bytes ? NULL : "there is no such file";
}

static const char *find_subtype(void *context, const char *name, size_t index)
{
    static const char *const pairs[][2] = {
        {"Kernels$Animal", "Kernels$Cat"},  {"Kernels$Animal", "Kernels$Dog"},
        {"Kernels$Animal", "Kernels$Cat"},  /* a repeat, as a class path with two copies gives */
        {"Kernels$Animal", "Kernels$Link"}, /* and a false claim */
        {"Kernels$Mode", "Kernels$Mode$1"},
    };
    (void)context;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (text_equal(pairs[i][0], name) && index-- == 0)
            return pairs[i][1];
    }
    return NULL;
}

static const struct bc2cl_class_path class_path = {.find = find_class, .subtype = find_subtype};

/* ---- Layout ---- */

static struct catalog catalog;
static struct layout layout;

static void follow(struct layout_plan *plan, const char *owner_name)
{
    struct listed_class *owner = catalog_find(&catalog, owner_name);
    const struct classfile *file = catalog_file(&catalog, owner);
    for (uint32_t i = 0; i < file->field_count; i++) {
        const struct member *field = &file->fields[i];
        VEC_PUSH(test_arena(), plan->followed,
                 (struct field_key){owner->id, field->name, field->descriptor,
                                    field->access & ACC_STATIC});
    }
}

static void lay_out_every_field(void)
{
    catalog = (struct catalog){.arena = test_arena(), .path = &class_path};
    struct candidates candidates = {.catalog = &catalog};
    struct layout_plan plan = {.candidates = &candidates,
                               .kernel = catalog_find(&catalog, "Kernels$Fields")};
    follow(&plan, "Kernels$Fields");
    follow(&plan, "Kernels$Point");
    follow(&plan, "Kernels$Link");
    layout = layout_build(&plan);
}

/* A NULL name means the elements. */
static const struct shape_edge *edge(uint32_t from, const char *name)
{
    const struct shape_node *node = &layout.shape.nodes[from];
    uint32_t i = 0;
    while (name && i < node->edge_count && !text_equal(node->edges[i].field.name, name))
        i++;
    ck_assert_uint_lt(i, node->edge_count);
    return &node->edges[i];
}

static uint32_t only_target(uint32_t from, const char *name)
{
    ck_assert_uint_eq(edge(from, name)->target_count, 1);
    return edge(from, name)->targets[0];
}

static bool is_single(uint32_t node)
{
    return layout.shape.nodes[node].single;
}

static const char *class_name(uint32_t node)
{
    return catalog.classes.items[layout.shape.nodes[node].type - 1]->name;
}

START_TEST(each_path_of_fields_has_its_own_single_node)
{
    uint32_t first = only_target(only_target(SHAPE_KERNEL, "first"), "coordinates");
    uint32_t second = only_target(only_target(SHAPE_KERNEL, "second"), "coordinates");
    ck_assert(first != second && is_single(first) && is_single(second));
    ck_assert(!edge(SHAPE_KERNEL, "first")->nullable);
    ck_assert_str_eq(class_name(only_target(SHAPE_STATICS, "table")), "[I");
    ck_assert_uint_eq(only_target(SHAPE_KERNEL, "self"), SHAPE_KERNEL);
}
END_TEST

START_TEST(below_an_array_there_are_many)
{
    uint32_t points = only_target(SHAPE_KERNEL, "points");
    uint32_t point = only_target(points, NULL);
    ck_assert(is_single(points) && !is_single(point) && edge(points, NULL)->in_order);
    const struct shape_node *coordinates = &layout.shape.nodes[only_target(point, "coordinates")];
    ck_assert(!coordinates->single && !coordinates->even);
    ck_assert(layout.shape.nodes[only_target(only_target(SHAPE_KERNEL, "rows"), NULL)].even);
}
END_TEST

START_TEST(a_recursive_type_has_one_node_and_ends_in_null)
{
    uint32_t link = only_target(SHAPE_KERNEL, "list");
    ck_assert(!is_single(link) && edge(link, "next")->nullable);
    ck_assert_uint_eq(only_target(link, "next"), link);
}
END_TEST

START_TEST(abstract_types_and_enums_stand_for_their_families)
{
    const struct shape_edge *animal = edge(SHAPE_KERNEL, "animal");
    ck_assert_uint_eq(animal->target_count, 2);
    ck_assert_str_eq(class_name(animal->targets[0]), "Kernels$Cat");
    ck_assert_str_eq(class_name(animal->targets[1]), "Kernels$Dog");
    const struct shape_edge *mode = edge(SHAPE_KERNEL, "mode");
    ck_assert_uint_eq(mode->target_count, 2);
    ck_assert(!is_single(mode->targets[0]));
}
END_TEST

START_TEST(a_type_with_no_known_class_is_noted)
{
    ck_assert_uint_eq(layout.open_fields.count, 1);
    ck_assert_str_eq(layout.open_fields.items[0].field.name, "task");
}
END_TEST

START_TEST(paths_that_multiply_share_their_nodes)
{
    struct candidates candidates = {.catalog = &catalog};
    struct layout_plan plan = {.candidates = &candidates,
                               .kernel = catalog_find(&catalog, "Kernels$Branching")};
    follow(&plan, "Kernels$Branching");
    for (int level = 1; level <= 6; level++)
        follow(&plan, text_format(test_arena(), "Kernels$Level%d", level));
    layout = layout_build(&plan);
    ck_assert_uint_lt(layout.shape.node_count, 200);
    uint32_t node = SHAPE_KERNEL;
    for (int level = 0; level <= 6; level++)
        node = only_target(node, "f");
    ck_assert_str_eq(class_name(node), "[I");
}
END_TEST

/* ---- bc2cl_translate ---- */

static void assert_translates(const char *name, const struct bc2cl_translate_options *options,
                              const char *part)
{
    struct bc2cl_class kernel = read_class(name);
    struct bc2cl_translation *translation = NULL;
    struct bc2cl_error *error = bc2cl_translate(&kernel, options, &translation);
    ck_assert_msg(!error, "%s", error ? error->message : "");
    ASSERT_CONTAINS(bc2cl_translation_source(translation), part);
    ASSERT_CONTAINS(bc2cl_translation_source(translation),
                    bc2cl_translation_kernel_name(translation));
    bc2cl_translation_destroy(translation);
}

static void assert_fails(struct bc2cl_class kernel, const struct bc2cl_translate_options *options,
                         enum bc2cl_error_code code, const char *part)
{
    struct bc2cl_translation *translation = NULL;
    struct bc2cl_error *error = bc2cl_translate(&kernel, options, &translation);
    ck_assert(error && !translation);
    ck_assert_int_eq(error->code, code);
    ASSERT_CONTAINS(error->message, part);
    bc2cl_error_destroy(error);
}

START_TEST(class_bytes_alone_are_enough)
{
    assert_translates("Kernels$Alone", NULL, "31337");
}
END_TEST

START_TEST(an_erased_field_holds_what_it_is_cast_to)
{
    assert_translates("Kernels$Generic",
                      &(struct bc2cl_translate_options){.class_path = &class_path}, "555555");
}
END_TEST

static void count_problem(void *context, const struct bc2cl_problem *problem)
{
    ck_assert_str_ne(problem->reason, "");
    ++*(int *)context;
}

START_TEST(a_missing_class_is_reported_and_in_the_message)
{
    int count = 0;
    struct bc2cl_translate_options options = {.report = count_problem, .report_context = &count};
    assert_fails(read_class("Kernels$Generic"), &options, BC2CL_ERROR_TRANSLATE,
                 "there is no class path");
    ck_assert_int_gt(count, 0);
}
END_TEST

START_TEST(bad_arguments_are_errors)
{
    struct bc2cl_class kernel = read_class("Kernels$Alone");
    assert_fails((struct bc2cl_class){0}, NULL, BC2CL_ERROR_ARGUMENT, "no class bytes");
    assert_fails(kernel, &(struct bc2cl_translate_options){.flags = 64}, BC2CL_ERROR_ARGUMENT,
                 "unknown flags");
    struct bc2cl_class_path empty = {0};
    assert_fails(kernel, &(struct bc2cl_translate_options){.class_path = &empty},
                 BC2CL_ERROR_ARGUMENT, "no find function");
    kernel.size = 40;
    assert_fails(kernel, NULL, BC2CL_ERROR_TRANSLATE, "Alone.class: at byte 40");
}
END_TEST

/* ---- Running out of memory ---- */

static size_t allocations, failing_allocation;

/* The linker sends calloc() here. Under AddressSanitizer each allocation from an arena is one. */
void *system_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");

void *failing_calloc(size_t count, size_t size)
{
    return ++allocations == failing_allocation ? NULL : system_calloc(count, size);
}

static const char *find_without_failing(void *context, const char *name, struct bc2cl_class *found)
{
    struct map *read = context;
    size_t counted = allocations;
    allocations = SIZE_MAX / 2;
    void **slot = map_slot(test_arena(), read, name, strlen(name));
    if (!*slot) {
        struct bc2cl_class class = read_class(name);
        *slot = arena_copy(test_arena(), &class, sizeof class);
    }
    allocations = counted;
    *found = *(struct bc2cl_class *)*slot;
    return NULL;
}

/* One kernel translates, and the other is refused for want of a class path. Unless the environment
 * asks for every allocation, the steps grow. A sanitizer sees what a failure leaks. */
START_TEST(any_allocation_may_fail)
{
    struct map read = {0};
    struct bc2cl_class kernel = read_class(_i ? "Kernels$Generic" : "Kernels$Varied");
    struct bc2cl_class_path path = {&read, find_without_failing, find_subtype};
    struct bc2cl_translate_options options = {.class_path = _i ? NULL : &path};
    size_t growth = getenv("EVERY_ALLOCATION") ? SIZE_MAX : 64;
    for (failing_allocation = 1;; failing_allocation += 1 + failing_allocation / growth) {
        struct bc2cl_translation *translation = NULL;
        allocations = 0;
        struct bc2cl_error *error = bc2cl_translate(&kernel, &options, &translation);
        bool is_short = error && error->code == BC2CL_ERROR_MEMORY;
        ck_assert(!error != !translation && is_short == (allocations >= failing_allocation));
        ck_assert(is_short || !error == !_i);
        bc2cl_translation_destroy(translation);
        bc2cl_error_destroy(error);
        if (!is_short)
            break;
    }
    ck_assert_uint_gt(failing_allocation, 5);
    failing_allocation = 0;
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("declared");
    TCase *tests = test_case(suite, "layout");
    tcase_add_checked_fixture(tests, lay_out_every_field, NULL);
    tcase_add_test(tests, each_path_of_fields_has_its_own_single_node);
    tcase_add_test(tests, below_an_array_there_are_many);
    tcase_add_test(tests, a_recursive_type_has_one_node_and_ends_in_null);
    tcase_add_test(tests, abstract_types_and_enums_stand_for_their_families);
    tcase_add_test(tests, a_type_with_no_known_class_is_noted);
    tcase_add_test(tests, paths_that_multiply_share_their_nodes);
    tests = test_case(suite, "translate");
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
    tcase_set_timeout(tests, 3600);
    tcase_add_test(tests, class_bytes_alone_are_enough);
    tcase_add_test(tests, an_erased_field_holds_what_it_is_cast_to);
    tcase_add_test(tests, a_missing_class_is_reported_and_in_the_message);
    tcase_add_test(tests, bad_arguments_are_errors);
    return suite;
}
