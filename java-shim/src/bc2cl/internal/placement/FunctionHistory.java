package bc2cl.internal.placement;

import bc2cl.internal.engine.Job;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.translation.Settings;
import bc2cl.internal.translation.TranslatedInstance;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** What placing the calls of one function has learnt. Thread-safe. */
final class FunctionHistory {
    private static final ClassValue<FunctionHistory> OF_CLASS = new ClassValue<FunctionHistory>() {
        @Override
        protected FunctionHistory computeValue(Class<?> type) {
            return new FunctionHistory();
        }
    };

    /** Reading the settings also has a bad one reported by the first call. */
    final boolean explains = new Settings().explain;
    /** Whether the last translation that was looked at may differ from the JVM. */
    volatile boolean wasInexact;

    /** For each power of two of the count: outside of scopes, and in one. */
    private final AtomicReferenceArray<Size> sizes = new AtomicReferenceArray<>(2 * Long.SIZE);
    /** Whether {@link #wasInexact} stands for all later calls. */
    private volatile boolean isVerdictFinal;

    /** What is known of the calls with counts of about one size. */
    static final class Size {
        final Contest contest = new Contest();
        /** What last kept a call from the device, until one reaches it; or null. */
        volatile Reason obstacle;

        /** Leaves the next calls to Java, for as long as the reason suggests or longer. */
        void turnAway(Reason reason, long leastNanos) {
            obstacle = reason;
            contest.postponeDevice(Math.max(reason.waitNanos, leastNanos));
        }
    }

    static FunctionHistory of(Class<?> subject) {
        return OF_CLASS.get(subject);
    }

    Size sizeOf(long count, boolean isInScope) {
        int index = 2 * Long.numberOfLeadingZeros(count | 1) + (isInScope ? 1 : 0);
        if (sizes.get(index) == null) {
            sizes.compareAndSet(index, null, new Size());
        }
        return sizes.get(index);
    }

    long nanosInJava() {
        long total = 0;
        for (int index = 0; index < sizes.length(); index++) {
            total += sizes.get(index) != null ? sizes.get(index).contest.nanosInJava() : 0;
        }
        return total;
    }

    /**
     * Whether a device might give other bits than the JVM. That depends on the objects that the
     * function leads to, so each call is asked. The answer stands if it leads to none, or to whole
     * pools of them, which take longer to walk than the call may take in Java.
     */
    boolean isInexact(Job job) {
        if (isVerdictFinal) {
            return wasInexact;
        }
        try {
            TranslatedInstance instance = job.translate();
            boolean isInexact = instance != null && !instance.translation.translator.isExact;
            if (isInexact != wasInexact) {
                wasInexact = isInexact;
            }
            if (instance == null || instance.table.shape.hasPools()
                    || isSelfContained(instance, job.body.subject())) {
                isVerdictFinal = true;
            }
            return isInexact;
        } catch (DeviceException unsuitable) {
            return false; // no device could run this call
        }
    }

    /** Whether the function is the only object of the program's that the code uses. */
    private static boolean isSelfContained(TranslatedInstance instance, Class<?> function) {
        boolean usesFunction = false;
        for (Shape.Node node : instance.table.shape.nodes) {
            if (node.type == function) {
                usesFunction = true;
            } else if (node.type != null && !node.isArray()
                    && !node.type.getName().startsWith("bc2cl.")) {
                return false;
            }
        }
        return usesFunction && instance.translation.translator.isAccepted();
    }
}
