/* Registers the natives, resolves the methods that they call, and converts common values. */
#include "jni/jvm.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "jni/device_library.h"
#include "jni/shared.h"
#include "support/vec.h"

enum { FRAME_CAPACITY = 16 };

#define AS_DECLARATION(id, owner, name, descriptor, is_static) \
    {J_PACKAGE owner, name, descriptor, is_static},

static const struct {
    const char *owner, *name, *descriptor;
    bool is_static;
} declarations[] = {CALLBACKS(AS_DECLARATION)};

/* Filled in at load. The references are weak, so that the jar's class loader can be collected; it
 * cannot while one of its natives runs. The library itself stays mapped (-z nodelete). */
static struct {
    jweak owner;
    jmethodID method;
} callbacks[CALLBACK_COUNT];

/* ---- Loading ---- */

static bool register_natives(JNIEnv *env)
{
    static const JNINativeMethod *const tables[] = {
        child_trial_natives, devices_natives,  fields_natives,  loaded_classes_natives,
        translator_natives,  launcher_natives, program_natives,
    };
    jclass native = (*env)->FindClass(env, J_PACKAGE "Native");
    bool registered = native != NULL;
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        for (const JNINativeMethod *method = tables[table]; registered && method->name; method++) {
            registered = (*env)->RegisterNatives(env, native, method, 1) == JNI_OK;
        }
    }
    return registered;
}

static bool resolve_callback(JNIEnv *env, enum callback callback)
{
    jclass owner = (*env)->FindClass(env, declarations[callback].owner);
    if (!owner) {
        return false;
    }
    const char *name = declarations[callback].name;
    const char *descriptor = declarations[callback].descriptor;
    callbacks[callback].method = declarations[callback].is_static
                                     ? (*env)->GetStaticMethodID(env, owner, name, descriptor)
                                     : (*env)->GetMethodID(env, owner, name, descriptor);
    callbacks[callback].owner =
        callbacks[callback].method ? (*env)->NewWeakGlobalRef(env, owner) : NULL;
    (*env)->DeleteLocalRef(env, owner);
    return callbacks[callback].owner != NULL;
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved)
{
    (void)reserved;
    JNIEnv *env;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK) {
        return JNI_ERR;
    }
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        if (!resolve_callback(env, callback)) {
            return JNI_ERR;
        }
    }
    loaded_classes_load(env);
    return device_library_load(env) && register_natives(env) ? JNI_VERSION_1_8 : JNI_ERR;
}

JNIEXPORT void JNICALL JNI_OnUnload(JavaVM *vm, void *reserved)
{
    JNIEnv *env;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK) {
        return;
    }
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        (*env)->DeleteWeakGlobalRef(env, callbacks[callback].owner);
    }
}

/* ---- Calling Java ---- */

void jvm_call(JNIEnv *env, jobject receiver, enum callback callback, ...)
{
    if (jvm_threw(env)) {
        return;
    }
    va_list arguments;
    va_start(arguments, callback);
    jmethodID method = callbacks[callback].method;
    if (receiver) {
        (*env)->CallVoidMethodV(env, receiver, method, arguments);
    } else {
        (*env)->CallStaticVoidMethodV(env, callbacks[callback].owner, method, arguments);
    }
    va_end(arguments);
    jvm_threw(env); /* -Xcheck:jni wants every call checked before the next one */
}

jint jvm_call_int(JNIEnv *env, jobject receiver, enum callback callback, ...)
{
    if (jvm_threw(env)) {
        return 0;
    }
    va_list arguments;
    va_start(arguments, callback);
    jint result = (*env)->CallIntMethodV(env, receiver, callbacks[callback].method, arguments);
    va_end(arguments);
    return jvm_threw(env) ? 0 : result;
}

jobject jvm_call_object(JNIEnv *env, jobject receiver, enum callback callback, ...)
{
    if (jvm_threw(env)) {
        return NULL;
    }
    va_list arguments;
    va_start(arguments, callback);
    jmethodID method = callbacks[callback].method;
    jobject result = receiver ? (*env)->CallObjectMethodV(env, receiver, method, arguments)
                              : (*env)->CallStaticObjectMethodV(env, callbacks[callback].owner,
                                                                method, arguments);
    va_end(arguments);
    return jvm_threw(env) ? NULL : result;
}

bool jvm_push_frame(JNIEnv *env)
{
    return !jvm_threw(env) && (*env)->PushLocalFrame(env, FRAME_CAPACITY) == JNI_OK;
}

/* ---- Values ---- */

jstring jvm_name(JNIEnv *env, const char *name)
{
    return name && !jvm_threw(env) ? (*env)->NewStringUTF(env, name) : NULL;
}

jstring jvm_text(JNIEnv *env, const char *text)
{
    if (!text) {
        return NULL;
    }
    jbyteArray bytes = jvm_bytes(env, text, strlen(text));
    jstring string = jvm_call_object(env, NULL, CALLBACK_TEXT, bytes);
    (*env)->DeleteLocalRef(env, bytes);
    return string;
}

jbyteArray jvm_bytes(JNIEnv *env, const void *bytes, size_t count)
{
    jbyteArray array = jvm_threw(env) ? NULL : (*env)->NewByteArray(env, (jsize)count);
    if (array) {
        (*env)->SetByteArrayRegion(env, array, 0, (jsize)count, bytes);
    }
    return array;
}

jintArray jvm_ints(JNIEnv *env, const jint *values, size_t count)
{
    jintArray array = jvm_threw(env) ? NULL : (*env)->NewIntArray(env, (jsize)count);
    if (array) {
        (*env)->SetIntArrayRegion(env, array, 0, (jsize)count, values);
    }
    return array;
}

jlongArray jvm_longs(JNIEnv *env, const jlong *values, size_t count)
{
    jlongArray array = jvm_threw(env) ? NULL : (*env)->NewLongArray(env, (jsize)count);
    if (array) {
        (*env)->SetLongArrayRegion(env, array, 0, (jsize)count, values);
    }
    return array;
}

void jvm_store_times(const struct bc2cl_times *times, jlong *numbers)
{
    numbers[TIME_QUEUED] = (jlong)times->queued;
    numbers[TIME_SUBMITTED] = (jlong)times->submitted;
    numbers[TIME_STARTED] = (jlong)times->started;
    numbers[TIME_ENDED] = (jlong)times->ended;
}

void *jvm_calloc(JNIEnv *env, size_t count, size_t size)
{
    void *memory = jvm_threw(env) ? NULL : calloc(count ? count : 1, size);
    if (!memory) {
        jvm_throw_out_of_memory(env);
    }
    return memory;
}

char *jvm_copy_name(JNIEnv *env, jstring string)
{
    if (!string || jvm_threw(env)) {
        return NULL;
    }
    char *name = jvm_calloc(env, (size_t)(*env)->GetStringUTFLength(env, string) + 1, 1);
    if (name) {
        (*env)->GetStringUTFRegion(env, string, 0, (*env)->GetStringLength(env, string), name);
    }
    return name;
}

void *jvm_copy_bytes(JNIEnv *env, jbyteArray array)
{
    if (!array || jvm_threw(env)) {
        return NULL;
    }
    jsize count = (*env)->GetArrayLength(env, array);
    jbyte *bytes = jvm_calloc(env, (size_t)count, 1);
    if (bytes) {
        (*env)->GetByteArrayRegion(env, array, 0, count, bytes);
    }
    return bytes;
}

/* ---- Throwing ---- */

void jvm_throw(JNIEnv *env, const char *class_name, const char *message)
{
    jclass type = jvm_threw(env) ? NULL : (*env)->FindClass(env, class_name);
    if (type) {
        (*env)->ThrowNew(env, type, message);
    }
}

void jvm_throw_out_of_memory(JNIEnv *env)
{
    jvm_throw(env, "java/lang/OutOfMemoryError", "native memory is exhausted");
}

void jvm_throw_error(JNIEnv *env, struct bc2cl_error *error)
{
    jvm_throw_failure(env, error, false);
}

void jvm_throw_failure(JNIEnv *env, struct bc2cl_error *error, bool data_changed)
{
    if (!error) {
        return;
    }
    bool device_failed = error->code == BC2CL_ERROR_BUILD || error->code == BC2CL_ERROR_DRIVER;
    jthrowable failure = jvm_call_object(env, NULL, CALLBACK_FAILURE, device_failed,
                                         jvm_text(env, error->message), data_changed);
    if (failure) {
        (*env)->Throw(env, failure);
    }
    bc2cl_error_destroy(error);
}
