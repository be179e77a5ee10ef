/* Counts garbage collections, so that the launcher knows for how long an array keeps its pages.
 * Every collector stops the world, and tells JVMTI so, before it starts to move objects. */
#include <jvmti.h>
#include <stdatomic.h>

#include "jni/bridge.h"
#include "support/os/thread.h"

static struct mutex start_lock = MUTEX_INITIALIZER;
static _Atomic bool started;
static _Atomic uint64_t epoch;

static void JNICALL on_pause(jvmtiEnv *tools)
{
    epoch++;
}

/* Under -Xcheck:jni each pin is a fresh copy, whose pages come and go with no collection. */
static bool pins_in_place(JNIEnv *env)
{
    jintArray array = (*env)->NewIntArray(env, 1);
    void *first = array ? (*env)->GetPrimitiveArrayCritical(env, array, NULL) : NULL;
    void *second = first ? (*env)->GetPrimitiveArrayCritical(env, array, NULL) : NULL;
    if (second) {
        (*env)->ReleasePrimitiveArrayCritical(env, array, second, JNI_ABORT);
    }
    if (first) {
        (*env)->ReleasePrimitiveArrayCritical(env, array, first, JNI_ABORT);
    }
    (*env)->ExceptionClear(env);
    (*env)->DeleteLocalRef(env, array);
    return second && first == second;
}

static bool watch_pauses(JNIEnv *env)
{
    const jvmtiCapabilities capabilities = {.can_generate_garbage_collection_events = 1};
    const jvmtiEventCallbacks callbacks = {.GarbageCollectionStart = on_pause,
                                           .GarbageCollectionFinish = on_pause};
    JavaVM *vm;
    jvmtiEnv *tools;
    return (*env)->GetJavaVM(env, &vm) == JNI_OK &&
           (*vm)->GetEnv(vm, (void **)&tools, JVMTI_VERSION_1_2) == JNI_OK &&
           (*tools)->AddCapabilities(tools, &capabilities) == JVMTI_ERROR_NONE &&
           (*tools)->SetEventCallbacks(tools, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
           (*tools)->SetEventNotificationMode(tools, JVMTI_ENABLE,
                                              JVMTI_EVENT_GARBAGE_COLLECTION_START,
                                              NULL) == JVMTI_ERROR_NONE &&
           (*tools)->SetEventNotificationMode(tools, JVMTI_ENABLE,
                                              JVMTI_EVENT_GARBAGE_COLLECTION_FINISH,
                                              NULL) == JVMTI_ERROR_NONE;
}

uint64_t collections_epoch(JNIEnv *env)
{
    static bool watching;
    if (!started) {
        mutex_lock(&start_lock);
        if (!started) {
            watching = pins_in_place(env) && watch_pauses(env);
            started = true;
        }
        mutex_unlock(&start_lock);
    }
    return watching ? epoch + 1 : 0;
}
