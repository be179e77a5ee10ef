package bc2cl.internal.jni;

import bc2cl.internal.jni.Shared.Command;
import bc2cl.internal.jni.Shared.CommandTime;
import bc2cl.internal.jni.Shared.DeviceFact;
import bc2cl.internal.jni.Shared.ExitKind;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.jni.Shared.Update;
import java.io.IOException;

/** What the native library calls. {@code jni/jvm.h} lists these methods. */
public final class Callbacks {
    private Callbacks() {}

    /** Receives the devices, platform by platform. */
    public interface Devices {
        /** The facts are indexed by {@link DeviceFact}. */
        void addDevice(long platform, String platformName, String vendor, String version,
                String name, long[] facts);
    }

    /** Receives the parts of a loaded class: first its constant pool, then each member. */
    public interface ClassParts {
        void setConstants(byte[] bytes) throws IOException;

        void addField(int access, String name, String descriptor) throws IOException;

        /** The code is null if the method has none. */
        void addMethod(int access, String name, String descriptor, int maxLocals, byte[] code,
                int[] lines) throws IOException;
    }

    /** The Java half of a {@code struct class_source}. Classes have numbers, and 0 is none. */
    public interface ClassSource {
        /** The class that another's code means by an internal name. */
        int resolve(int from, String name);

        String name(int id);

        /** The class file, or null on failure. */
        byte[] read(int id);

        /** The running bytecodes of a class that was read; null if unknown, or just the file's. */
        byte[] outline(int id);

        /** 1 if a use of the class would now run a static initialiser, and otherwise 0. */
        int isPending(int id);

        /** The bits of a static final primitive, as one element; null until they are settled. */
        long[] constant(int id, String name, String descriptor);

        /** Where the last class that was read came from, or why it could not be read. */
        String origin();
    }

    /** Receives the outcome of one run of the translator. {@code F} stands for a field. */
    public interface TranslatorResults<F> {
        /** Finds a field. A null name stands for an array's elements, and gives null. */
        F field(int owner, String name, String descriptor, boolean isStatic);

        /** The next shape has to follow this field too. */
        void follow(F field);

        /** These classes have to be initialised before the next run. */
        void initialise(int[] types);

        /** Bit n is set if a field of the kernel is scratch with n as the narrow dimensions. */
        int scratchRanges(int owner, String name);

        /** The ranges that the outcome holds for, as {@code translator_fitting_ranges} has them. */
        void fit(int ranges);

        /** The numbers are the ordinals of a {@link ParameterKind} and an {@link Update}. */
        void addParameter(int kind, String name, char type, int node, F field, boolean local,
                boolean written, int update, int parent);

        /** A class of new objects that the kernel may store in the last parameter. */
        void addMade(int tag, int type, int[] fieldParameters);

        /** The kernel stores into the last parameter's references, and never reads them. */
        void stopFollowing();

        /** The kernel neither changes nor tells apart the objects of the last parameter's node. */
        void ignoreIdentity();

        /** Takes the ordinal of an {@link ExitKind}, and the place and reason as text. */
        void addExit(int kind, String report);

        /** Takes a {@code struct race}, with two numbers for each of its conditions. */
        void addRace(String report, int dimension, int distance, int[] conditions);

        void accept(int tagBits, boolean usesGroup, boolean hasLaunchSizes, boolean itemsWait,
                boolean isExact, boolean hasLongLoop);

        void refuse(String report);
    }

    /** Receives what there is to say about a launch. One that simply succeeds calls nothing. */
    public interface LaunchResults {
        /** A variant was generated and built for this launch. The times are in nanoseconds. */
        void built(long generating, long building);

        void explained(String explanation);

        /** Nothing has run, since the program is being built in the background. */
        void deferred();

        void failed(boolean deviceFailed, String message, boolean dataChanged);

        /** Called before {@link #faulted}, if the place in the source is known. */
        void faultedAt(String className, String method, String file, int line);

        /** A work-item threw an exception of the class with this number. */
        void faulted(int type, String className, String message, int[] globalId, int pass);

        /** Work-items took side exits: see {@code struct launch_exits}. */
        void exited(int pass, boolean isUndone, int[] counts, int[] marks);
    }

    /** Receives the OpenCL commands of a profiled launch or download. */
    public interface Commands {
        /** Takes a {@link Command}, a parameter or pass, and times by {@link CommandTime}. */
        void observed(int command, int index, long[] times);
    }
}
