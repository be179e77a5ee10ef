/* Asks the JVM's tool interface what a loaded class is. No file can say, since an agent may have
 * changed the class as it was loaded, and the file may have been replaced since.
 *
 * The interface is opened at first need, since that alone slows the virtual threads of some JDKs.
 */
#include <jvmti.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "classfile/classfile.h"
#include "jni/jvm.h"
#include "support/os/thread.h"

/* Throws unless the call succeeded. */
static bool succeeded(JNIEnv *env, jvmtiError error)
{
    if (error != JVMTI_ERROR_NONE) {
        char message[64];
        snprintf(message, sizeof message, "the JVM does not reveal its code (JVMTI error %d)",
                 (int)error);
        jvm_throw(env, "java/io/IOException", message);
    }
    return !jvm_threw(env);
}

/* A new environment, or NULL after throwing. */
static jvmtiEnv *open_tools(JNIEnv *env, const jvmtiCapabilities *capabilities)
{
    JavaVM *vm;
    jvmtiEnv *tools;
    if ((*env)->GetJavaVM(env, &vm) != JNI_OK ||
        (*vm)->GetEnv(vm, (void **)&tools, JVMTI_VERSION_1_2) != JNI_OK) {
        succeeded(env, JVMTI_ERROR_NOT_AVAILABLE);
        return NULL;
    }
    if (!succeeded(env, (*tools)->AddCapabilities(tools, capabilities))) {
        (*tools)->DisposeEnvironment(tools);
        return NULL;
    }
    return tools;
}

/* The shared environment for calls that only read, or NULL after throwing. */
static jvmtiEnv *reading_tools(JNIEnv *env)
{
    static const jvmtiCapabilities capabilities = {
        .can_get_bytecodes = 1, .can_get_constant_pool = 1, .can_get_line_numbers = 1};
    static struct mutex lock = MUTEX_INITIALIZER;
    static _Atomic(jvmtiEnv *) shared;
    if (!shared) {
        mutex_lock(&lock);
        shared = shared ? shared : open_tools(env, &capabilities);
        mutex_unlock(&lock);
    }
    return shared;
}

static void release(jvmtiEnv *tools, void *memory)
{
    (*tools)->Deallocate(tools, memory);
}

/* ---- The class file ----
 *
 * Only a retransformation makes the JVM write a whole class file. One that succeeded would clear
 * the class's breakpoints and throw compiled code away, so the hook takes the file and answers with
 * bytes that are no class. The JVM then gives up before it has changed anything. */

struct capture {
    jvmtiEnv *tools;
    jclass type;
    char *signature;
    void *bytes;
    size_t size;
};

/* The hook runs on the thread that asked for the retransformation. */
static _Thread_local struct capture *current_capture;

/* The first retransformation in a named module makes the JVM load classes of its own, and it
 * reports those as the one being redefined too. A signature is the name between L and a semicolon.
 */
static bool is_wanted(JNIEnv *env, const struct capture *capture, jclass redefined,
                      const char *name)
{
    size_t length = strlen(capture->signature) - 2;
    return (*env)->IsSameObject(env, redefined, capture->type) && name && strlen(name) == length &&
           memcmp(name, capture->signature + 1, length) == 0;
}

static void JNICALL on_class_file(jvmtiEnv *tools, JNIEnv *env, jclass redefined, jobject loader,
                                  const char *name, jobject domain, jint size,
                                  const unsigned char *bytes, jint *new_size,
                                  unsigned char **new_bytes)
{
    enum { NO_CLASS_SIZE = 8 };
    struct capture *capture = current_capture;
    if (!capture || capture->tools != tools || capture->bytes ||
        !is_wanted(env, capture, redefined, name)) {
        return;
    }
    capture->size = (size_t)size;
    capture->bytes = malloc(capture->size);
    if (capture->bytes) {
        memcpy(capture->bytes, bytes, capture->size);
    }
    if ((*tools)->Allocate(tools, NO_CLASS_SIZE, new_bytes) == JVMTI_ERROR_NONE) {
        memset(*new_bytes, 0, NO_CLASS_SIZE);
        *new_size = NO_CLASS_SIZE;
    }
}

static jvmtiError capture_class_file(struct capture *capture)
{
    const jvmtiEventCallbacks callbacks = {.ClassFileLoadHook = on_class_file};
    jvmtiEnv *tools = capture->tools;
    jvmtiError error = (*tools)->GetClassSignature(tools, capture->type, &capture->signature, NULL);
    if (error == JVMTI_ERROR_NONE) {
        error = (*tools)->SetEventCallbacks(tools, &callbacks, sizeof callbacks);
    }
    if (error == JVMTI_ERROR_NONE) {
        error = (*tools)->SetEventNotificationMode(tools, JVMTI_ENABLE,
                                                   JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL);
    }
    if (error == JVMTI_ERROR_NONE) {
        struct capture *outer = current_capture;
        current_capture = capture;
        error = (*tools)->RetransformClasses(tools, 1, &capture->type);
        current_capture = outer;
    }
    release(tools, capture->signature);
    return capture->bytes ? JVMTI_ERROR_NONE : error;
}

/* Hooks run in the order in which their environments were made. A new one therefore sees the work
 * of every agent, even one that was attached a moment ago. */
static jbyteArray loaded_class_file(JNIEnv *env, jclass native, jclass type)
{
    struct capture capture = {open_tools(env, &(jvmtiCapabilities){.can_retransform_classes = 1}),
                              .type = type};
    if (!capture.tools) {
        return NULL;
    }
    jvmtiError error = capture_class_file(&capture);
    (*capture.tools)->DisposeEnvironment(capture.tools);
    if (!capture.bytes && (capture.size > 0 || succeeded(env, error))) {
        jvm_throw_out_of_memory(env);
    }
    jbyteArray bytes = jvm_bytes(env, capture.bytes, capture.size);
    free(capture.bytes);
    return bytes;
}

/* ---- The outline ---- */

static void describe_field(JNIEnv *env, jvmtiEnv *tools, jclass type, jfieldID field, jobject file)
{
    jint access = 0;
    char *name = NULL;
    char *descriptor = NULL;
    if (succeeded(env, (*tools)->GetFieldModifiers(tools, type, field, &access)) &&
        succeeded(env, (*tools)->GetFieldName(tools, type, field, &name, &descriptor, NULL))) {
        access &= ~ACC_SYNCHRONIZED; /* HotSpot's own mark on the JDK's @Stable fields */
        jvm_call(env, file, CALLBACK_ADD_FIELD, access, jvm_name(env, name),
                 jvm_name(env, descriptor));
    }
    release(tools, name);
    release(tools, descriptor);
}

/* Each entry of the table as one int, the way that a class file has it. */
static jintArray line_numbers(JNIEnv *env, jvmtiEnv *tools, jmethodID method)
{
    jint count = 0;
    jvmtiLineNumberEntry *table = NULL;
    if ((*tools)->GetLineNumberTable(tools, method, &count, &table) != JVMTI_ERROR_NONE) {
        count = 0; /* it was compiled without them */
    }
    jint *entries = jvm_calloc(env, (size_t)count, sizeof *entries);
    for (jint i = 0; entries && i < count; i++) {
        entries[i] =
            (jint)((uint32_t)table[i].start_location << 16 | (uint16_t)table[i].line_number);
    }
    jintArray lines = jvm_ints(env, entries, (size_t)count);
    free(entries);
    release(tools, table);
    return lines;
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
        (access & (ACC_ABSTRACT | ACC_NATIVE) ||
         (succeeded(env, (*tools)->GetMaxLocals(tools, method, &max_locals)) &&
          succeeded(env, (*tools)->GetBytecodes(tools, method, &length, &code))))) {
        jvm_call(env, file, CALLBACK_ADD_METHOD, access, jvm_name(env, name),
                 jvm_name(env, descriptor), max_locals,
                 code ? jvm_bytes(env, code, (size_t)length) : NULL,
                 line_numbers(env, tools, method));
    }
    release(tools, name);
    release(tools, descriptor);
    release(tools, code);
}

static void describe_loaded_class(JNIEnv *env, jclass native, jclass type, jobject file)
{
    jvmtiEnv *tools = reading_tools(env);
    jint count = 0;
    jint size = 0;
    unsigned char *constants = NULL;
    if (!tools ||
        !succeeded(env, (*tools)->GetConstantPool(tools, type, &count, &size, &constants))) {
        return;
    }
    jvm_call(env, file, CALLBACK_SET_CONSTANTS, jvm_bytes(env, constants, (size_t)size));
    release(tools, constants);

    jfieldID *fields = NULL;
    succeeded(env, (*tools)->GetClassFields(tools, type, &count, &fields));
    for (jint i = 0; i < count && jvm_push_frame(env); i++) {
        describe_field(env, tools, type, fields[i], file);
        (*env)->PopLocalFrame(env, NULL);
    }
    release(tools, fields);

    jmethodID *methods = NULL;
    succeeded(env, (*tools)->GetClassMethods(tools, type, &count, &methods));
    for (jint i = 0; i < count && jvm_push_frame(env); i++) {
        describe_method(env, tools, methods[i], file);
        (*env)->PopLocalFrame(env, NULL);
    }
    release(tools, methods);
}

/* ---- What has happened to a class ---- */

static jint class_status(JNIEnv *env, jclass native, jclass type)
{
    jvmtiEnv *tools = reading_tools(env);
    jint status = 0;
    if (tools) {
        succeeded(env, (*tools)->GetClassStatus(tools, type, &status));
    }
    return status;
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

const JNINativeMethod loaded_classes_natives[] = {
    {"loadedClassFile", "(" J_CLASS ")[B", loaded_class_file},
    {"describeLoadedClass", "(" J_CLASS J_CALLBACKS("ClassParts") ")V", describe_loaded_class},
    {"classStatus", "(" J_CLASS ")I", class_status},
    {"countRedefinitions", "([" J_CLASS ")I", count_redefinitions},
    {0},
};
