/* What JNI may do to objects and reflection may not: reach into closed modules, and make an
 * exception without running its own constructor. */
#include <stdlib.h>

#include "jni/jvm.h"

/* Descriptor letter, JNI's name for the type, the jvalue member that holds it, and the member that
 * gives its bits. */
#define PRIMITIVES(X)     \
    X('Z', Boolean, z, z) \
    X('B', Byte, b, b)    \
    X('C', Char, c, c)    \
    X('S', Short, s, s)   \
    X('I', Int, i, i)     \
    X('J', Long, j, j)    \
    X('F', Float, f, i)   \
    X('D', Double, d, j)

#define AS_GET_CASE(letter, type, member, as_bits)                      \
    case letter:                                                        \
        value.member = (*env)->GetStatic##type##Field(env, holder, id); \
        return value.as_bits;

static jobject find_field(JNIEnv *env, jclass native, jclass owner, jstring java_name,
                          jstring java_descriptor, jboolean is_static)
{
    char *name = jvm_copy_name(env, java_name);
    char *descriptor = jvm_copy_name(env, java_descriptor);
    jfieldID id = NULL;
    if (descriptor) {
        id = is_static ? (*env)->GetStaticFieldID(env, owner, name, descriptor)
                       : (*env)->GetFieldID(env, owner, name, descriptor);
    }
    free(name);
    free(descriptor);
    return id ? (*env)->ToReflectedField(env, owner, id, is_static) : NULL;
}

static jlong get_static_bits(JNIEnv *env, jclass native, jobject field, jclass holder, jchar type)
{
    jfieldID id = (*env)->FromReflectedField(env, field);
    jvalue value;
    switch (id ? type : 0) {
        PRIMITIVES(AS_GET_CASE)
    default: return 0;
    }
}

static jobject get_reference(JNIEnv *env, jclass native, jobject field, jobject holder,
                             jboolean is_static)
{
    jfieldID id = (*env)->FromReflectedField(env, field);
    if (!id) {
        return NULL;
    }
    return is_static ? (*env)->GetStaticObjectField(env, holder, id)
                     : (*env)->GetObjectField(env, holder, id);
}

static jobject call_getter(JNIEnv *env, jclass native, jobject method, jobject target)
{
    jmethodID id = (*env)->FromReflectedMethod(env, method);
    jobject result = id ? (*env)->CallObjectMethod(env, target, id) : NULL;
    return jvm_threw(env) ? NULL : result;
}

static void call_void(JNIEnv *env, jclass native, jobject method, jobject target, jobject argument)
{
    jmethodID id = (*env)->FromReflectedMethod(env, method);
    if (id) {
        (*env)->CallVoidMethodA(env, target, id, &(jvalue){.l = argument});
        (void)jvm_threw(env); /* the JNI checker of JDK 8 wants to see this after every call */
    }
}

static jlong buffer_address(JNIEnv *env, jclass native, jobject buffer)
{
    return jvm_handle((*env)->GetDirectBufferAddress(env, buffer));
}

static jthrowable allocate_throwable(JNIEnv *env, jclass native, jclass type, jstring message)
{
    jclass base = (*env)->FindClass(env, "java/lang/Throwable");
    jmethodID constructor =
        base ? (*env)->GetMethodID(env, base, "<init>", "(" J_STRING ")V") : NULL;
    jthrowable thrown = constructor ? (*env)->AllocObject(env, type) : NULL;
    if (thrown) {
        (*env)->CallNonvirtualVoidMethod(env, thrown, base, constructor, message);
    }
    return jvm_threw(env) ? NULL : thrown;
}

const JNINativeMethod fields_natives[] = {
    {"findField", "(" J_CLASS J_STRING J_STRING "Z)" J_FIELD, find_field},
    {"getStaticBits", "(" J_FIELD J_CLASS "C)J", get_static_bits},
    {"getReference", "(" J_FIELD J_OBJECT "Z)" J_OBJECT, get_reference},
    {"callGetter", "(Ljava/lang/reflect/Method;" J_OBJECT ")" J_OBJECT, call_getter},
    {"callVoid", "(Ljava/lang/reflect/Method;" J_OBJECT J_OBJECT ")V", call_void},
    {"bufferAddress", "(Ljava/nio/Buffer;)J", buffer_address},
    {"allocateThrowable", "(" J_CLASS J_STRING ")Ljava/lang/Throwable;", allocate_throwable},
    {0},
};
