/* The functions of codegen/variant.h, for scripts, and a host whose arrays count their pins. */
#include "tests/runtime/script.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "support/os/clock.h"

static struct script *script_of(const struct translation *translation)
{
    return (struct script *)((const char *)translation - offsetof(struct script, translation));
}

/* ---- Surveys ---- */

struct script_survey {
    struct survey survey;
    struct script *script;
    bool facts[32];
    struct buffer_access accesses[PARAMETERS];
};

struct survey *survey_create(const struct translation *translation)
{
    struct script_survey *own = calloc(1, sizeof *own);
    ck_assert_ptr_nonnull(own);
    own->survey = (struct survey){.facts = own->facts, .accesses = own->accesses};
    own->script = script_of(translation);
    return &own->survey;
}

struct outer_accesses survey_outer_accesses(const struct survey *survey, uint32_t parameter)
{
    (void)survey;
    (void)parameter;
    return (struct outer_accesses){0};
}

void survey_destroy(struct survey *survey)
{
    free(survey);
}

void survey_launch(struct survey *survey, const struct launch_values *values)
{
    struct script *script = ((struct script_survey *)survey)->script;
    script->surveys++;
    for (uint32_t i = 0; i < script->fact_count; i++) {
        survey->facts[i] = values->parameters[N] >> i & 1;
    }
    struct span out = {0, values->parameters[OUT]};
    survey->accesses[IN] = (struct buffer_access){.read = {0, values->parameters[IN]}};
    survey->accesses[OUT] = (struct buffer_access){.read = out, .written = out};
    survey->most_work = script->most_work;
    survey->may_exit = script->exits.count > 0 && !script->cannot_exit;
    if (script->survey) {
        script->survey(values, survey->accesses);
    }
}

void survey_typical_launch(struct survey *survey)
{
    memset(survey->facts, true, ((struct script_survey *)survey)->script->fact_count);
}

/* ---- Variants ---- */

static const struct argument arguments[] = {
    {ARGUMENT_PARAMETER, IN},  {ARGUMENT_PARAMETER, OUT}, {ARGUMENT_PARAMETER, N},
    {ARGUMENT_PASS, 0},        {ARGUMENT_GLOBAL_SIZE, 0}, {ARGUMENT_GLOBAL_SIZE, 1},
    {ARGUMENT_GLOBAL_SIZE, 2}, {ARGUMENT_FIRST_GROUP, 0}, {ARGUMENT_FAULT_RECORD, 0},
};

static const char template[] =
    "#define RELIED_ON %u\n"
    "#define FAULT() { fault[0] = pass + 1; fault[2] = i; return; }\n"
    "enum { EXITS = %u, SKIPS = %d, EXIT_PASSES = 5, STOPPED = 10, COUNTS = 12 };\n"
    "#define MARKS (fault + COUNTS + EXITS + i / 32)\n"
    "#define EXIT(k) { atomic_inc(fault + COUNTS + k); atomic_or(MARKS, 1 << i %% 32); \\\n"
    "    fault[EXIT_PASSES] = pass + 1; fault[STOPPED + pass %% 2] = 1; continue; }\n"
    "#define OUT(at) (*(%s, &out[at]))\n"
    "#define PLACE(d) (get_global_id(d) - get_global_offset(d))\n"
    "#define BEYOND(d) (get_global_id(d) >= size[d])\n"
    "kernel void run(%s int *in, global int *out, int n, int pass, int width, int height,\n"
    "                int depth, int first_group, global int *fault%s%s%s)\n"
    "{\n"
    "    %s\n"
    "    const int size[] = {width, height, depth};\n"
    "    enum { ITEMS = %u, FIXED = %d, FIXED_N = %d };\n"
    "    for (int item = 0; item < ITEMS; item++) {\n"
    "    size_t x = get_global_id(0) * ITEMS + item;\n"
    "    if (%d & x >= width | %d & BEYOND(1) | %d & BEYOND(2)) return;\n"
    "    int i = (get_global_id(2) * height + get_global_id(1)) * width + x;\n"
    "    if (EXITS && fault[STOPPED + 1 - pass %% 2]) { fault[STOPPED + pass %% 2] = 1; return; }\n"
    "    if (SKIPS && *MARKS >> i %% 32 & 1) return;\n"
    "    enum { SCRATCH = %zu };\n"
    "    %s\n"
    "    %s\n"
    "    }\n"
    "}\n";

struct script_variant {
    struct variant variant;
    struct argument arguments[COUNT_OF(arguments) + 4];
    size_t share;
    char source[4096];
};

struct variant *variant_create(const struct translation *translation,
                               const struct variant_options *options)
{
    struct script *script = script_of(translation);
    script->variants++;
    unsigned relied_on = 0;
    for (uint32_t i = 0; options->facts && i < script->fact_count; i++) {
        relied_on |= (unsigned)options->facts[i] << i;
    }
    bool constant = script->in_space == SPACE_CONSTANT && options->constant_memory;
    bool spills = script->array_bytes > options->private_limit;
    struct script_variant *own = calloc(1, sizeof *own);
    ck_assert_ptr_nonnull(own);
    snprintf(
        own->source, sizeof own->source, template, relied_on, script->exits.count,
        options->skips_marked_items, options->marked[OUT] ? "marks[at] = 1" : "(void)0",
        constant                          ? "constant"
        : script->in_space == SPACE_LOCAL ? "local"
                                          : "global",
        spills ? ", global int *shares" : "", options->marked[OUT] ? ", global char *marks" : "",
        options->windowed ? ", int in_origin, int out_origin" : "",
        !options->windowed     ? ""
        : options->marked[OUT] ? "in -= in_origin, out -= out_origin, marks -= out_origin;"
                               : "in -= in_origin, out -= out_origin;",
        options->items[0] ? options->items[0] : 1, options->fixed && options->fixed[N],
        options->fixed ? (int)options->values[N] : 0, options->padded[0], options->padded[1],
        options->padded[2], script->array_bytes ? script->array_bytes / sizeof(int) % INT32_MAX : 1,
        spills ? "global int *scratch = shares + SCRATCH * ((PLACE(2) * get_global_size(1) + "
                 "PLACE(1)) * get_global_size(0) + PLACE(0));"
               : "int scratch[SCRATCH];",
        script->body);
    own->share = script->array_bytes;
    memcpy(own->arguments, arguments, sizeof arguments);
    uint32_t count = COUNT_OF(arguments);
    if (spills) {
        own->arguments[count++] = (struct argument){ARGUMENT_SCRATCH, 0};
    }
    if (options->marked[OUT]) {
        own->arguments[count++] = (struct argument){ARGUMENT_MARKS, OUT};
    }
    if (options->windowed) {
        own->arguments[count++] = (struct argument){ARGUMENT_ORIGIN, IN};
        own->arguments[count++] = (struct argument){ARGUMENT_ORIGIN, OUT};
    }
    own->variant = (struct variant){.source = own->source,
                                    .kernel_name = "run",
                                    .arguments = own->arguments,
                                    .argument_count = count,
                                    .private_bytes = spills ? 0 : script->array_bytes,
                                    .can_fault = script->can_fault || script->exits.count > 0};
    return &own->variant;
}

/* The planner may ask for these, though no scripted variant takes one. */
static const struct tile products[] = {
    [PRODUCT_LARGE - 1] = {TILE_PRODUCT, {16, 16}, {8, 8}, .team = 1},
    [PRODUCT_MEDIUM - 1] = {TILE_PRODUCT, {16, 16}, {4, 4}, .team = 1},
    [PRODUCT_SMALL - 1] = {TILE_PRODUCT, {16, 16}, {2, 2}, .team = 1},
};

uint32_t tile_count(enum tile_form form)
{
    return form == TILE_PRODUCT ? COUNT_OF(products) : 0;
}

const struct tile *tile_numbered(enum tile_form form, uint32_t number)
{
    return number > 0 && number <= tile_count(form) ? &products[number - 1] : NULL;
}

void variant_destroy(struct variant *variant)
{
    free(variant);
}

size_t variant_scratch_share(const struct variant *variant, uint32_t index, const int32_t *sizes)
{
    (void)index, (void)sizes;
    return ((const struct script_variant *)variant)->share;
}

void script_describe(struct script *script)
{
    script->parameters[IN] = (struct parameter){
        .name = "in", .kind = PARAMETER_ELEMENTS, .type = 'I', .space = script->in_space};
    script->parameters[OUT] =
        (struct parameter){.name = "out", .kind = PARAMETER_ELEMENTS, .type = 'I', .written = true};
    script->parameters[N] = (struct parameter){.kind = PARAMETER_FIELD, .type = 'I'};
    script->translation = (struct translation){.name = "Script.run",
                                               .parameters = script->parameters,
                                               .parameter_count = PARAMETERS,
                                               .uses_group = script->uses_group,
                                               .can_merge_items = script->can_merge,
                                               .exits = script->exits,
                                               .fact_count = script->fact_count};
}

void script_start(struct script *script)
{
    script_describe(script);
    script->launcher = launcher_create(&script->translation, test_device(), script->options);
    ck_assert_ptr_nonnull(script->launcher);
}

void script_end(struct script *script)
{
    launcher_destroy(script->launcher);
}

/* ---- The host ---- */

static void meddle(struct instance *instance, const struct test_array *array)
{
    if (array == &instance->out && instance->is_meddled_with) {
        instance->meddlings++;
        array->elements[MEDDLED]++;
    }
}

static enum pin_outlook can_pin(void *context, void *handle)
{
    (void)context;
    return ((struct test_array *)handle)->outlook;
}

static void *pin(void *context, void *handle)
{
    (void)context;
    struct test_array *array = handle;
    ck_assert_msg(array->outlook != PIN_NEVER, "an array is pinned that the host would copy");
    array->pins++;
    array->pinned += !array->unpinnable;
    return array->unpinnable ? NULL : array->elements;
}

static void unpin(void *context, void *handle, void *elements)
{
    struct test_array *array = handle;
    meddle(context, array);
    if (array->pinned-- == 0 || elements != array->elements) {
        ck_abort_msg("an array is unpinned that was not pinned");
    }
}

static void copy(void *context, void *handle, enum launch_command direction, int64_t offset,
                 int64_t size, void *bytes)
{
    char *elements = (char *)((struct test_array *)handle)->elements + offset;
    memcpy(direction == LAUNCH_UPLOAD ? bytes : elements,
           direction == LAUNCH_UPLOAD ? elements : bytes, (size_t)size);
    meddle(context, handle);
}

static void observe(void *context, const struct launch_event *event)
{
    struct instance *instance = context;
    ck_assert(!instance->in.pinned && !instance->out.pinned);
    ck_assert_uint_le(event->times.started, event->times.ended);
    instance->commands[event->command][event->command == LAUNCH_RUN ? 0 : event->index]++;
}

/* Whole pages, so that a test can forbid access to some. */
static int32_t *map_array(int64_t count)
{
    int32_t *elements = mmap(NULL, (size_t)(count + 1) * sizeof *elements, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(elements, MAP_FAILED);
    return elements;
}

void instance_start(struct instance *instance, struct script *script, int64_t count, bool shared)
{
    *instance = (struct instance){.script = script,
                                  .in.elements = map_array(count),
                                  .out.elements = map_array(count),
                                  .values = {{.array = {&instance->in, .count = count}},
                                             {.array = {&instance->out, .count = count}}},
                                  .request = {.values = instance->values,
                                              .host = {instance, can_pin, pin, unpin, copy},
                                              .range = {1, {(int32_t)count}, .local_size = {1}},
                                              .passes = 1,
                                              .share_memory = shared}};
    for (int32_t i = 0; i < count; i++) {
        instance->in.elements[i] = i;
        instance->out.elements[i] = -1;
    }
}

void instance_observe(struct instance *instance)
{
    instance->request.observe = observe;
}

void instance_make_explicit(struct instance *instance)
{
    for (int i = IN; i <= OUT; i++) {
        struct host_array *array = &instance->values[i].array;
        array->resident = resident_buffer_create(test_device(), array->count, sizeof(int32_t));
        ck_assert_ptr_nonnull(array->resident);
        array->needs_upload = true;
    }
}

void instance_get_out(struct instance *instance)
{
    assert_ok(resident_buffer_fetch(instance->values[OUT].array.resident, &instance->request.host,
                                    &instance->out, NULL, instance->request.observe));
}

struct launch_result instance_run(struct instance *instance, enum launch_outcome outcome)
{
    memset(instance->commands, 0, sizeof instance->commands);
    instance->in.pins = instance->out.pins = 0;
    struct launch_result result;
    launcher_run(instance->script->launcher, &instance->request, &result);
    ck_assert_msg(result.outcome == outcome, "outcome %d, not %d: %.1500s", result.outcome, outcome,
                  result.error ? result.error->message : "");
    ck_assert(!instance->in.pinned && !instance->out.pinned);
    instance->values[IN].array.needs_upload = instance->values[OUT].array.needs_upload = false;
    return result;
}

void instance_end(struct instance *instance)
{
    resident_buffer_destroy(instance->values[IN].array.resident);
    resident_buffer_destroy(instance->values[OUT].array.resident);
    munmap(instance->in.elements, (size_t)(instance->values[IN].array.count + 1) * sizeof(int32_t));
    munmap(instance->out.elements,
           (size_t)(instance->values[OUT].array.count + 1) * sizeof(int32_t));
}
