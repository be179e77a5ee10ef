import bc2cl.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Calls that get one function plainly, and another by a detour. A comment marks each function that
 * is found, each that may only seem to get there, and each call that may get one which cannot be
 * seen.
 */
class Detours {
    private static final int[] OUT = new int[100];
    private static final IntConsumer PLAIN = i -> OUT[i] = 0; // found

    private static IntConsumer injected;

    private final List<IntConsumer> own = new ArrayList<>(List.of(PLAIN));

    private static void addTo(List<IntConsumer> steps, IntConsumer[] array) {
        steps.add(i -> OUT[i] = 1); // found
        array[1] = i -> OUT[i] = 2; // found
    }

    private static List<IntConsumer> newList() {
        return new ArrayList<>(List.of(PLAIN));
    }

    private List<IntConsumer> getOwn() {
        return own;
    }

    static void filledElsewhere(Detours detours) {
        List<IntConsumer> steps = newList();
        IntConsumer[] array = {PLAIN, null};
        addTo(steps, array);
        detours.getOwn().add(i -> OUT[i] = 3); // found
        Parallel.forEach(100, steps.get(1));
        Parallel.forEach(100, array[1]);
        Parallel.forEach(100, detours.own.get(1));
    }

    static void filledByTheJdk(String key) {
        List<IntConsumer> steps = newList();
        Collections.addAll(steps, i -> OUT[i] = 4); // found
        steps.subList(0, 1).add(i -> OUT[i] = 5); // found
        steps.replaceAll(old ->
            i -> OUT[i] = 6); // found
        new AtomicReference<>(steps).get().add(i -> OUT[i] = 14); // found
        Parallel.forEach(100, steps.get(1));
        IntConsumer[] array = {PLAIN, null};
        Arrays.fill(array, (IntConsumer) i -> OUT[i] = 7); // found
        System.arraycopy(new IntConsumer[] {i -> OUT[i] = 8}, 0, array, 0, 1); // found
        Parallel.forEach(100, array[0]);
        Map<String, IntConsumer> map = new HashMap<>(Map.of("plain", PLAIN));
        Parallel.forEach(100, map.computeIfAbsent(key, absent ->
            i -> OUT[i] = 9)); // found
    }

    static void nested(String key) {
        Map<String, List<IntConsumer>> map = new HashMap<>();
        map.put(key, newList());
        map.computeIfAbsent(key, absent -> new ArrayList<>()).add(i -> OUT[i] = 10); // found
        map.forEach((name, steps) -> steps.add(i -> OUT[i] = 11)); // found
        for (Map.Entry<String, List<IntConsumer>> entry : map.entrySet()) {
            Parallel.forEach(100, entry.getValue().get(0));
        }
    }

    private static void run(IntConsumer body) {
        Parallel.forEach(100, body);
    }

    static void calledBack() {
        run(PLAIN);
        List.<IntConsumer>of(i -> OUT[i] = 12).forEach(Detours::run); // found
    }

    static void stored() {
        List<Consumer<IntConsumer>> runners =
                List.of(body -> Parallel.forEach(100, body)); // unknown
        runners.get(0).accept(i -> OUT[i] = 13); // found
        List.<IntConsumer>of(i -> System.out.println(i)).forEach(runners.get(0));
    }

    static void built() {
        Stream.Builder<IntConsumer> builder = Stream.builder();
        builder.accept(i -> OUT[i] = 15); // found
        List.<IntConsumer>of(i -> OUT[i] = 16).forEach(builder); // found
        builder.build().forEach(step -> Parallel.forEach(100, step));
    }

    private static class Adder implements Consumer<List<IntConsumer>> {
        @Override
        public void accept(List<IntConsumer> steps) {
            steps.add(i -> System.out.println(i));
        }
    }

    static void innerContainersAreShared(String key) {
        IntConsumer[][] rows = {{PLAIN}};
        rows.clone()[0][0] = i -> System.out.println(i);
        Parallel.forEach(100, rows[0][0]); // unknown
        Map<String, List<IntConsumer>> map = new HashMap<>();
        map.computeIfAbsent(key, absent -> new ArrayList<>()).add(PLAIN);
        new ArrayList<>(map.values()).get(0).add(i -> System.out.println(i));
        Parallel.forEach(100, map.get(key).get(1)); // unknown
        List<IntConsumer> steps = newList();
        Optional.of(steps).ifPresent(new Adder());
        Parallel.forEach(100, steps.get(1)); // unknown
    }

    static void apart() {
        List<IntConsumer> steps = Objects.requireNonNull(newList());
        newList().add(i -> System.out.println(i));
        new ArrayList<>(steps).add(i -> System.out.println(i));
        List<IntConsumer> inJava = new ArrayList<>();
        inJava.addAll(steps);
        inJava.add(steps.get(0));
        inJava.add(i -> System.out.println(i));
        System.out.println("steps: " + steps);
        Parallel.forEach(100, steps.get(0));
    }

    static void callbacksAreNoElements() {
        IntStream.range(0, 3)
                .peek(k -> System.out.println(k))
                .<IntConsumer>mapToObj(k ->
                    i -> OUT[i] = k) // found
                .forEach(step -> Parallel.forEach(100, step));
        List<IntFunction<Integer>> list = List.of(i -> i); // found
        @SuppressWarnings("unchecked")
        IntFunction<Integer>[] array = list.toArray(IntFunction[]::new);
        Parallel.reduce(100, array[0], 0, Integer::sum); // found
    }

    private interface Safe extends IntConsumer {}

    private static void runIfSafe(IntConsumer body) {
        if (body instanceof Safe) {
            Parallel.forEach(100, (Safe) body);
        }
    }

    static void cast() {
        runIfSafe((Safe) i -> OUT[i] = 17); // found
        runIfSafe(i -> System.out.println(i));
    }

    private record Named(String name, IntConsumer body) {}

    static void twoObjects() {
        Named loop = new Named("loop", PLAIN);
        new Named("progress", i -> System.out.println(i)).body().accept(0); // doubtful
        Parallel.forEach(100, loop.body());
    }

    private static native void fillNatively(List<IntConsumer> steps);

    static void escaped() {
        List<IntConsumer> steps = newList();
        fillNatively(steps);
        Parallel.forEach(100, steps.get(1)); // unknown
    }

    static void hidden(Map<String, Object> context) {
        List<IntConsumer> steps = newList();
        context.put("steps", steps);
        Parallel.forEach(100, steps.get(1)); // unknown
    }

    static void fromOutside(boolean flag, IntConsumer given, Class<?> type) throws Exception {
        Parallel.forEach(100, flag ? PLAIN : given); // unknown
        Parallel.forEach(100, flag ? PLAIN : injected); // unknown
        Object made = type.getConstructor().newInstance();
        Parallel.forEach(100, flag ? PLAIN : (IntConsumer) made); // unknown
        IntConsumer loaded = ServiceLoader.load(IntConsumer.class).iterator().next();
        Parallel.forEach(100, flag ? PLAIN : loaded); // unknown
    }

    static void handedOut(Consumer<Consumer<IntConsumer>> framework) {
        Consumer<IntConsumer> runner = body -> Parallel.forEach(100, body); // unknown
        runner.accept(PLAIN);
        framework.accept(runner);
    }

    static void unread(boolean flag) {
        Parallel.forEach(100, flag ? PLAIN : new Orphan()); // unknown
    }

    /** The test deletes this class. */
    abstract static class Missing implements IntConsumer {}

    private static class Orphan extends Missing {
        @Override
        public void accept(int i) {}
    }
}
