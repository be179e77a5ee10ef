package fuzz;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import com.aparapi.internal.kernel.KernelRunner;
import fuzz.Verdict.Kind;
import fuzz.generator.Program;
import fuzz.subject.Jvm;
import fuzz.subject.Jvm.Visit;
import fuzz.subject.Launch;
import fuzz.subject.LoopSubject;
import fuzz.subject.Subject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs compiled programs on the JVM and on the device, and compares what they leave and throw. It
 * is a process of its own, so that a crash is one more verdict.
 *
 * <p>usage: Comparison CLASS_FOLDER. Each line of input is the first seed and the number of the
 * programs now in that folder; the answer ends in a line that begins with {@link #ANSWER}.
 */
final class Comparison {
    static final String ANSWER = "verdict: ";
    private static final Verdict SAME = new Verdict(Kind.SAME, "");

    private final Launch launch;
    private final Subject expected;
    private final Subject actual;
    private final StringJoiner outcomes = new StringJoiner("\n");
    private Graphs graphs;
    /** Whether the device has done most of the work in any run of the current program. */
    private boolean hasRunOnDevice;
    /** Those of the last run on the device. */
    private List<Visit> visits;
    /** A second fallback in a row would keep later programs off the device, so none is tried. */
    private boolean hasJustFallenBack;

    private Comparison(Launch launch, Subject expected, Subject actual) {
        this.launch = launch;
        this.expected = expected;
        this.actual = actual;
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        KernelRunner.BINARY_CACHING_DISABLED = true; // no program comes twice
        URL[] folder = {Path.of(args[0]).toUri().toURL()};
        BufferedReader requests =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String[] words = line.split(" ");
            try (URLClassLoader loader = new URLClassLoader(folder)) {
                Class<?> type = loader.loadClass(Program.CLASS_NAME);
                long seed = Long.parseLong(words[0]);
                Verdict verdict = judge(type, seed, Integer.parseInt(words[1]));
                System.out.println(verdict.detail() + "\n" + ANSWER + verdict.kind());
            }
        }
    }

    private static Verdict judge(Class<?> type, long seed, int count)
            throws ReflectiveOperationException {
        try {
            type.getConstructor();
        } catch (VerifyError faultOfJavac) {
            return new Verdict(Kind.SAME, (Verdict.UNTESTED + "no valid class\n").repeat(count));
        }
        return LoopSubject.class.isAssignableFrom(type)
                ? new LoopComparison(type.asSubclass(LoopSubject.class)).compare(seed)
                : compareAll(type.asSubclass(Subject.class), seed, count);
    }

    private static Verdict compareAll(Class<? extends Subject> type, long firstSeed, int count)
            throws ReflectiveOperationException {
        Launch launch = Launch.of(firstSeed);
        Subject actual = type.getConstructor().newInstance();
        if (!(actual.getTargetDevice() instanceof OpenCLDevice device)) {
            return new Verdict(Kind.FALLBACK, "there is no OpenCL device");
        }
        device.setSharedMemory(launch.sharedMemory());
        try {
            return new Comparison(launch, type.getConstructor().newInstance(), actual)
                    .comparePrograms(count);
        } finally {
            actual.dispose();
        }
    }

    private Verdict comparePrograms(int count) throws IllegalAccessException {
        for (int i = 0; i < count; i++) {
            hasRunOnDevice = false;
            for (int odds : launch.oddsOfExits()) {
                expected.fill(launch, i, odds);
                actual.fill(launch, i, odds);
                graphs = new Graphs(expected, actual);
                Verdict verdict = compare(new Reference(expected, launch));
                if (verdict.kind() != Kind.SAME) {
                    return new Verdict(verdict.kind(), verdict.detail()
                            + (launch.hasExits() ? ", with odds of " + odds : ""));
                }
            }
            if (!hasRunOnDevice) {
                outcomes.add(Verdict.UNTESTED + i);
            }
        }
        return new Verdict(Kind.SAME, outcomes.toString());
    }

    private Verdict compare(Reference reference) throws IllegalAccessException {
        if (hasJustFallenBack && reference.mostLeave()) {
            return SAME;
        }
        Set<String> faults = reference.faults;
        String fault = null;
        boolean ranOnDevice;
        try {
            ranOnDevice = launch.calls() > 1 && faults.isEmpty() ? executeCallsAtOnce()
                    : actual.execute(launch.range(), launch.passes()).isRunningCL();
        } catch (AparapiKernelFailedException e) {
            if (isRefusal(e)) {
                return new Verdict(Kind.FALLBACK, e.getMessage());
            }
            fault = Reference.describe(e.getCause());
            ranOnDevice = actual.isRunningCL();
        } catch (CompletionException e) {
            return new Verdict(isRefusal(e.getCause()) ? Kind.FALLBACK : Kind.DIFFERENT,
                    "one of several calls threw " + e.getCause());
        } catch (RuntimeException e) {
            return new Verdict(Kind.FALLBACK, e.toString());
        } finally {
            visits = Jvm.takeVisits();
        }
        if (!ranOnDevice && !reference.mostLeave()) {
            return new Verdict(Kind.FALLBACK, "the kernel ran in Java");
        }
        hasRunOnDevice |= ranOnDevice;
        hasJustFallenBack = !ranOnDevice || hasJustFallenBack && fault != null;
        if (fault == null ? !faults.isEmpty() : !faults.contains(fault)) {
            return new Verdict(Kind.DIFFERENT,
                    "the JVM threw " + faults + ", the device " + (fault == null ? "[]" : fault));
        }
        if (launch.hasExits()) {
            outcomes.add(Verdict.OUTCOME + (fault != null ? "a work-item threw"
                    : !ranOnDevice ? "most work-items left the device"
                    : visits.isEmpty() ? "no work-item left the device"
                                       : "some work-items left the device"));
        }
        return compareEffects(reference);
    }

    /** Whether {@code bc2cl.strict} threw this in place of a fallback. */
    static boolean isRefusal(Throwable thrown) {
        return String.valueOf(thrown.getMessage()).contains("may not fall back");
    }

    /**
     * Every other call keeps the arrays in a scope of its own, and so marks what it stores. Returns
     * whether all ran on the device.
     */
    @SuppressWarnings("try")
    private boolean executeCallsAtOnce() {
        AtomicInteger onDevice = new AtomicInteger();
        CompletableFuture<?>[] calls = new CompletableFuture<?>[launch.calls()];
        Arrays.setAll(calls, call -> Parallel.async(() -> {
            try (Scope scope = call % 2 == 0 ? actual.keepOwnArrays() : null) {
                Subject part = actual.part(call, calls.length);
                if (part.execute("runPart", launch.range(), launch.passes()).isRunningCL()) {
                    onDevice.incrementAndGet();
                }
                part.dispose();
            }
        }));
        CompletableFuture.allOf(calls).join();
        return onDevice.get() == calls.length;
    }

    private Verdict compareEffects(Reference reference) throws IllegalAccessException {
        boolean isComplete = reference.faults.isEmpty();
        if (!isComplete && launch.group() > 0) {
            return SAME; // the pool stops at a fault, and does not say what other groups would do
        }
        Verdict verdict = isComplete ? compareGraphs() : compareTraces();
        return verdict.kind() == Kind.SAME ? compareVisits(reference.visits, visits, isComplete)
                                           : verdict;
    }

    /** The order does not matter. After a fault some may be missing, but none may be repeated. */
    static Verdict compareVisits(List<Visit> wanted, List<Visit> visits, boolean isComplete) {
        Map<Visit, Integer> surplus = new LinkedHashMap<>();
        visits.forEach(visit -> surplus.merge(visit, 1, Integer::sum));
        wanted.forEach(visit -> surplus.merge(visit, -1, Integer::sum));
        return surplus.keySet().stream()
                .filter(visit -> isComplete ? surplus.get(visit) != 0 : surplus.get(visit) > 0)
                .findFirst()
                .map(visit -> new Verdict(Kind.DIFFERENT,
                        "%s is made %d times on the JVM, and %d times with the device".formatted(
                                visit, Collections.frequency(wanted, visit),
                                Collections.frequency(visits, visit))))
                .orElse(SAME);
    }

    private Verdict compareGraphs() throws IllegalAccessException {
        return graphs.firstDifference().map(text -> new Verdict(Kind.DIFFERENT, text)).orElse(SAME);
    }

    /** After a fault, a work-item has either stored its right result or none. */
    private Verdict compareTraces() {
        for (int i = 0; i < expected.ownTraces.length; i++) {
            if (actual.ownTraces[i] != 0 && actual.ownTraces[i] != expected.ownTraces[i]) {
                return new Verdict(Kind.DIFFERENT,
                        "ownTraces[%d] is %d on the JVM, and %d on the device"
                                .formatted(i, expected.ownTraces[i], actual.ownTraces[i]));
            }
        }
        return SAME;
    }
}
