package com.aparapi.opencl;

import com.aparapi.ProfileInfo;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;

/**
 * What an interface extends to be bound to OpenCL C by {@link
 * com.aparapi.device.OpenCLDevice#bind(Class)}. Each of its own methods is the kernel of that name:
 * it takes a range, then one annotated parameter for each of the kernel's.
 *
 * <p>Every call copies its arrays, so {@code put}, {@code get}, {@code begin} and {@code end} have
 * nothing to do, and print a notice that says so.
 *
 * @param <T> the interface itself, which its methods return
 */
public interface OpenCL<T> {
    String CL_KHR_FP64 = "cl_khr_fp64";
    String CL_KHR_SELECT_FPROUNDING_MODE = "cl_khr_select_fprounding_mode";
    String CL_KHR_GLOBAL_INT32_BASE_ATOMICS = "cl_khr_global_int32_base_atomics";
    String CL_KHR_GLOBAL_INT32_EXTENDED_ATOMICS = "cl_khr_global_int32_extended_atomics";
    String CL_KHR_LOCAL_INT32_BASE_ATOMICS = "cl_khr_local_int32_base_atomics";
    String CL_KHR_LOCAL_INT32_EXTENDED_ATOMICS = "cl_khr_local_int32_extended_atomics";
    String CL_KHR_INT64_BASE_ATOMICS = "cl_khr_int64_base_atomics";
    String CL_KHR_INT64_EXTENDED_ATOMICS = "cl_khr_int64_extended_atomics";
    String CL_KHR_3D_IMAGE_WRITES = "cl_khr_3d_image_writes";
    String CL_KHR_BYTE_ADDRESSABLE_SUPPORT = "cl_khr_byte_addressable_store";
    String CL_KHR_FP16 = "cl_khr_fp16";
    String CL_KHR_GL_SHARING = "cl_khr_gl_sharing";

    T put(float[] array);

    T put(int[] array);

    T put(short[] array);

    T put(byte[] array);

    T put(char[] array);

    T put(boolean[] array);

    T put(double[] array);

    T get(float[] array);

    T get(int[] array);

    T get(short[] array);

    T get(byte[] array);

    T get(char[] array);

    T get(boolean[] array);

    T get(double[] array);

    T begin();

    T end();

    /** Frees the program. Its kernels cannot be called afterwards. */
    T dispose();

    /** The OpenCL commands of the last call. */
    List<ProfileInfo> getProfileInfo();

    /** The OpenCL C of the interface. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface Source {
        String value();
    }

    /** The name on the class path of the OpenCL C of the interface. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface Resource {
        String value();
    }

    /** The body of one kernel, whose header is written from the parameters. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Kernel {
        String value();
    }

    /** Names a primitive value. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface Arg {
        String value();
    }

    /** Names an array that the kernel only reads. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface GlobalReadOnly {
        String value();
    }

    /** Names an array that the kernel only writes. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface GlobalWriteOnly {
        String value();
    }

    /** Names an array that the kernel reads and writes. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface GlobalReadWrite {
        String value();
    }

    /** Names an array in constant memory. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface Constant {
        String value();
    }

    /** Names local memory of the size of the array. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface Local {
        String value();
    }

    /** Marks an array to be sent, as all are but local ones. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface Put {
    }

    /** Marks an array to be fetched, as all writable ones are. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface Get {
    }
}
