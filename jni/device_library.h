/* The bytes of the device library, for codegen/classes/library.h. */
#ifndef JNI_DEVICE_LIBRARY_H
#define JNI_DEVICE_LIBRARY_H

#include "jni/jvm.h"

/* Copies them from the jar, as the library is loaded. Returns false after throwing. */
bool device_library_load(JNIEnv *env);

#endif
