/* Defining library_bytes() here keeps the linker from taking the embedded copy. */
#include "jni/device_library.h"

#include "codegen/classes/library.h"

/* Never freed, as the library stays mapped. A later class loader finds them here. */
static const uint8_t *bytes;

const uint8_t *library_bytes(void)
{
    return bytes;
}

bool device_library_load(JNIEnv *env)
{
    if (!bytes) {
        jint count = (jint)library_byte_count;
        bytes = jvm_copy_bytes(env, jvm_call_object(env, NULL, CALLBACK_DEVICE_LIBRARY, count));
    }
    return bytes != NULL;
}
