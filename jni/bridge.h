/* What the files of the JNI library share. The library only converts values: the Java package
 * bc2cl.internal.bridge has the logic, and its class Native documents each entry point.
 *
 * Every helper here does nothing, and gives 0 or NULL, while an exception is pending. A native may
 * therefore make several calls and check once. */
#ifndef JNI_BRIDGE_H
#define JNI_BRIDGE_H

#include <jni.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "bc2cl/error.h"
#include "codegen/translator.h"

/* For descriptors. */
#define BRIDGE_PACKAGE "bc2cl/internal/bridge/"
#define J_BRIDGE(name) "L" BRIDGE_PACKAGE name ";"
#define J_CLASS "Ljava/lang/Class;"
#define J_FIELD "Ljava/lang/reflect/Field;"
#define J_LIST "Ljava/util/List;"
#define J_OBJECT "Ljava/lang/Object;"
#define J_STRING "Ljava/lang/String;"

/* The Java methods that the library calls: identifier, class, name, descriptor, whether static. */
#define CALLBACKS(X)                                                                          \
    X(TEXT, "Native", "text", "([B)" J_STRING, true)                                          \
    X(FAILURE, "Native", "failure", "(Z" J_STRING "Z)" J_BRIDGE("BridgeException"), true)     \
    X(ADD_DEVICE, "Platform", "addDevice",                                                    \
      "(" J_LIST "J" J_STRING J_STRING J_STRING J_STRING "[J)V", true)                        \
    X(SET_CONSTANTS, "Outline", "setConstants", "([B)V", false)                               \
    X(ADD_FIELD, "Outline", "addField", "(I" J_STRING J_STRING ")V", false)                   \
    X(ADD_METHOD, "Outline", "addMethod", "(I" J_STRING J_STRING "I[B[I)V", false)            \
    X(RESOLVE, "ClassTable", "resolve", "(I" J_STRING ")I", false)                            \
    X(NAME, "ClassTable", "name", "(I)" J_STRING, false)                                      \
    X(READ, "ClassTable", "read", "(I)[B", false)                                             \
    X(OUTLINE, "ClassTable", "outline", "(I)[B", false)                                       \
    X(IS_PENDING, "ClassTable", "isPending", "(I)I", false)                                   \
    X(ORIGIN, "ClassTable", "origin", "()" J_STRING, false)                                   \
    X(FIELD, "Translator", "field", "(I" J_STRING J_STRING "Z)" J_BRIDGE("HostField"), false) \
    X(FOLLOW, "Translator", "follow", "(" J_BRIDGE("HostField") ")V", false)                  \
    X(INITIALISE, "Translator", "initialise", "([I)V", false)                                 \
    X(FIT, "Translator", "fit", "(I)V", false)                                                \
    X(ADD_PARAMETER, "Translator", "addParameter",                                            \
      "(I" J_STRING "CI" J_BRIDGE("HostField") "ZZII)V", false)                               \
    X(ADD_MADE, "Translator", "addMade", "(II[I)V", false)                                    \
    X(ACCEPT, "Translator", "accept", "(IZ)V", false)                                         \
    X(REFUSE, "Translator", "refuse", "(" J_STRING ")V", false)                               \
    X(BUILT, "Launch", "built", "(JJ)V", false)                                               \
    X(EXPLAINED, "Launch", "explained", "(" J_STRING ")V", false)                             \
    X(OBSERVED, "Journal", "observed", "(II[J)V", false)                                      \
    X(FAILED, "Launch", "failed", "(Z" J_STRING "Z)V", false)                                 \
    X(FAULTED_AT, "Launch", "faultedAt", "(" J_STRING J_STRING J_STRING "I)V", false)         \
    X(FAULTED, "Launch", "faulted", "(I" J_STRING J_STRING "[II)V", false)

#define AS_CALLBACK(id, ...) CALLBACK_##id,
enum callback { CALLBACKS(AS_CALLBACK) CALLBACK_COUNT };

/* The receiver of a static method is NULL. */
void bridge_call(JNIEnv *env, jobject receiver, enum callback callback, ...);
jint bridge_call_int(JNIEnv *env, jobject receiver, enum callback callback, ...);
jobject bridge_call_object(JNIEnv *env, jobject receiver, enum callback callback, ...);

/* A name is in modified UTF-8. Text is in UTF-8, and need not be valid. NULL gives null. */
jstring bridge_name(JNIEnv *env, const char *name);
jstring bridge_text(JNIEnv *env, const char *text);
jbyteArray bridge_bytes(JNIEnv *env, const void *bytes, size_t count);
jintArray bridge_ints(JNIEnv *env, const jint *values, size_t count);
jlongArray bridge_longs(JNIEnv *env, const jlong *values, size_t count);

/* Copies that the caller frees: of a string as a name, and of a byte array. Null gives NULL. */
char *bridge_copy_name(JNIEnv *env, jstring string);
void *bridge_copy_bytes(JNIEnv *env, jbyteArray array);

/* Zeroed memory that the caller frees. Throws if there is none. */
void *bridge_allocate(JNIEnv *env, size_t count, size_t size);

/* Opens a scope for one step of a loop; if this succeeds, PopLocalFrame closes it. */
bool bridge_push_frame(JNIEnv *env);

void bridge_throw(JNIEnv *env, const char *class_name, const char *message);
void bridge_throw_out_of_memory(JNIEnv *env);
/* Destroys the error, which may be NULL, after throwing it as a BridgeException. */
void bridge_throw_error(JNIEnv *env, struct bc2cl_error *error);
/* Likewise, for a call that may have changed Java arrays before it failed. */
void bridge_throw_failure(JNIEnv *env, struct bc2cl_error *error, bool host_changed);

static inline bool bridge_failed(JNIEnv *env)
{
    return (*env)->ExceptionCheck(env);
}

static inline jlong bridge_handle(const void *pointer)
{
    return (jlong)(intptr_t)pointer;
}

static inline void *bridge_pointer(jlong handle)
{
    return (void *)(intptr_t)handle;
}

/* The translation behind a translator's handle, once it has finished. */
const struct translation *bridge_translation(jlong translator);

/* Called once, before any native. */
void loaded_classes_load(JNIEnv *env);

/* Each file's natives, up to an entry with no name. */
extern const JNINativeMethod devices_natives[], fields_natives[], loaded_classes_natives[],
    translator_natives[], launcher_natives[], program_natives[];

#endif
