package com.aparapi.internal.jni;

/** The properties of {@link com.aparapi.Config} that concern native code. */
public abstract class ConfigJNI {
    /** What the names of the properties start with. No compile-time constant in the API. */
    protected static final String propPkgName = packageName();

    /** Records the OpenCL commands of each execution. */
    public static final boolean enableProfiling = flag("enableProfiling");
    /** Prints those commands too, as comma-separated values. */
    public static final boolean enableProfilingCSV = flag("enableProfilingCSV");
    /** Reports what was asked for, and changes nothing. */
    public static final boolean enableVerboseJNI = flag("enableVerboseJNI");
    /** Reports what was asked for, and changes nothing. */
    public static final boolean enableVerboseJNIOpenCLResourceTracking =
            flag("enableVerboseJNIOpenCLResourceTracking");

    public ConfigJNI() {
    }

    private static String packageName() {
        return "com.aparapi";
    }

    private static boolean flag(String name) {
        return Boolean.getBoolean(propPkgName + "." + name);
    }
}
