/* Helpers for calling the JVM, which all files of the JNI library use. The library only converts
 * values: the Java package bc2cl.internal.jni documents each entry point, in Native, and each
 * callback, in Callbacks.
 *
 * Every helper here does nothing, and gives 0 or NULL, while an exception is pending. A native may
 * therefore make several calls and check once. */
#ifndef JNI_JVM_H
#define JNI_JVM_H

#include <jni.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "bc2cl/error.h"
#include "bc2cl/queue.h"
#include "codegen/translator.h"

/* Parts of JNI descriptors. */
#define J_PACKAGE "bc2cl/internal/jni/"
#define J_OURS(name) "L" J_PACKAGE name ";"
#define J_CALLBACKS(name) J_OURS("Callbacks$" name)
#define J_CLASS "Ljava/lang/Class;"
#define J_FIELD "Ljava/lang/reflect/Field;"
#define J_OBJECT "Ljava/lang/Object;"
#define J_STRING "Ljava/lang/String;"

/* The Java methods that the library calls: identifier, class, name, descriptor, whether static. */
#define CALLBACKS(X)                                                                               \
    X(TEXT, "Native", "text", "([B)" J_STRING, true)                                               \
    X(DEVICE_LIBRARY, "Native", "deviceLibrary", "(I)[B", true)                                    \
    X(FAILURE, "DeviceException", "ofLibrary", "(Z" J_STRING "Z)" J_OURS("DeviceException"), true) \
    X(ADD_DEVICE, "Callbacks$Devices", "addDevice",                                                \
      "(J" J_STRING J_STRING J_STRING J_STRING "[J)V", false)                                      \
    X(SET_CONSTANTS, "Callbacks$ClassParts", "setConstants", "([B)V", false)                       \
    X(ADD_FIELD, "Callbacks$ClassParts", "addField", "(I" J_STRING J_STRING ")V", false)           \
    X(ADD_METHOD, "Callbacks$ClassParts", "addMethod", "(I" J_STRING J_STRING "I[B[I)V", false)    \
    X(RESOLVE, "Callbacks$ClassSource", "resolve", "(I" J_STRING ")I", false)                      \
    X(NAME, "Callbacks$ClassSource", "name", "(I)" J_STRING, false)                                \
    X(READ, "Callbacks$ClassSource", "read", "(I)[B", false)                                       \
    X(OUTLINE, "Callbacks$ClassSource", "outline", "(I)[B", false)                                 \
    X(IS_PENDING, "Callbacks$ClassSource", "isPending", "(I)I", false)                             \
    X(CONSTANT, "Callbacks$ClassSource", "constant", "(I" J_STRING J_STRING ")[J", false)          \
    X(ORIGIN, "Callbacks$ClassSource", "origin", "()" J_STRING, false)                             \
    X(FIELD, "Callbacks$TranslatorResults", "field", "(I" J_STRING J_STRING "Z)" J_OBJECT, false)  \
    X(FOLLOW, "Callbacks$TranslatorResults", "follow", "(" J_OBJECT ")V", false)                   \
    X(INITIALISE, "Callbacks$TranslatorResults", "initialise", "([I)V", false)                     \
    X(SCRATCH_RANGES, "Callbacks$TranslatorResults", "scratchRanges", "(I" J_STRING ")I", false)   \
    X(FIT, "Callbacks$TranslatorResults", "fit", "(I)V", false)                                    \
    X(ADD_PARAMETER, "Callbacks$TranslatorResults", "addParameter",                                \
      "(I" J_STRING "CI" J_OBJECT "ZZII)V", false)                                                 \
    X(STOP_FOLLOWING, "Callbacks$TranslatorResults", "stopFollowing", "()V", false)                \
    X(IGNORE_IDENTITY, "Callbacks$TranslatorResults", "ignoreIdentity", "()V", false)              \
    X(ADD_MADE, "Callbacks$TranslatorResults", "addMade", "(II[I)V", false)                        \
    X(ADD_RACE, "Callbacks$TranslatorResults", "addRace", "(" J_STRING "II[I)V", false)            \
    X(ADD_EXIT, "Callbacks$TranslatorResults", "addExit", "(I" J_STRING ")V", false)               \
    X(ACCEPT, "Callbacks$TranslatorResults", "accept", "(IZZZZZ)V", false)                         \
    X(REFUSE, "Callbacks$TranslatorResults", "refuse", "(" J_STRING ")V", false)                   \
    X(BUILT, "Callbacks$LaunchResults", "built", "(JJ)V", false)                                   \
    X(EXPLAINED, "Callbacks$LaunchResults", "explained", "(" J_STRING ")V", false)                 \
    X(OBSERVED, "Callbacks$Commands", "observed", "(II[J)V", false)                                \
    X(DEFERRED, "Callbacks$LaunchResults", "deferred", "()V", false)                               \
    X(FAILED, "Callbacks$LaunchResults", "failed", "(Z" J_STRING "Z)V", false)                     \
    X(EXITED, "Callbacks$LaunchResults", "exited", "(IZ[I[I)V", false)                             \
    X(FAULTED_AT, "Callbacks$LaunchResults", "faultedAt", "(" J_STRING J_STRING J_STRING "I)V",    \
      false)                                                                                       \
    X(FAULTED, "Callbacks$LaunchResults", "faulted", "(I" J_STRING J_STRING "[II)V", false)

#define AS_CALLBACK(id, ...) CALLBACK_##id,
enum callback { CALLBACKS(AS_CALLBACK) CALLBACK_COUNT };

/* The receiver of a static method is NULL. */
void jvm_call(JNIEnv *env, jobject receiver, enum callback callback, ...);
jint jvm_call_int(JNIEnv *env, jobject receiver, enum callback callback, ...);
jobject jvm_call_object(JNIEnv *env, jobject receiver, enum callback callback, ...);

/* A name is in modified UTF-8. Text is in UTF-8, and need not be valid. NULL gives null. */
jstring jvm_name(JNIEnv *env, const char *name);
jstring jvm_text(JNIEnv *env, const char *text);
jbyteArray jvm_bytes(JNIEnv *env, const void *bytes, size_t count);
jintArray jvm_ints(JNIEnv *env, const jint *values, size_t count);
jlongArray jvm_longs(JNIEnv *env, const jlong *values, size_t count);
/* Fills in TIME_COUNT numbers. */
void jvm_store_times(const struct bc2cl_times *times, jlong *numbers);

/* Copies that the caller frees: of a string as a name, and of a byte array. Null gives NULL. */
char *jvm_copy_name(JNIEnv *env, jstring string);
void *jvm_copy_bytes(JNIEnv *env, jbyteArray array);

/* Zeroed memory that the caller frees. Throws if there is none. */
void *jvm_calloc(JNIEnv *env, size_t count, size_t size);

/* Opens a frame for the local references of one step of a loop. PopLocalFrame closes it. */
bool jvm_push_frame(JNIEnv *env);

void jvm_throw(JNIEnv *env, const char *class_name, const char *message);
void jvm_throw_out_of_memory(JNIEnv *env);
/* Destroys the error, which may be NULL, after throwing it as a DeviceException. */
void jvm_throw_error(JNIEnv *env, struct bc2cl_error *error);
/* The same as jvm_throw_error, for a call that may have changed Java arrays before it failed. */
void jvm_throw_failure(JNIEnv *env, struct bc2cl_error *error, bool data_changed);

static inline bool jvm_threw(JNIEnv *env)
{
    return (*env)->ExceptionCheck(env);
}

static inline jlong jvm_handle(const void *pointer)
{
    return (jlong)(intptr_t)pointer;
}

static inline void *jvm_pointer(jlong handle)
{
    return (void *)(intptr_t)handle;
}

/* The translation behind a translator's handle, once it has finished. */
const struct translation *translation_of(jlong translator);

/* Called once, before any native. */
void loaded_classes_load(JNIEnv *env);

/* Each file's natives, up to an entry with no name. */
extern const JNINativeMethod child_trial_natives[], devices_natives[], fields_natives[],
    loaded_classes_natives[], translator_natives[], launcher_natives[], program_natives[];

#endif
