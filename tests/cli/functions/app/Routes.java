package app;

import bc2cl.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** The ways in which a function gets to Parallel. A comment marks each line that has one. */
class Routes {
    private static final int[] OUT = new int[100];
    private static final IntConsumer CONSTANT = i -> OUT[i] = 1; // found

    private final List<IntConsumer> steps = new ArrayList<>();
    private final IntConsumer given;

    private interface Loop {
        void run(int count, IntConsumer body);
    }

    private static final class Filler implements IntConsumer {
        @Override
        public void accept(int i) {
            OUT[i] = 2; // found
        }
    }

    Routes(IntConsumer given) {
        this.given = Objects.requireNonNull(given);
        steps.add(i -> OUT[i] = 3); // found
    }

    static Routes create() {
        return new Routes(i -> OUT[i] = 4); // found
    }

    private static IntConsumer filling(int value) {
        return i -> OUT[i] = value; // found
    }

    private static <T> T same(T value) {
        return value;
    }

    private static void fill(int i) {
        OUT[i] = 5;
    }

    void fields() {
        Parallel.forEach(100, CONSTANT);
        Parallel.forEach(100, given);
        for (IntConsumer step : steps) {
            Parallel.forEach(100, step);
        }
    }

    static void locals(boolean flag) {
        IntConsumer body = System.out::println;
        body.accept(0);
        body = i -> OUT[i] = 6; // found
        if (flag) {
            body = Routes::fill; // found
        }
        Parallel.forEach(100, body);
        Parallel.forEach(100, new Filler());
    }

    static void results() {
        Parallel.forEach(100, filling(7));
        IntConsumer quiet = i -> OUT[i] = 8; // found
        IntConsumer loud = i -> System.out.println(i);
        same(loud).accept(0);
        Parallel.forEach(100, same(quiet));
        Supplier<IntConsumer> supplier = () ->
            i -> OUT[i] = 9; // found
        Parallel.forEach(100, supplier.get());
    }

    static void containers(String key) {
        IntConsumer[] array = {i -> OUT[i] = 10}; // found
        Parallel.forEach(100, array[0]);
        Map<String, IntConsumer> map = Map.of("a", i -> OUT[i] = 11); // found
        Parallel.forEach(100, map.get(key));
    }

    static void wrappers() {
        Wrapper.repeat(i -> OUT[i] = 12); // found
        Loop loop = Parallel::forEach;
        loop.run(100, i -> OUT[i] = 13); // found
        Consumer<IntConsumer> onDevice = body -> Parallel.forEach(100, body);
        Consumer<IntConsumer> inJava = body -> body.accept(0);
        onDevice.accept(i -> OUT[i] = 14); // found
        inJava.accept(i -> System.out.println(i));
        IntConsumer later = i -> OUT[i] = 15; // found
        Parallel.async(() -> Parallel.forEach(100, later));
    }

    static void map(IntUnaryOperator function) {
        Parallel.forEach(100, i -> OUT[i] = function.applyAsInt(i)); // found
    }

    static void captures() {
        map(i -> i * 7016);
    }
}
