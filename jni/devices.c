/* Lists the devices. The id of a device or a platform is its address, which stays valid. */
#include <stdlib.h>

#include "bc2cl/device.h"
#include "doctor/doctor.h"
#include "jni/jvm.h"
#include "jni/shared.h"
#include "runtime/opencl/cache.h"
#include "runtime/opencl/device.h"
#include "support/vec.h"

static void add_device(JNIEnv *env, jobject listener, const struct bc2cl_device *device)
{
    const jlong facts[DEVICE_FACT_COUNT] = {
        [DEVICE_FACT_ID] = jvm_handle(device),
        [DEVICE_FACT_TYPE] = device->type,
        [DEVICE_FACT_COMPUTE_UNITS] = device->compute_units,
        [DEVICE_FACT_MAX_GROUP_SIZE] = (jlong)device->max_work_group_size,
        [DEVICE_FACT_MAX_X] = (jlong)device->max_work_item_sizes[0],
        [DEVICE_FACT_MAX_Y] = (jlong)device->max_work_item_sizes[1],
        [DEVICE_FACT_MAX_Z] = (jlong)device->max_work_item_sizes[2],
        [DEVICE_FACT_LOCAL_MEMORY] = (jlong)device->local_memory_size,
        [DEVICE_FACT_GLOBAL_MEMORY] = (jlong)device->global_memory_size,
        [DEVICE_FACT_MAX_BUFFER_SIZE] = (jlong)device->max_buffer_size,
        [DEVICE_FACT_SHARES_HOST_MEMORY] = device->shares_host_memory,
        [DEVICE_FACT_HAS_DOUBLE] = device->has_double,
    };
    const struct bc2cl_platform *platform = device->platform;
    jvm_call(env, listener, CALLBACK_ADD_DEVICE, jvm_handle(platform),
             jvm_text(env, platform->name), jvm_text(env, platform->vendor),
             jvm_text(env, platform->version), jvm_text(env, device->name),
             jvm_longs(env, facts, COUNT_OF(facts)));
}

static void list_devices(JNIEnv *env, jclass native, jobject listener)
{
    const struct bc2cl_device *const *devices = NULL;
    size_t count = 0;
    jvm_throw_error(env, bc2cl_devices(&devices, &count));
    for (size_t i = 0; i < count && jvm_push_frame(env); i++) {
        add_device(env, listener, devices[i]);
        (*env)->PopLocalFrame(env, NULL);
    }
}

static jlong score_device(JNIEnv *env, jclass native, jint type, jstring java_platform,
                          jint compute_units, jlong memory)
{
    char *platform = jvm_copy_name(env, java_platform);
    jlong score =
        platform ? device_score(type, platform, (uint64_t)compute_units, (uint64_t)memory) : 0;
    free(platform);
    return score;
}

static void switch_disk_cache(JNIEnv *env, jclass native, jboolean on)
{
    cache_switch(on);
}

struct examination {
    const struct bc2cl_device *chosen;
    struct text report;
};

static void examine(void *context)
{
    struct examination *examination = context;
    doctor_examine(&examination->report, examination->chosen);
}

static jstring examine_devices(JNIEnv *env, jclass native, jlong chosen)
{
    struct arena arena = {0};
    struct examination examination = {jvm_pointer(chosen), {.arena = &arena}};
    if (!arena_run(&arena, examine, &examination)) {
        jvm_throw_out_of_memory(env);
    }
    jstring report = jvm_text(env, text_string(&examination.report));
    arena_release(&arena);
    return report;
}

const JNINativeMethod devices_natives[] = {
    {"examineDevices", "(J)" J_STRING, examine_devices},
    {"scoreDevice", "(I" J_STRING "IJ)J", score_device},
    {"switchDiskCache", "(Z)V", switch_disk_cache},
    {"listDevices", "(" J_CALLBACKS("Devices") ")V", list_devices},
    {0},
};
