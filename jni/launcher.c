/* The natives that launch translations, wait for backlogs, and manage resident buffers. */
#include <stdlib.h>

#include "jni/arrays.h"
#include "jni/collector.h"
#include "jni/shared.h"
#include "runtime/error.h"
#include "runtime/launch/launcher.h"
#include "support/vec.h"

static void observe(void *context, const struct launch_event *event)
{
    const struct java_host *host = context;
    jlong times[TIME_COUNT];
    jvm_store_times(&event->times, times);
    jlongArray java_times = jvm_longs(host->env, times, COUNT_OF(times));
    jvm_call(host->env, host->commands, CALLBACK_OBSERVED, (jint)event->command, (jint)event->index,
             java_times);
    (*host->env)->DeleteLocalRef(host->env, java_times);
}

/* ---- A launch ---- */

/* The caller frees the result. Its arrays are local references. */
static union launch_value *read_values(JNIEnv *env, const struct translation *translation,
                                       jlongArray java_values, jobjectArray arrays)
{
    enum { OTHER_REFERENCES = 16 };
    jsize count = (jsize)translation->parameter_count;
    if ((*env)->EnsureLocalCapacity(env, count + OTHER_REFERENCES) != JNI_OK) {
        jvm_throw_out_of_memory(env);
    }
    jlong(*slots)[ARGUMENT_COUNT] = NULL;
    struct java_array *handles = NULL;
    union launch_value *values =
        jvm_calloc(env, (size_t)count, sizeof *values + sizeof *handles + sizeof *slots);
    if (!values) {
        return NULL;
    }
    handles = (void *)(values + count);
    slots = (void *)(handles + count);
    (*env)->GetLongArrayRegion(env, java_values, 0, ARGUMENT_COUNT * count, slots[0]);
    for (jsize i = 0; i < count; i++) {
        const struct parameter *parameter = &translation->parameters[i];
        const jlong *slot = slots[i];
        if (!parameter_is_buffer(parameter)) {
            values[i].scalar = slot[ARGUMENT_VALUE];
            continue;
        }
        bool stays = slot[ARGUMENT_RESIDENT] && !slot[ARGUMENT_NEEDS_UPLOAD];
        jobject array = stays ? NULL : (*env)->GetObjectArrayElement(env, arrays, i);
        values[i].array =
            arrays_describe(env, array, parameter->type, slot[ARGUMENT_VALUE], &handles[i]);
        values[i].array.resident = jvm_pointer(slot[ARGUMENT_RESIDENT]);
        values[i].array.needs_upload = slot[ARGUMENT_NEEDS_UPLOAD];
        values[i].array.is_private = slot[ARGUMENT_IS_PRIVATE];
    }
    return values;
}

static struct launch_range read_range(JNIEnv *env, jintArray global_size, jintArray local_size,
                                      struct span part)
{
    jsize dimensions = (*env)->GetArrayLength(env, global_size);
    struct launch_range range = {(uint32_t)dimensions, {1, 1, 1}, {1, 1, 1}, part};
    if (dimensions < 1 || dimensions > BC2CL_MAX_DIMENSIONS) {
        jvm_throw(env, "java/lang/IllegalArgumentException", "a range has 1 to 3 dimensions");
        return range;
    }
    (*env)->GetIntArrayRegion(env, global_size, 0, dimensions, range.global_size);
    if (local_size) {
        (*env)->GetIntArrayRegion(env, local_size, 0, dimensions, range.local_size);
    }
    return range;
}

/* The caller frees the result, which is NULL for null. */
static uint32_t *read_skipped(JNIEnv *env, jintArray marks)
{
    if (!marks || jvm_threw(env)) {
        return NULL;
    }
    jsize count = (*env)->GetArrayLength(env, marks);
    uint32_t *words = jvm_calloc(env, (size_t)count, sizeof *words);
    if (words) {
        (*env)->GetIntArrayRegion(env, marks, 0, count, (jint *)words);
    }
    return words;
}

static void report_fault(JNIEnv *env, jobject launch, const struct translation *translation,
                         const struct fault_record *record)
{
    struct fault fault;
    if (!translation_describe_fault(translation, record, &fault)) {
        jvm_call(env, launch, CALLBACK_FAILED, true,
                 jvm_name(env, "the kernel threw, but the record of that is damaged, or "
                               "there is no memory to describe it"),
                 true);
        return;
    }
    const struct source_position *at = &fault.position;
    if (at->class_name && at->method) {
        jvm_call(env, launch, CALLBACK_FAULTED_AT, jvm_name(env, at->class_name),
                 jvm_name(env, at->method), jvm_name(env, at->file), (jint)at->line);
    }
    jvm_call(env, launch, CALLBACK_FAULTED, (jint)fault.type, jvm_name(env, fault.class_name),
             jvm_name(env, fault.message),
             jvm_ints(env, record->global_id, COUNT_OF(record->global_id)), record->passes - 1);
    free(fault.message);
}

static void report_exits(JNIEnv *env, jobject launch, const struct translation *translation,
                         const struct launch_range *range, const struct launch_exits *exits)
{
    const jint *counts = (const jint *)exits->words;
    uint32_t count = translation->exits.count;
    jvm_call(env, launch, CALLBACK_EXITED, exits->pass, exits->is_undone,
             jvm_ints(env, counts, count),
             jvm_ints(env, counts + count, (size_t)exit_mark_words(range)));
}

static void report_result(JNIEnv *env, jobject launch, const struct translation *translation,
                          const struct launch_range *range, const struct launch_result *result)
{
    if (result->explanation) {
        jvm_call(env, launch, CALLBACK_EXPLAINED, jvm_text(env, result->explanation));
    }
    if (result->new_source) {
        jvm_call(env, launch, CALLBACK_BUILT, (jlong)result->generate_time,
                 (jlong)result->build_time);
    }
    if (result->exits.words) {
        report_exits(env, launch, translation, range, &result->exits);
    }
    if (result->outcome == LAUNCH_FAULTED) {
        report_fault(env, launch, translation, &result->fault);
    } else if (result->outcome == LAUNCH_DEFERRED) {
        jvm_call(env, launch, CALLBACK_DEFERRED);
    } else if (result->outcome != LAUNCH_DONE && result->outcome != LAUNCH_EXITED) {
        jvm_call(env, launch, CALLBACK_FAILED, result->outcome == LAUNCH_DEVICE_FAILED,
                 jvm_text(env, result->error->message), result->data_changed);
    }
}

static void run_launch(JNIEnv *env, jclass native, jobject launch, jlong translator, jlong launcher,
                       jlong backlog, jlongArray java_values, jobjectArray arrays,
                       jintArray global_size, jintArray local_size, jint first, jint end,
                       jint first_pass, jint passes, jintArray java_skipped, jboolean is_stoppable,
                       jboolean may_defer, jboolean share_memory, jobject java_control,
                       jobject commands)
{
    const struct translation *translation = translation_of(translator);
    _Atomic int32_t *control =
        java_control ? (*env)->GetDirectBufferAddress(env, java_control) : NULL;
    struct launch_range range = read_range(env, global_size, local_size, (struct span){first, end});
    union launch_value *values =
        jvm_threw(env) ? NULL : read_values(env, translation, java_values, arrays);
    uint32_t *skipped = read_skipped(env, java_skipped);
    if (jvm_threw(env)) {
        free(values);
        free(skipped);
        return;
    }
    struct java_host host = {.env = env, .commands = commands};
    struct launch_request request = {
        .values = values,
        .host = arrays_as_host_memory(&host),
        .range = range,
        .first_pass = first_pass,
        .passes = passes,
        .skipped = skipped,
        .backlog = jvm_pointer(backlog),
        .share_memory = share_memory,
        .is_stoppable = is_stoppable,
        .may_defer = may_defer,
        .cancel = control ? control + CONTROL_CANCEL : NULL,
        .current_pass = control ? control + CONTROL_PASS : NULL,
        .observe = commands ? observe : NULL,
    };
    struct launch_result result;
    launcher_run(jvm_pointer(launcher), &request, &result);
    report_result(env, launch, translation, &range, &result);
    bc2cl_error_destroy(result.error);
    free(result.explanation);
    free(result.exits.words);
    free(skipped);
    free(values);
}

static jintArray cut_range(JNIEnv *env, jclass native, jobject owner, jlong translator,
                           jlongArray java_values, jobjectArray arrays, jintArray global_size,
                           jintArray local_size, jint first, jdoubleArray java_shares)
{
    const struct translation *translation = translation_of(translator);
    jsize count = (*env)->GetArrayLength(env, java_shares);
    struct launch_request request = {
        .range = read_range(env, global_size, local_size, (struct span){0}), .passes = 1};
    union launch_value *values =
        jvm_threw(env) ? NULL : read_values(env, translation, java_values, arrays);
    double *shares = jvm_calloc(env, (size_t)count, sizeof *shares);
    jint *ends = jvm_calloc(env, (size_t)count, sizeof *ends);
    if (values && shares && ends) {
        (*env)->GetDoubleArrayRegion(env, java_shares, 0, count, shares);
        request.values = values;
        request.range.part =
            (struct span){first, request.range.global_size[request.range.dimensions - 1]};
        jvm_throw_error(env,
                        launch_split_range(translation, &request, shares, (uint32_t)count, ends));
    }
    jintArray result = jvm_ints(env, ends, (size_t)count);
    free(values);
    free(shares);
    free(ends);
    return result;
}

/* ---- The launcher ---- */

static jlong handle_or_throw(JNIEnv *env, const void *created)
{
    if (!created) {
        jvm_throw_out_of_memory(env);
    }
    return jvm_handle(created);
}

static jlong create_launcher(JNIEnv *env, jclass native, jlong translator, jlong device,
                             jboolean checks, jboolean tune, jboolean keeps_page_locks,
                             jboolean explain, jlong memory_limit, jint forced_variant,
                             jint forced_lanes, jint forced_tile)
{
    struct launcher_options options = launcher_defaults(jvm_pointer(device));
    options.checks = checks;
    options.explains = explain;
    options.memory_limit = memory_limit;
    options.tunes &= tune;
    options.keeps_page_locks &= keeps_page_locks && collector_watch(env);
    options.allows_zero_copy &= tune;
    options.test_hooks.forced_variant = (uint32_t)forced_variant;
    options.test_hooks.forced_lanes = (uint32_t)forced_lanes;
    options.test_hooks.forced_tile = (uint32_t)forced_tile;
    return handle_or_throw(
        env, launcher_create(translation_of(translator), jvm_pointer(device), options));
}

static jlongArray build_launcher(JNIEnv *env, jclass native, jobject owner, jlong launcher)
{
    struct kernel_facts facts = {0};
    jvm_throw_error(env, launcher_build(jvm_pointer(launcher), &facts));
    const jlong limits[KERNEL_FACT_COUNT] = {
        [KERNEL_FACT_PRIVATE_MEMORY] = (jlong)facts.private_memory_size,
        [KERNEL_FACT_LOCAL_MEMORY] = (jlong)facts.local_memory_size,
        [KERNEL_FACT_PREFERRED_MULTIPLE] = (jlong)facts.preferred_multiple,
        [KERNEL_FACT_MAX_GROUP_SIZE] = (jlong)facts.max_work_group_size,
        [KERNEL_FACT_COMPILED_X] = (jlong)facts.compile_work_group_size[0],
        [KERNEL_FACT_COMPILED_Y] = (jlong)facts.compile_work_group_size[1],
        [KERNEL_FACT_COMPILED_Z] = (jlong)facts.compile_work_group_size[2],
    };
    return jvm_longs(env, limits, COUNT_OF(limits));
}

static void destroy_launcher(JNIEnv *env, jclass native, jlong launcher)
{
    launcher_destroy(jvm_pointer(launcher));
}

/* ---- Backlogs ---- */

static jlong create_backlog(JNIEnv *env, jclass native)
{
    return handle_or_throw(env, backlog_create());
}

static void await_backlog(JNIEnv *env, jclass native, jobject owner, jlong backlog)
{
    jvm_throw_error(env, backlog_wait(jvm_pointer(backlog)));
}

static void destroy_backlog(JNIEnv *env, jclass native, jlong backlog)
{
    backlog_destroy(jvm_pointer(backlog));
}

/* ---- Resident buffers ---- */

static jlong create_resident(JNIEnv *env, jclass native, jlong device, jchar type, jint count)
{
    return handle_or_throw(env, resident_buffer_create(jvm_pointer(device), count,
                                                       (int64_t)parameter_type_size((char)type)));
}

static jlongArray fetch_resident(JNIEnv *env, jclass native, jobject owner, jlong resident,
                                 jobject java_array, jchar type, jint count, jboolean wants_bits,
                                 jobject commands)
{
    enum { WORD_BITS = 64 };
    if (!resident_buffer_has_stores(jvm_pointer(resident))) {
        return NULL;
    }
    struct java_host host = {.env = env, .commands = commands};
    struct host_memory memory = arrays_as_host_memory(&host);
    struct java_array handle;
    arrays_describe(env, java_array, (char)type, count, &handle);
    size_t words = (size_t)count / WORD_BITS + 1;
    uint64_t *stored = wants_bits ? jvm_calloc(env, words, sizeof *stored) : NULL;
    /* Allocated first, since a download cannot be repeated if this fails. */
    jlongArray result = stored ? (*env)->NewLongArray(env, (jsize)words) : NULL;
    if (!jvm_threw(env)) {
        jvm_throw_error(env, resident_buffer_fetch(jvm_pointer(resident), &memory, &handle, stored,
                                                   commands ? observe : NULL));
    }
    if (result && !jvm_threw(env)) {
        (*env)->SetLongArrayRegion(env, result, 0, (jsize)words, (const jlong *)stored);
    }
    free(stored);
    return result;
}

static void destroy_resident(JNIEnv *env, jclass native, jlong resident)
{
    resident_buffer_destroy(jvm_pointer(resident));
}

const JNINativeMethod launcher_natives[] = {
    {"createLauncher", "(JJZZZZJIII)J", create_launcher},
    {"buildLauncher", "(" J_OBJECT "J)[J", build_launcher},
    {"launch",
     "(" J_CALLBACKS("LaunchResults") "JJJ[J[" J_OBJECT
                                      "[I[IIIII[IZZZLjava/nio/ByteBuffer;" J_CALLBACKS(
                                          "Commands") ")V",
     run_launch},
    {"cutRange", "(" J_OBJECT "J[J[" J_OBJECT "[I[II[D)[I", cut_range},
    {"destroyLauncher", "(J)V", destroy_launcher},
    {"createBacklog", "()J", create_backlog},
    {"awaitBacklog", "(" J_OBJECT "J)V", await_backlog},
    {"destroyBacklog", "(J)V", destroy_backlog},
    {"createResident", "(JCI)J", create_resident},
    {"fetchResident", "(" J_OBJECT "J" J_OBJECT "CIZ" J_CALLBACKS("Commands") ")[J",
     fetch_resident},
    {"destroyResident", "(J)V", destroy_resident},
    {0},
};
