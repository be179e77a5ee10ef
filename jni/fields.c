/* What JNI may do to objects and reflection may not: reach into closed modules, set the final
 * fields of records, and make an object without running its constructor. */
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

#define AS_GET_CASE(letter, type, member, as_bits)                                 \
    case letter:                                                                   \
        value.member = is_static ? (*env)->GetStatic##type##Field(env, holder, id) \
                                 : (*env)->Get##type##Field(env, holder, id);      \
        return value.as_bits;

#define AS_SET_CASE(letter, type, member, as_bits)                         \
    case letter:                                                           \
        value.as_bits = (__typeof__(value.as_bits))bits;                   \
        if (is_static) {                                                   \
            (*env)->SetStatic##type##Field(env, holder, id, value.member); \
        } else {                                                           \
            (*env)->Set##type##Field(env, holder, id, value.member);       \
        }                                                                  \
        break;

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

static jlong get_bits(JNIEnv *env, jclass native, jobject field, jobject holder, jboolean is_static,
                      jchar type)
{
    jfieldID id = (*env)->FromReflectedField(env, field);
    jvalue value;
    switch (id ? type : 0) {
        PRIMITIVES(AS_GET_CASE)
    default: return 0;
    }
}

static void set_bits(JNIEnv *env, jclass native, jobject field, jobject holder, jboolean is_static,
                     jchar type, jlong bits)
{
    jfieldID id = (*env)->FromReflectedField(env, field);
    jvalue value;
    switch (id ? type : 0) {
        PRIMITIVES(AS_SET_CASE)
    default: break;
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

static void set_reference(JNIEnv *env, jclass native, jobject field, jobject holder,
                          jboolean is_static, jobject value)
{
    jfieldID id = (*env)->FromReflectedField(env, field);
    if (id && is_static) {
        (*env)->SetStaticObjectField(env, holder, id, value);
    } else if (id) {
        (*env)->SetObjectField(env, holder, id, value);
    }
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

static jobject allocate(JNIEnv *env, jclass native, jclass type)
{
    return (*env)->AllocObject(env, type);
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
    {"getBits", "(" J_FIELD J_OBJECT "ZC)J", get_bits},
    {"setBits", "(" J_FIELD J_OBJECT "ZCJ)V", set_bits},
    {"getReference", "(" J_FIELD J_OBJECT "Z)" J_OBJECT, get_reference},
    {"setReference", "(" J_FIELD J_OBJECT "Z" J_OBJECT ")V", set_reference},
    {"callGetter", "(Ljava/lang/reflect/Method;" J_OBJECT ")" J_OBJECT, call_getter},
    {"callVoid", "(Ljava/lang/reflect/Method;" J_OBJECT J_OBJECT ")V", call_void},
    {"bufferAddress", "(Ljava/nio/Buffer;)J", buffer_address},
    {"allocate", "(" J_CLASS ")" J_OBJECT, allocate},
    {"allocateThrowable", "(" J_CLASS J_STRING ")Ljava/lang/Throwable;", allocate_throwable},
    {0},
};
