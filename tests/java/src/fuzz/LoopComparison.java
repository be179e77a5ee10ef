package fuzz;

import bc2cl.Scope;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import fuzz.Verdict.Kind;
import fuzz.generator.Form;
import fuzz.subject.Jvm;
import fuzz.subject.Jvm.Visit;
import fuzz.subject.Launch.Extent;
import fuzz.subject.LoopSubject;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/** Runs a loop program on the JVM, and on the device with a form forced, and compares them. */
final class LoopComparison {
    /** Whether the command line leaves the variant to the seed. */
    static final boolean FORCES_FORMS = System.getProperties().stringPropertyNames().stream()
            .noneMatch(name -> name.startsWith(Form.HOOKS));

    private final LoopSubject initial;
    private final LoopSubject expected;
    private final LoopSubject actual;
    private final List<Field> arrays;
    /** What the first pass to fail threw on the JVM. The device may report any one of those. */
    private final Set<String> faults = new TreeSet<>();
    /** The work-items that threw or took a side exit. */
    private final BitSet leavers = new BitSet();
    private final List<Visit> visits = new ArrayList<>();

    LoopComparison(Class<? extends LoopSubject> type) throws ReflectiveOperationException {
        initial = type.getConstructor().newInstance();
        expected = type.getConstructor().newInstance();
        actual = type.getConstructor().newInstance();
        arrays = Arrays.stream(type.getDeclaredFields())
                .filter(field -> field.getType().isArray()).toList();
        arrays.forEach(field -> field.setAccessible(true));
    }

    Verdict compare(long seed) throws IllegalAccessException {
        SplittableRandom random = new SplittableRandom(~seed);
        if (FORCES_FORMS) {
            Form.aimedAtBy(seed).force(random);
        }
        System.setProperty("bc2cl.explain", "true");
        if (!(actual.getTargetDevice() instanceof OpenCLDevice device)) {
            return new Verdict(Kind.FALLBACK, "there is no OpenCL device");
        }
        device.setSharedMemory(random.nextBoolean());
        runOnJvm();
        try {
            return compareWithDevice(random.nextInt(4) == 0 ? arrays : List.of());
        } finally {
            actual.dispose();
        }
    }

    private void runOnJvm() {
        Extent extent = expected.extent;
        for (int pass = 0; pass < expected.passes && faults.isEmpty(); pass++) {
            for (int item = 0; item < extent.size(); item++) {
                int row = item / extent.width();
                try {
                    expected.work(item % extent.width(), row % extent.height(),
                            row / extent.height());
                } catch (RuntimeException e) {
                    faults.add(Reference.describe(e));
                    leavers.set(item);
                }
                if (visits.addAll(Jvm.takeVisits())) {
                    leavers.set(item);
                }
            }
        }
    }

    private Verdict compareWithDevice(List<Field> kept) throws IllegalAccessException {
        String fault = null;
        List<Visit> madeVisits;
        try {
            executeKeeping(kept);
        } catch (AparapiKernelFailedException e) {
            if (Comparison.isRefusal(e)) {
                return new Verdict(Kind.FALLBACK, e.getMessage());
            }
            fault = Reference.describe(e.getCause());
        } catch (RuntimeException e) {
            return new Verdict(Kind.FALLBACK, e.toString());
        } finally {
            madeVisits = Jvm.takeVisits();
        }
        if (!actual.isRunningCL()) {
            return 2 * leavers.cardinality() > expected.extent.size()
                    ? new Verdict(Kind.SAME, Verdict.UNTESTED + 0)
                    : new Verdict(Kind.FALLBACK, "the kernel ran in Java");
        }
        if (fault == null ? !faults.isEmpty() : !faults.contains(fault)) {
            return new Verdict(Kind.DIFFERENT,
                    "the JVM threw " + faults + ", the device " + (fault == null ? "[]" : fault));
        }
        Optional<String> difference = firstDifference();
        if (difference.isPresent()) {
            return new Verdict(Kind.DIFFERENT, difference.get());
        }
        Verdict ofVisits = Comparison.compareVisits(visits, madeVisits, fault == null);
        return ofVisits.kind() != Kind.SAME ? ofVisits : new Verdict(Kind.SAME, Verdict.OUTCOME
                + (fault != null ? "a work-item threw" : visits.isEmpty()
                        ? "no work-item left the device" : "some work-items left the device"));
    }

    @SuppressWarnings("try")
    private void executeKeeping(List<Field> kept) throws IllegalAccessException {
        if (kept.isEmpty()) {
            actual.execute(actual.range(), actual.passes);
            return;
        }
        try (Scope scope = Scope.keep(kept.get(0).get(actual))) {
            executeKeeping(kept.subList(1, kept.size()));
        }
    }

    /** After a fault, only an element that is stored once has just two values that are right. */
    private Optional<String> firstDifference() throws IllegalAccessException {
        for (Field field : arrays) {
            boolean isStoredOnce =
                    field.getName().startsWith(LoopSubject.STORED_ONCE) && expected.passes == 1;
            if (faults.isEmpty() || isStoredOnce) {
                Object alsoRight = field.get(faults.isEmpty() ? expected : initial);
                Optional<String> difference = difference(
                        field.getName(), field.get(expected), alsoRight, field.get(actual));
                if (difference.isPresent()) {
                    return difference;
                }
            }
        }
        return Optional.empty();
    }

    /** Boxed real numbers are equal if their bits are, or both are NaN. */
    private static Optional<String> difference(
            String path, Object wanted, Object alsoRight, Object found) {
        if (Objects.deepEquals(wanted, found) || Objects.deepEquals(alsoRight, found)) {
            return Optional.empty();
        }
        if (wanted == null || found == null || !wanted.getClass().isArray()) {
            return Optional.of(
                    "%s is %s on the JVM, and %s on the device".formatted(path, wanted, found));
        }
        Optional<String> difference = Optional.empty();
        for (int i = 0; i < Array.getLength(wanted) && difference.isEmpty(); i++) {
            difference = difference(path + "[" + i + "]", Array.get(wanted, i),
                    Array.get(alsoRight, i), Array.get(found, i));
        }
        return difference;
    }
}
