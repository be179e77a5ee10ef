/* The native side of the class ChildTrial. Its child is a `java` that has this library as an agent,
 * so that it needs no classes, and ends before there is a JVM. */
#include <jvmti.h>
#include <stdlib.h>

#include "bc2cl/device.h"
#include "jni/jvm.h"
#include "runtime/opencl/cache.h"
#include "runtime/opencl/device.h"
#include "support/vec.h"

/* The option is the status to end with. A verdict is for the parent to find, in the disk cache. */
JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved)
{
    bc2cl_unfit_devices(NULL); /* which loads the drivers, and gives each device its trial */
    _Exit(options ? (int)strtol(options, NULL, 10) : 0);
}

static struct cache_key key_of(JNIEnv *env, jstring java_system)
{
    char *system = jvm_copy_name(env, java_system);
    const char *parts[] = {"the status of a child", BC2CL_VERSION, system ? system : ""};
    struct cache_key key = cache_key_of(parts, COUNT_OF(parts));
    free(system);
    return key;
}

static jint cached_status(JNIEnv *env, jclass native, jstring system)
{
    jint status = 0;
    cache_load_exactly(key_of(env, system), &status, sizeof status);
    return status;
}

static void cache_status(JNIEnv *env, jclass native, jstring system, jint status)
{
    cache_store(key_of(env, system), (const unsigned char *)&status, sizeof status);
}

static void rule_out_drivers(JNIEnv *env, jclass native, jstring reason)
{
    char *copy = jvm_copy_name(env, reason);
    devices_rule_out(copy ? copy : "the drivers are ruled out");
}

const JNINativeMethod child_trial_natives[] = {
    {"cachedChildStatus", "(" J_STRING ")I", cached_status},
    {"cacheChildStatus", "(" J_STRING "I)V", cache_status},
    {"ruleOutDrivers", "(" J_STRING ")V", rule_out_drivers},
    {0},
};
