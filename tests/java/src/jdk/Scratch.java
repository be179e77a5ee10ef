package jdk;

import static jdk.Loops.all;
import static jdk.Loops.bit;
import static jdk.Loops.compare;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** Collections and streams that each work-item makes for itself. */
final class Scratch {
    private Scratch() {
    }

    static void run() {
        compare("list", i -> middleDivisor(720 * (i + 1)));
        compare("queues", Scratch::thirdLargestBelow);
        compare("locked stack", Scratch::digitsBackwards);
        compare("map", Scratch::countRemainders);
        compare("list of lambdas", i -> {
            List<IntSupplier> steps = new ArrayList<>();
            steps.add(() -> 3 * i);
            steps.add(() -> i - 7);
            return steps.get(i % 2).getAsInt();
        });
        compare("long list of arrays", i -> {
            List<int[]> pairs = new ArrayList<>();
            for (int k = 0; k <= (i == 7 ? 600 : i); k++) {
                pairs.add(new int[] {k, i * k});
            }
            return pairs.get(pairs.size() / 2)[1];
        });
        compare("bounded views", Scratch::sumViews);
        compare("identity hashes", Scratch::searchGraph);
        compare("atomic references", Scratch::updateReferences);
        compare("stream", i -> IntStream.range(0, i).filter(k -> k % 3 != 0).map(k -> k * i).sum());
        compare("generic arrays", i -> {
            List<Integer> numbers = new ArrayList<>(Arrays.asList(i, 7, -i));
            Number[] copied = numbers.toArray(new Number[i % 5]);
            Integer[] made = new LinkedList<>(numbers).toArray(new Integer[0]);
            return all(Arrays.hashCode(copied), Arrays.hashCode(made),
                    bit(copied instanceof Integer[]));
        });
    }

    static int middleDivisor(int number) {
        List<Integer> divisors = new ArrayList<>();
        for (int divisor = 1; divisor <= number; divisor++) {
            if (number % divisor == 0) {
                divisors.add(divisor);
            }
        }
        return divisors.get(divisors.size() / 2);
    }

    private static int thirdLargestBelow(int root) {
        Deque<Integer> open = new ArrayDeque<>();
        PriorityQueue<Integer> best = new PriorityQueue<>();
        open.push(root);
        while (!open.isEmpty()) {
            int node = open.pop();
            best.add(node * 73 % 127);
            if (best.size() > 3) {
                best.poll();
            }
            for (int child = 2 * node + 1; child <= 2 * node + 2 && child < 127; child++) {
                open.push(child);
            }
        }
        return best.peek();
    }

    private static long digitsBackwards(int number) {
        Stack<Integer> digits = new Stack<>();
        for (int rest = number * 9973; rest > 0; rest /= 2) {
            digits.push(rest % 2);
        }
        long sum = 0;
        synchronized (digits) {
            while (!digits.empty()) {
                sum = 3 * sum + digits.pop();
            }
        }
        return sum;
    }

    /** The first zero differs from the key that ends its view only in sign. */
    private static long sumViews(int i) {
        TreeSet<Double> keys = new TreeSet<>();
        for (int k = -3; k < 5; k++) {
            keys.add(k * (i % 2 == 0 ? -0.0 : i) * k * k);
        }
        keys.add(Double.NaN);
        long sum = keys.headSet(0.0).size();
        for (double key : keys.subSet(-200.0, Double.NaN)) {
            sum = 3 * sum + (long) key;
        }
        return sum;
    }

    private static final class Vertex {
        final int number;

        Vertex(int number) {
            this.number = number;
        }
    }

    private static long searchGraph(int start) {
        List<Vertex> vertices = new ArrayList<>();
        for (int k = 0; k < 30; k++) {
            vertices.add(new Vertex(k / 2));
        }
        Vertex first = vertices.get(start % 30);
        int hash = first.hashCode();
        Set<Vertex> seen = new HashSet<>();
        Map<Vertex, Integer> depths = new IdentityHashMap<>();
        for (Vertex at = first; seen.add(at); at = vertices.get((7 * at.number + start) % 30)) {
            depths.put(at, seen.size());
        }
        return all(seen.size(), depths.getOrDefault(vertices.get(3), -1),
                bit(seen.contains(new Vertex(first.number))),
                bit(hash == System.identityHashCode(first)), bit(hash >= 0));
    }

    private static long updateReferences(int i) {
        AtomicReference<Long> sum = new AtomicReference<>(1000L);
        long old = sum.getAndUpdate(value -> value + i);
        long product = sum.accumulateAndGet(3L, (value, factor) -> value * factor);
        // This function is called again until it leaves the reference alone.
        long raised = sum.updateAndGet(value -> {
            if (value < 3100) {
                sum.lazySet(value + 40);
            }
            return -value;
        });
        Vertex first = new Vertex(i);
        AtomicReference<Vertex> best = new AtomicReference<>(first);
        return all(old, product, raised, sum.getAndAccumulate(1L, Long::sum), sum.get(),
                bit(best.compareAndSet(i % 2 == 0 ? first : new Vertex(i), new Vertex(-1))),
                best.getAndSet(null).number);
    }

    private static long countRemainders(int limit) {
        Map<Integer, Integer> counts = new HashMap<>();
        for (int k = 0; k < limit; k++) {
            // The first keys all collide in a small table, which grows for that.
            int key = k < 10 ? 16 * k : k * k % 61;
            counts.put(key, counts.getOrDefault(key, 0) + 1);
        }
        long order = 0;
        for (int key : counts.keySet()) {
            order = 31 * order + key;
        }
        return all(order, counts.getOrDefault(1, -1));
    }
}
