package bc2cl.internal.placement;

import bc2cl.internal.engine.Job;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.pool.NearbyObjects;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.translation.Settings;
import bc2cl.internal.translation.TranslatedInstance;
import bc2cl.internal.translation.Translator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** What placing the calls of one function has learnt. Thread-safe. */
final class FunctionHistory {
    private static final int MOST_ANSWERS = 64;
    private static final ClassValue<FunctionHistory> OF_CLASS = new ClassValue<FunctionHistory>() {
        @Override
        protected FunctionHistory computeValue(Class<?> type) {
            return new FunctionHistory();
        }
    };

    /** Reading them also has a bad one reported by the first call. */
    final Settings settings = new Settings();

    /** For each power of two of the count: outside of scopes, and in one. */
    private final AtomicReferenceArray<Size> sizes = new AtomicReferenceArray<>(2 * Long.SIZE);
    /** What {@link #isInexact} answers from, by the classes that the function leads to. */
    private final Map<Set<String>, Translator> answers = new ConcurrentHashMap<>();
    /** Null before the first. */
    private volatile Boolean lastAnswer;
    /** See {@link #weigh}. Null until that is known. */
    private volatile Boolean isHeavy;

    /** What is known of the calls with counts of about one size. */
    static final class Size {
        final Contest contest = new Contest();
        /** What last kept a call from the device, until one reaches it; or null. */
        volatile Reason obstacle;

        /** Leaves the next calls to Java, until that has taken this long. */
        void turnAway(Reason reason, long nanos) {
            obstacle = reason;
            contest.postponeDevice(nanos);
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

    /** Whether {@link #weigh} has yet to be called for the function, which has this class. */
    boolean needsWeighing(Class<?> subject) {
        if (isHeavy == null && !settings.fastMath && !InexactNames.appearNear(subject)) {
            isHeavy = false;
        }
        return isHeavy == null;
    }

    /**
     * Learns whether the function is <i>heavy</i>: inexact, and with a long loop for each index.
     * The first answer stands, so that brief calls are not translated again.
     */
    void weigh(Job job) {
        TranslatedInstance instance = translate(job);
        Translator translator = instance != null ? instance.translation.translator : null;
        isHeavy = translator != null && !translator.isExact && translator.hasLongLoop;
    }

    boolean isHeavy() {
        return Boolean.TRUE.equals(isHeavy);
    }

    boolean hasAnswer() {
        return lastAnswer != null;
    }

    boolean wasInexact() {
        return Boolean.TRUE.equals(lastAnswer);
    }

    /**
     * Whether a device might give other bits than the JVM. That depends on the objects that the
     * function leads to, so each call is translated. The answer stands, for calls whose nearest
     * objects have the same classes, if the code uses none; or if it uses whole pools of them,
     * which take longer to walk than the call may take in Java. A refusal counts as exact, until a
     * class that it waits for has been initialised.
     */
    boolean isInexact(Job job) {
        Set<String> classes = NearbyObjects.classNames(job.body.inJava(job.range));
        Translator translator = answers.get(classes);
        if (translator == null
                || !translator.isAccepted() && translator.classes.hasNewlyInitialised()) {
            TranslatedInstance instance = translate(job);
            if (instance == null) {
                return false;
            }
            translator = instance.translation.translator;
            answers.remove(classes);
            if (answers.size() < MOST_ANSWERS && (instance.table.shape.hasPools()
                    || isSelfContained(instance, job.body.subject()))) {
                answers.put(classes, translator);
            }
        }
        Boolean answer = !translator.isExact;
        if (!answer.equals(lastAnswer)) {
            lastAnswer = answer;
        }
        return answer;
    }

    /** Null if no device could run the call. */
    private static TranslatedInstance translate(Job job) {
        try {
            return job.translate();
        } catch (DeviceException unsuitable) {
            return null;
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
