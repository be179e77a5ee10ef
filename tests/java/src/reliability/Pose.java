package reliability;

import support.FreshJvm;

/** Makes PoCL a lesser device, in deed as well as in what it says of itself. */
public enum Pose {
    /** The device as it is. */
    NONE(() -> { }),
    /** No program with a double builds. */
    WITHOUT_DOUBLE(() -> {
        Layer.pretend(Layer.DEVICE_EXTENSIONS, "cl_khr_global_int32_base_atomics");
        Layer.rewrite("#pragma OPENCL EXTENSION cl_khr_fp64", "#error ");
    }),
    /** Takes subnormal numbers for zero, even doubles, and keeps quiet about it. */
    SECRETLY_FLUSHING(() -> Layer.rewrite("-w ", "-w -cl-denorms-are-zero ")),
    /** Is a few units off in roots of floats and in quotients of x, and keeps quiet about it. */
    SECRETLY_ROUGH(() -> {
        Layer.rewrite("1 / (float)", "1.0000002f / (float)");
        Layer.rewrite("x / ", "x * 1.0000002f / ");
        Layer.rewrite("(sqrt(", "(0.9999998f * sqrt(");
        Layer.rewrite(" sqrt(", " 0.9999998f * sqrt(");
    }),
    /** Has the first fault, and says so. */
    FLUSHING(() -> {
        SECRETLY_FLUSHING.change.run();
        Layer.pretend(Layer.DEVICE_SINGLE_FP_CONFIG, Pose.NEAREST_AND_NAN | Pose.EXACT_DIVISION);
    }),
    /** Has the second, and says so. It serves no kernel that divides integers. */
    ROUGH(() -> {
        SECRETLY_ROUGH.change.run();
        Layer.rewrite(" / ", " * 1.0000002f / ");
        Layer.pretend(Layer.DEVICE_SINGLE_FP_CONFIG, Pose.NEAREST_AND_NAN | Pose.SUBNORMALS);
    }),
    /** Is exact, but does not promise so for quotients and roots, as Intel's driver for CPUs. */
    MODEST(() -> Layer.pretend(Layer.DEVICE_SINGLE_FP_CONFIG,
            Pose.NEAREST_AND_NAN | Pose.SUBNORMALS)),
    /** Has no double and both faults, as many a laptop's GPU. */
    LAPTOP(() -> {
        WITHOUT_DOUBLE.change.run();
        SECRETLY_FLUSHING.change.run();
        SECRETLY_ROUGH.change.run();
        Layer.pretend(Layer.DEVICE_SINGLE_FP_CONFIG, Pose.NEAREST_AND_NAN);
    }),
    /** Its fma rounds twice, and its fmod is the remainder to the nearest quotient. */
    WRONG_FUNCTIONS(() -> {
        Layer.rewrite("(fma(", "(mad_twice(");
        Layer.rewrite(" fma(", " mad_twice(");
        Layer.rewrite("(fmod(", "(remainder(");
        Layer.rewrite(" fmod(", " remainder(");
        Layer.rewrite("#pragma OPENCL FP_", "#define mad_twice(x, y, z) ((x) * (y) + (z))\n"
                + "#pragma OPENCL FP_");
    }),
    /** Its atomic addition subtracts, for which there is no work-around. */
    WRONG_ATOMICS(() -> Layer.rewrite("atomic_add(", "atomic_sub(")),
    /** Each build fails. */
    WITHOUT_COMPILER(() -> Layer.failEvery("clBuildProgram", Layer.BUILD_PROGRAM_FAILURE));

    // Bits of cl_device_fp_config
    private static final int SUBNORMALS = 1;
    private static final int NEAREST_AND_NAN = 6;
    private static final int EXACT_DIVISION = 1 << 7;

    private final Runnable change;

    Pose(Runnable change) {
        this.change = change;
    }

    /** A JVM in which {@link #adopt} takes this pose. */
    public FreshJvm jvm() {
        return Layer.jvm().options("-Dtests.pose=" + name());
    }

    /** Takes the pose that this JVM was given, if any. Call before the devices are listed. */
    public static void adopt() {
        String name = System.getProperty("tests.pose");
        if (name != null) {
            valueOf(name).change.run();
            // The disk cache goes by the device's name, and knows nothing of the rewritings.
            Layer.pretend(Layer.DEVICE_NAME,
                    System.getProperty("tests.deviceName", name + Layer.hashOfRewritings()));
        }
    }
}
