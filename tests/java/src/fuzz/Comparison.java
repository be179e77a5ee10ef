package fuzz;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import fuzz.Verdict.Kind;
import fuzz.generator.Program;
import fuzz.subject.Launch;
import fuzz.subject.Subject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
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

    private Comparison() {
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        URL[] folder = {Path.of(args[0]).toUri().toURL()};
        BufferedReader requests =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String[] words = line.split(" ");
            try (URLClassLoader loader = new URLClassLoader(folder)) {
                Verdict verdict = compareAll(
                        loader.loadClass(Program.CLASS_NAME).asSubclass(Subject.class),
                        Long.parseLong(words[0]), Integer.parseInt(words[1]));
                System.out.println(verdict.detail() + "\n" + ANSWER + verdict.kind());
            }
        }
    }

    private static Verdict compareAll(Class<? extends Subject> type, long firstSeed, int count)
            throws ReflectiveOperationException {
        Launch launch = Launch.of(firstSeed);
        Subject expected = type.getConstructor().newInstance();
        Subject actual = type.getConstructor().newInstance();
        if (!(actual.getTargetDevice() instanceof OpenCLDevice device)) {
            return new Verdict(Kind.FALLBACK, "there is no OpenCL device");
        }
        device.setSharedMemory(launch.sharedMemory());
        try {
            for (int i = 0; i < count; i++) {
                expected.chosen[0] = i;
                actual.chosen[0] = i;
                Verdict verdict = compare(expected, actual, launch);
                if (verdict.kind() != Kind.SAME) {
                    return verdict;
                }
            }
            return new Verdict(Kind.SAME, "");
        } finally {
            actual.dispose();
        }
    }

    private static Verdict compare(Subject expected, Subject actual, Launch launch)
            throws IllegalAccessException {
        expected.fill(launch);
        actual.fill(launch);
        boolean inGroups = launch.group() > 0;
        Set<String> faults = inGroups ? runOnPool(expected, launch) : runOnJvm(expected, launch);
        if (launch.calls() > 1 && faults.isEmpty()) {
            return compareCallsAtOnce(expected, actual, launch);
        }
        String fault = null;
        try {
            actual.execute(launch.range(), launch.passes());
        } catch (AparapiKernelFailedException e) {
            fault = describe(e.getCause());
        } catch (RuntimeException e) {
            return new Verdict(Kind.FALLBACK, e.toString());
        }
        if (!actual.isRunningCL()) {
            return new Verdict(Kind.FALLBACK, "the kernel ran in Java");
        }
        if (fault == null ? !faults.isEmpty() : !faults.contains(fault)) {
            return new Verdict(Kind.DIFFERENT,
                    "the JVM threw " + faults + ", the device " + (fault == null ? "[]" : fault));
        }
        if (fault == null) {
            return compareArrays(expected, actual);
        }
        // The pool stops at a fault, so it does not say what the other groups would have stored.
        return inGroups ? new Verdict(Kind.SAME, "") : compareTraces(expected, actual);
    }

    /** Every other call keeps the arrays in a scope of its own, and so marks what it stores. */
    @SuppressWarnings("try")
    private static Verdict compareCallsAtOnce(Subject expected, Subject actual, Launch launch)
            throws IllegalAccessException {
        CompletableFuture<?>[] calls = new CompletableFuture<?>[launch.calls()];
        Arrays.setAll(calls, call -> Parallel.async(() -> {
            try (Scope scope = call % 2 == 0 ? actual.keepOwnArrays() : null) {
                actual.part(call, calls.length).execute("runPart", launch.range(), launch.passes())
                        .dispose();
            }
        }));
        try {
            CompletableFuture.allOf(calls).join();
        } catch (CompletionException e) {
            return new Verdict(Kind.DIFFERENT, "one of several calls threw " + e.getCause());
        }
        return compareArrays(expected, actual);
    }

    /** Barriers need threads, so the reference for them is the thread pool. */
    @SuppressWarnings("deprecation")
    private static Set<String> runOnPool(Subject kernel, Launch launch) {
        kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        try {
            kernel.execute(launch.range(), launch.passes());
            return Set.of();
        } catch (AparapiKernelFailedException e) {
            return Set.of(describe(e.getCause()));
        }
    }

    /** Returns what the first pass to fail threw. The device may report any one of those. */
    private static Set<String> runOnJvm(Subject kernel, Launch launch) {
        Set<String> faults = new TreeSet<>();
        for (int pass = 0; pass < launch.passes() && faults.isEmpty(); pass++) {
            for (int id = 0; id < launch.size(); id++) {
                try {
                    kernel.runOnJvm(id, launch.extent(), pass);
                } catch (RuntimeException e) {
                    faults.add(describe(e));
                }
            }
        }
        return faults;
    }

    /** Class, message and source line, but not the messages that name variables and modules. */
    private static String describe(Throwable thrown) {
        StackTraceElement place = Arrays.stream(thrown.getStackTrace())
                .filter(frame -> !frame.getClassName().startsWith("java."))
                .findFirst()
                .orElseThrow();
        boolean comparable = !(thrown instanceof NullPointerException
                || thrown instanceof ClassCastException);
        return thrown.getClass().getName() + (comparable ? ": " + thrown.getMessage() : "")
                + " at " + place.getFileName() + ":" + place.getLineNumber();
    }

    private static Verdict compareArrays(Subject expected, Subject actual)
            throws IllegalAccessException {
        for (Field field : Subject.class.getFields()) {
            Object[] wanted = contents(field.get(expected));
            Object[] found = contents(field.get(actual));
            for (int i = 0; i < wanted.length; i++) {
                if (!Objects.deepEquals(wanted[i], found[i])
                        && !show(wanted[i]).equals(show(found[i]))) {
                    return differs(field.getName(), i, show(wanted[i]), show(found[i]));
                }
            }
        }
        return new Verdict(Kind.SAME, "");
    }

    /** What a kernel can change of a field's value. */
    private static Object[] contents(Object value) {
        if (value instanceof AtomicInteger) {
            return new Object[] {value};
        }
        Object[] elements = new Object[value.getClass().isArray() ? Array.getLength(value) : 0];
        Arrays.setAll(elements, i -> Array.get(value, i));
        return elements;
    }

    /** After a fault, a work-item has either stored its right result or none. */
    private static Verdict compareTraces(Subject expected, Subject actual) {
        for (int i = 0; i < expected.ownTraces.length; i++) {
            if (actual.ownTraces[i] != 0 && actual.ownTraces[i] != expected.ownTraces[i]) {
                return differs("ownTraces", i, expected.ownTraces[i], actual.ownTraces[i]);
            }
        }
        return new Verdict(Kind.SAME, "");
    }

    private static Verdict differs(String array, int index, Object wanted, Object found) {
        return new Verdict(Kind.DIFFERENT, "%s[%d] is %s on the JVM, and %s on the device"
                .formatted(array, index, wanted, found));
    }

    /** Floating-point numbers print alike only if their bits are equal, or both are NaN. */
    private static String show(Object value) {
        return value instanceof int[] row ? Arrays.toString(row) : String.valueOf(value);
    }
}
