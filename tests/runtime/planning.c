#include "tests/runtime/planning.h"

#include "runtime/opencl/loader.h"

/* ---- Devices ---- */

const struct device discrete_gpu = {.info = {.name = "the GPU",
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

const struct device shared_cpu = {.info = {.name = "the CPU",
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

struct script script;
struct device device;
struct launcher_options options;
struct launch_history history;
static struct compiled_forms forms;
uint32_t lanes;
union launch_value values[PARAMETERS];
struct launch_request request;
enum pin_outlook outlook;
bool driver_copies, device_is_blocked, offers_probe;

struct launch_survey survey;
struct array_plan arrays[PARAMETERS];
struct conditions conditions;
struct variant *variant;
struct plan plan;
int probes;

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

void start(const struct device *on, struct script with, int32_t count)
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

struct bc2cl_error *try_to_plan(void)
{
    static bool marked[PARAMETERS];
    launch_survey_request(&survey, &request);
    const struct plan_inputs inputs = {
        &survey,  &device, &options,
        &history, lanes,   {NULL, works_in_place, choose_variant, is_blocked}};
    return plan_create(&inputs, (struct plan_storage){arrays, marked}, &plan);
}

void make_plan(void)
{
    assert_ok(try_to_plan());
}

void plan_after(int64_t time, enum direct_pins pins)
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

void make_resident(int parameter)
{
    values[parameter].array.resident =
        resident_buffer_create(&device.info, values[parameter].array.count, sizeof(int32_t));
}

void tear_down(void)
{
    ck_assert_msg(!opencl.clGetPlatformIDs, "planning has loaded OpenCL");
    resident_buffer_destroy(values[IN].array.resident);
    resident_buffer_destroy(values[OUT].array.resident);
    launch_survey_release(&survey);
    variant_destroy(variant);
}

/* ---- Kernels ---- */

void survey_map(const struct launch_values *launch, struct buffer_access *accesses)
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

void survey_neighbour(const struct launch_values *launch, struct buffer_access *accesses)
{
    survey_map(launch, accesses);
    accesses[IN].read = (struct span){0, 0};
    accesses[OUT].read = (struct span){greatest(launch->first_id[0] - 1, 0), launch->last_id[0]};
}

void survey_gather(const struct launch_values *launch, struct buffer_access *accesses)
{
    survey_map(launch, accesses);
    accesses[IN].read = (struct span){0, launch->parameters[IN]};
}

const struct script map = {.survey = survey_map};
const struct script sparse = {.survey = survey_sparse};
