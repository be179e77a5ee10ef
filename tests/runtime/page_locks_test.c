/* Arrays that move straight from the host's heap, on a driver that is made to behave as NVIDIA's
 * does: a transfer from a registered address uses the pages that were there when it was registered.
 */
#include <stdlib.h>

#include "runtime/memory/page_locks.h"
#include "runtime/opencl/loader.h"
#include "tests/runtime/script.h"

/* ---- The driver ---- */

static struct registration {
    cl_mem buffer;
    char *address, *pages;
    size_t size;
} registrations[64];
static int direct_transfers;
static struct opencl_functions real;

#define REGISTRATION_EACH(each)                        \
    for (struct registration * (each) = registrations; \
         (each) < registrations + COUNT_OF(registrations); (each)++)

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                            cl_int *errcode_ret)
{
    cl_mem buffer = real.clCreateBuffer(context, flags, size, host_ptr, errcode_ret);
    REGISTRATION_EACH (each) {
        if (host_ptr && !each->buffer) {
            *each = (struct registration){buffer, host_ptr, host_ptr, size};
            break;
        }
    }
    return buffer;
}

static cl_int release_buffer(cl_mem memobj)
{
    REGISTRATION_EACH (each) {
        if (each->buffer == memobj) {
            free(each->pages != each->address ? each->pages : NULL);
            *each = (struct registration){0};
        }
    }
    return real.clReleaseMemObject(memobj);
}

static void *as_the_bus_sees(const char *address)
{
    REGISTRATION_EACH (each) {
        if (each->buffer && each->address <= address && address < each->address + each->size) {
            direct_transfers++;
            return each->pages + (address - each->address);
        }
    }
    return (void *)address;
}

static cl_int write_buffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                           size_t offset, size_t size, const void *ptr,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event)
{
    return real.clEnqueueWriteBuffer(command_queue, buffer, blocking_write, offset, size,
                                     as_the_bus_sees(ptr), num_events_in_wait_list, event_wait_list,
                                     event);
}

static cl_int read_buffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                          size_t offset, size_t size, void *ptr, cl_uint num_events_in_wait_list,
                          const cl_event *event_wait_list, cl_event *event)
{
    return real.clEnqueueReadBuffer(command_queue, buffer, blocking_read, offset, size,
                                    as_the_bus_sees(ptr), num_events_in_wait_list, event_wait_list,
                                    event);
}

/* As a collector may. The host sees no difference, but the driver keeps the old ones. */
static void replace_pages(void)
{
    REGISTRATION_EACH (each) {
        if (each->buffer && each->pages == each->address) {
            each->pages = malloc(each->size);
            ck_assert_ptr_nonnull(each->pages);
            memcpy(each->pages, each->address, each->size);
        }
    }
}

static int count_registrations(void)
{
    int count = 0;
    REGISTRATION_EACH (each) {
        count += each->buffer != NULL;
    }
    return count;
}

/* ---- The tests ---- */

/* Large enough to be sliced. Neither array starts on a page, as no Java array does. */
enum { COUNT = 5 << 18, HEADER = 4, MOST_LAUNCHES = 200 };

static struct script script;
static struct instance instance;

static bool was_pinned_for_a_kernel, collects_at_each_kernel;
static int registrations_after_collecting;

static cl_int enqueue_kernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                             const size_t *global_work_offset, const size_t *global_work_size,
                             const size_t *local_work_size, cl_uint num_events_in_wait_list,
                             const cl_event *event_wait_list, cl_event *event)
{
    was_pinned_for_a_kernel |= instance.in.pinned || instance.out.pinned;
    if (collects_at_each_kernel) {
        page_locks_drop_all();
        registrations_after_collecting = count_registrations();
    }
    return real.clEnqueueNDRangeKernel(command_queue, kernel, work_dim, global_work_offset,
                                       global_work_size, local_work_size, num_events_in_wait_list,
                                       event_wait_list, event);
}

static void survey_map(const struct launch_values *values, struct buffer_access *accesses)
{
    struct span ids = {values->first_id[0], values->last_id[0] + 1};
    accesses[IN] = (struct buffer_access){.read = ids};
    accesses[OUT] = (struct buffer_access){.written = ids, .overwritten = true};
}

static void shift_arrays(int elements)
{
    instance.in.elements += elements;
    instance.out.elements += elements;
    instance.values[IN].array.count = instance.values[OUT].array.count -= elements;
    instance.request.range.global_size[0] -= elements;
}

static void set_up(void)
{
    script = (struct script){
        .body = "OUT(i) = in[i] + n;", .survey = survey_map, .options.keeps_page_locks = true};
    script_start(&script);
    real = opencl;
    opencl.clCreateBuffer = create_buffer;
    opencl.clReleaseMemObject = release_buffer;
    opencl.clEnqueueWriteBuffer = write_buffer;
    opencl.clEnqueueReadBuffer = read_buffer;
    opencl.clEnqueueNDRangeKernel = enqueue_kernel;
    instance_start(&instance, &script, COUNT + HEADER, false);
    page_locks_drop_all();
    shift_arrays(HEADER);
}

static void tear_down(void)
{
    shift_arrays(-HEADER);
    instance_end(&instance);
    script_end(&script);
    opencl = real;
}

/* Runs on new input, and returns how many results are wrong. */
static int run_afresh(void)
{
    static int32_t offset;
    offset++;
    for (int32_t i = 0; i < COUNT; i++) {
        instance.in.elements[i] = i + offset;
    }
    direct_transfers = 0;
    was_pinned_for_a_kernel = false;
    instance.values[IN].array.needs_upload = true;
    instance_run(&instance, LAUNCH_DONE);
    if (instance.values[OUT].array.resident) {
        instance_get_out(&instance);
    }
    int wrong = 0;
    for (int32_t i = 0; i < COUNT; i++) {
        wrong += instance.out.elements[i] != i + offset + instance.values[N].scalar;
    }
    return wrong;
}

/* On a busy machine, a launch may seem too long for its arrays to stay pinned. */
static void run_until_direct(int step_of_n)
{
    int launches = 0;
    do {
        ck_assert_int_lt(launches++, MOST_LAUNCHES);
        instance.values[N].scalar += step_of_n;
        ck_assert_int_eq(run_afresh(), 0);
    } while (count_registrations() < 2 || direct_transfers == 0);
}

START_TEST(a_collection_drops_every_registration)
{
    if (_i == 1) {
        instance_make_explicit(&instance);
    }
    for (int collections = 0; collections < 2; collections++) {
        run_until_direct(0);
        page_locks_drop_all();
        ck_assert_int_eq(count_registrations(), 0);
        replace_pages();
        ck_assert_int_eq(run_afresh(), 0);
    }
}
END_TEST

START_TEST(only_that_keeps_old_bytes_from_moving)
{
    run_until_direct(0);
    replace_pages();
    int launches = 0;
    while (run_afresh() == 0) {
        ck_assert_int_lt(launches++, MOST_LAUNCHES);
    }
}
END_TEST

/* As G1 may from JDK 22 on, which leaves the pinned array where it is. */
START_TEST(a_registration_outlasts_a_collection_only_while_it_is_pinned)
{
    int tries = 0;
    do {
        ck_assert_int_lt(tries++, 4);
        run_until_direct(0);
        collects_at_each_kernel = true;
        ck_assert_int_eq(run_afresh(), 0);
        collects_at_each_kernel = false;
        ck_assert_int_eq(count_registrations(), 0);
    } while (!was_pinned_for_a_kernel);
    ck_assert_int_eq(registrations_after_collecting, 2);
}
END_TEST

START_TEST(a_scalar_may_count_frames)
{
    run_until_direct(1);
}
END_TEST

START_TEST(a_launch_that_could_be_long_is_pinned_only_for_its_transfers)
{
    script.most_work = 1e9;
    run_until_direct(1);
    for (int launch = 0; launch < 4; launch++) {
        ck_assert_int_eq(run_afresh(), 0);
        ck_assert(!was_pinned_for_a_kernel);
    }
}
END_TEST

START_TEST(nothing_is_registered_while_collections_are_frequent)
{
    for (int launch = 0; launch < 8; launch++) {
        if (launch % 2 == 1) {
            page_locks_drop_all();
        }
        ck_assert_int_eq(run_afresh(), 0);
        ck_assert_int_eq(count_registrations(), 0);
    }
}
END_TEST

START_TEST(a_registration_that_did_not_pay_is_not_made_again_so_soon)
{
    run_until_direct(0);
    page_locks_drop_all();
    for (int launch = 0; launch < 4; launch++) {
        ck_assert_int_eq(run_afresh(), 0);
        ck_assert_int_eq(count_registrations(), 0);
    }
    run_until_direct(0);
}
END_TEST

static void survey_update(const struct launch_values *values, struct buffer_access *accesses)
{
    survey_map(values, accesses);
    accesses[OUT].read = accesses[OUT].written;
}

/* The last item exits if n is not 0, when earlier slices have moved to the heap. */
START_TEST(what_has_moved_directly_can_be_undone)
{
    script_end(&script);
    script.body = "OUT(i) = in[i] + n; if (n && i == size[0] - 1) EXIT(0);";
    script.survey = survey_update;
    script.exits = (struct side_exits){.count = 1, .recovery = RECOVERY_UNDO};
    script.most_work = _i ? 1e9 : 0;
    script_start(&script);
    run_until_direct(0);
    instance.values[N].scalar = 1;
    free(instance_run(&instance, LAUNCH_EXITED).exits.words);
    ASSERT_OUT(&instance, COUNT, instance.in.elements[i]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("page_locks");
    TCase *tests = test_case(suite, "page_locks");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_collection_drops_every_registration, 0, 2);
    tcase_add_test(tests, only_that_keeps_old_bytes_from_moving);
    tcase_add_test(tests, a_registration_outlasts_a_collection_only_while_it_is_pinned);
    tcase_add_test(tests, a_scalar_may_count_frames);
    tcase_add_test(tests, a_launch_that_could_be_long_is_pinned_only_for_its_transfers);
    tcase_add_test(tests, nothing_is_registered_while_collections_are_frequent);
    tcase_add_test(tests, a_registration_that_did_not_pay_is_not_made_again_so_soon);
    tcase_add_loop_test(tests, what_has_moved_directly_can_be_undone, 0, 2);
    return suite;
}
