package com.aparapi;

import bc2cl.internal.support.Log;
import com.aparapi.internal.jni.ConfigJNI;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Comparator;

/** The system properties that start with {@code com.aparapi.}, as they were at first use. */
public class Config extends ConfigJNI {
    /** The modes to try, separated by commas, or null. */
    public static final String executionMode = System.getProperty(
            propPkgName + ".executionMode", System.getProperty("com.codegen.executionMode"));
    /** Prints the device of each execution. */
    public static final boolean enableExecutionModeReporting = flag("enableExecutionModeReporting");
    /** Prints the OpenCL C of each kernel. */
    public static final boolean enableShowGeneratedOpenCL = flag("enableShowGeneratedOpenCL");
    /** Prints the times of all kernels when the JVM ends. */
    public static final boolean dumpProfilesOnExit = flag("dumpProfilesOnExit");
    /** Prints the times of each execution. */
    public static final boolean dumpProfileOnExecution = flag("dumpProfileOnExecution");
    /** Prints these fields. */
    public static final boolean dumpFlags = flag("dumpFlags");

    // The rest steer Aparapi's translator. They report what was asked for, and change nothing.
    public static final boolean useAgent = flag("useAgent");
    public static final boolean disableUnsafe = flag("disableUnsafe");
    public static final boolean enableAtomic32 = flag("enableAtomic32");
    public static final boolean enableAtomic64 = flag("enableAtomic64");
    public static final boolean enableByteWrites = flag("enableByteWrites");
    public static final boolean enableDoubles = flag("enableDoubles");
    public static final boolean verboseComparitor = flag("verboseComparitor");
    public static final boolean enablePUTFIELD = flag("enable.PUTFIELD");
    public static final boolean enableARETURN = !flag("disable.ARETURN");
    public static final boolean enablePUTSTATIC = flag("enable.PUTSTATIC");
    public static final boolean enableGETSTATIC = true;
    public static final boolean enableINVOKEINTERFACE = flag("enable.INVOKEINTERFACE");
    public static final boolean enableMONITOR = flag("enable.MONITOR");
    public static final boolean enableARRAY = !flag("disable.ARRAY");
    public static final boolean enableNEW = flag("enable.NEW");
    public static final boolean enableATHROW = flag("enable.ATHROW");
    public static final boolean enableMETHODARRAYPASSING = !flag("disable.METHODARRAYPASSING");
    public static final boolean enableARRAYLENGTH = flag("enable.ARRAYLENGTH");
    public static final boolean enableSWITCH = flag("enable.SWITCH");
    public static final boolean enableInstructionDecodeViewer =
            flag("enableInstructionDecodeViewer");
    public static boolean enableShowFakeLocalVariableTable =
            flag("enableShowFakeLocalVariableTable");

    static {
        if (dumpFlags) {
            printFlags();
        }
    }

    public Config() {
    }

    /** The name of the logger that says why a kernel fell back. */
    public static String getLoggerName() {
        return Log.name();
    }

    private static boolean flag(String name) {
        return Boolean.getBoolean(propPkgName + "." + name);
    }

    private static void printFlags() {
        Field[] fields = Config.class.getFields();
        Arrays.sort(fields, Comparator.comparing(Field::getName));
        try {
            for (Field field : fields) {
                System.out.println(propPkgName + "." + field.getName() + "=" + field.get(null));
            }
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
