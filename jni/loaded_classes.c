/* Asks the JVM's tool interface about classes that have no class file, or no longer match it.
 *
 * The interface is opened at first need, since that alone slows the virtual threads of some JDKs,
 * and each capability is only taken by the path that uses it. */
#include <jvmti.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "jni/bridge.h"
#include "support/os/thread.h"

struct capture {
    jclass type;
    void *bytes;
    size_t size;
};

static struct mutex tools_lock = MUTEX_INITIALIZER;
static jvmtiEnv *shared_tools;

/* The hook runs on the thread that asked for a retransformation. */
static _Thread_local struct capture *current_capture;

static void JNICALL on_class_file(jvmtiEnv *tools, JNIEnv *env, jclass redefined, jobject loader,
                                  const char *name, jobject domain, jint size,
                                  const unsigned char *bytes, jint *new_size,
                                  unsigned char **new_bytes)
{
    struct capture *capture = current_capture;
    if (capture && !capture->bytes && (*env)->IsSameObject(env, redefined, capture->type)) {
        capture->size = (size_t)size;
        capture->bytes = malloc(capture->size);
        if (capture->bytes) {
            memcpy(capture->bytes, bytes, capture->size);
        }
    }
}

/* Throws unless the call succeeded. */
static bool succeeded(JNIEnv *env, jvmtiError error)
{
    if (error != JVMTI_ERROR_NONE) {
        char message[128];
        snprintf(message, sizeof message,
                 "it has no class file, and the JVM does not reveal its code (JVMTI error %d)",
                 (int)error);
        bridge_throw(env, "java/io/IOException", message);
    }
    return error == JVMTI_ERROR_NONE;
}

/* Call with the lock held. */
static jvmtiError open_tools(JNIEnv *env, const jvmtiCapabilities *capabilities)
{
    JavaVM *vm;
    if (!shared_tools && ((*env)->GetJavaVM(env, &vm) != JNI_OK ||
                          (*vm)->GetEnv(vm, (void **)&shared_tools, JVMTI_VERSION_1_2) != JNI_OK)) {
        return JVMTI_ERROR_NOT_AVAILABLE;
    }
    return (*shared_tools)->AddCapabilities(shared_tools, capabilities);
}

/* The hook slows all class loading, so it is only on while some thread is capturing. */
static jvmtiError count_capturers(JNIEnv *env, int change)
{
    static int capturers;
    const jvmtiEventCallbacks callbacks = {.ClassFileLoadHook = on_class_file};
    mutex_lock(&tools_lock);
    capturers += change;
    jvmtiError error = open_tools(env, &(jvmtiCapabilities){.can_retransform_classes = 1});
    if (error == JVMTI_ERROR_NONE) {
        error = (*shared_tools)->SetEventCallbacks(shared_tools, &callbacks, sizeof callbacks);
    }
    if (error == JVMTI_ERROR_NONE) {
        error = (*shared_tools)
                    ->SetEventNotificationMode(shared_tools,
                                               capturers > 0 ? JVMTI_ENABLE : JVMTI_DISABLE,
                                               JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL);
    }
    mutex_unlock(&tools_lock);
    return error;
}

static jbyteArray loaded_class_file(JNIEnv *env, jclass native, jclass type)
{
    struct capture capture = {.type = type};
    jvmtiError error = count_capturers(env, 1);
    if (error == JVMTI_ERROR_NONE) {
        struct capture *outer = current_capture;
        current_capture = &capture;
        error = (*shared_tools)->RetransformClasses(shared_tools, 1, &type);
        current_capture = outer;
    }
    count_capturers(env, -1);
    if (!capture.bytes) {
        succeeded(env, error != JVMTI_ERROR_NONE ? error : JVMTI_ERROR_OUT_OF_MEMORY);
        return NULL;
    }
    jbyteArray bytes = bridge_bytes(env, capture.bytes, capture.size);
    free(capture.bytes);
    return bytes;
}

/* No interface tells of a redefinition without being switched on for good, but the JVM counts them
 * in each class object, for the sake of reflection's caches. */
static jfieldID redefinition_counter;

void loaded_classes_load(JNIEnv *env)
{
    jclass type = (*env)->FindClass(env, "java/lang/Class");
    redefinition_counter = type ? (*env)->GetFieldID(env, type, "classRedefinedCount", "I") : NULL;
    (*env)->ExceptionClear(env);
}

static jint count_redefinitions(JNIEnv *env, jclass native, jobjectArray classes)
{
    jsize count = redefinition_counter ? (*env)->GetArrayLength(env, classes) : 0;
    jint total = 0;
    for (jsize i = 0; i < count; i++) {
        jobject type = (*env)->GetObjectArrayElement(env, classes, i);
        total += (*env)->GetIntField(env, type, redefinition_counter);
        (*env)->DeleteLocalRef(env, type);
    }
    return total;
}

static void release(jvmtiEnv *tools, void *memory)
{
    (*tools)->Deallocate(tools, memory);
}

static void describe_method(JNIEnv *env, jvmtiEnv *tools, jmethodID method, jobject file)
{
    jint access = 0;
    jint max_locals = 0;
    jint length = 0;
    char *name = NULL;
    char *descriptor = NULL;
    unsigned char *code = NULL;
    if (succeeded(env, (*tools)->GetMethodModifiers(tools, method, &access)) &&
        succeeded(env, (*tools)->GetMethodName(tools, method, &name, &descriptor, NULL)) &&
        succeeded(env, (*tools)->GetMaxLocals(tools, method, &max_locals)) &&
        succeeded(env, (*tools)->GetBytecodes(tools, method, &length, &code))) {
        bridge_call(env, file, CALLBACK_ADD_METHOD, access, bridge_name(env, name),
                    bridge_name(env, descriptor), max_locals,
                    bridge_bytes(env, code, (size_t)length));
    }
    release(tools, name);
    release(tools, descriptor);
    release(tools, code);
}

static void describe_loaded_class(JNIEnv *env, jclass native, jclass type, jobject file)
{
    mutex_lock(&tools_lock);
    jvmtiError error =
        open_tools(env, &(jvmtiCapabilities){.can_get_bytecodes = 1, .can_get_constant_pool = 1});
    jvmtiEnv *tools = shared_tools;
    mutex_unlock(&tools_lock);

    jint count = 0;
    jint size = 0;
    unsigned char *constants = NULL;
    if (!succeeded(env, error) ||
        !succeeded(env, (*tools)->GetConstantPool(tools, type, &count, &size, &constants))) {
        return;
    }
    bridge_call(env, file, CALLBACK_SET_CONSTANTS, count,
                bridge_bytes(env, constants, (size_t)size));
    release(tools, constants);

    jmethodID *methods = NULL;
    if (!succeeded(env, (*tools)->GetClassMethods(tools, type, &count, &methods))) {
        return;
    }
    for (jint i = 0; i < count && bridge_push_frame(env); i++) {
        describe_method(env, tools, methods[i], file);
        (*env)->PopLocalFrame(env, NULL);
    }
    release(tools, methods);
}

const JNINativeMethod loaded_classes_natives[] = {
    {"loadedClassFile", "(" J_CLASS ")[B", loaded_class_file},
    {"countRedefinitions", "([" J_CLASS ")I", count_redefinitions},
    {"describeLoadedClass", "(" J_CLASS J_BRIDGE("LambdaClassFile") ")V", describe_loaded_class},
    {0},
};
