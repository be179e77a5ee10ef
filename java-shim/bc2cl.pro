# Keep rules for ProGuard and R8.

# The native library and the translator know bc2cl's classes and their members by name.
-keep class bc2cl.** { *; }
-keep class com.aparapi.** { *; }
-dontwarn bc2cl.**
-dontwarn com.aparapi.**

# Annotations place arrays in memory and choose the arithmetic. Generic types tell what a
# collection holds, and lines are for messages.
-keepattributes RuntimeVisibleAnnotations,RuntimeVisibleParameterAnnotations,AnnotationDefault
-keepattributes Signature,InnerClasses,EnclosingMethod,SourceFile,LineNumberTable

# A kernel's entry point may be chosen by name, and the end of a field's name may place it in
# memory. Its members must also stay in the class, and not be folded into their users.
-keepclassmembers class * extends com.aparapi.Kernel { *; }
-keepclassmembers class * {
    *** *_$local$;
    *** *_$constant$;
    *** *_$private$*;
    @com.aparapi.Kernel$* *;
}
-keep,allowshrinking,allowobfuscation @bc2cl.FastMath class *

# The methods of such an interface name kernels in OpenCL C.
-keep interface * extends com.aparapi.opencl.OpenCL { *; }
