package com.aparapi.internal.kernel;

/** The stages of an execution, in order. One that an execution skips takes no time. */
public enum ProfilingEvent {
    /** The call began. */
    START,
    /** The entry method was found and checked. */
    CLASS_MODEL_BUILT,
    /** The device was chosen, and its driver loaded. */
    INIT_JNI,
    /** The kernel was translated. */
    OPENCL_GENERATED,
    /** The program was built. */
    OPENCL_COMPILED,
    /** The data was gathered. */
    PREPARE_EXECUTE,
    /** The results were back. */
    EXECUTED;

    public static String[] getStagesNames() {
        ProfilingEvent[] stages = values();
        String[] names = new String[stages.length];
        for (ProfilingEvent stage : stages) {
            names[stage.ordinal()] = stage.name();
        }
        return names;
    }
}
