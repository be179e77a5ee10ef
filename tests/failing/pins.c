/* Makes the JVM answer a pin of a long array with a copy, as OpenJ9 may. Only for arrays of int. */
#include <jvmti.h>
#include <stdlib.h>

#include "tests/failing/layer.h"

static struct JNINativeInterface_ original;
static jsize shortest_copied;

static void *JNICALL pin(JNIEnv *env, jarray array, jboolean *is_copy)
{
    jsize length = (*env)->GetArrayLength(env, array);
    if (length < shortest_copied) {
        return original.GetPrimitiveArrayCritical(env, array, is_copy);
    }
    return (*env)->GetIntArrayElements(env, array, is_copy);
}

static void JNICALL unpin(JNIEnv *env, jarray array, void *elements, jint mode)
{
    if ((*env)->GetArrayLength(env, array) < shortest_copied) {
        original.ReleasePrimitiveArrayCritical(env, array, elements, mode);
    } else {
        (*env)->ReleaseIntArrayElements(env, array, elements, mode);
    }
}

NATIVE(void, copyPins, (JNIEnv * env, jclass layer, jint shortest))
{
    JavaVM *vm = NULL;
    jvmtiEnv *tools = NULL;
    original = **env;
    shortest_copied = shortest;
    struct JNINativeInterface_ *changed = NULL;
    if ((*env)->GetJavaVM(env, &vm) != JNI_OK ||
        (*vm)->GetEnv(vm, (void **)&tools, JVMTI_VERSION_1_2) != JNI_OK ||
        (*tools)->GetJNIFunctionTable(tools, &changed) != JVMTI_ERROR_NONE) {
        abort();
    }
    changed->GetPrimitiveArrayCritical = pin;
    changed->ReleasePrimitiveArrayCritical = unpin;
    (*tools)->SetJNIFunctionTable(tools, changed);
    (*tools)->Deallocate(tools, (unsigned char *)changed);
}
