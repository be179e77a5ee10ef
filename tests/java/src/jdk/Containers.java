package jdk;

import static jdk.Loops.COUNT;
import static jdk.Loops.all;
import static jdk.Loops.bit;
import static jdk.Loops.check;
import static jdk.Loops.compare;
import static jdk.Loops.require;

import bc2cl.Parallel;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;

/** Collections that the host has made, and a kernel reads or changes. */
final class Containers {
    private Containers() {
    }

    static void run() {
        lists();
        hashedMaps();
        orderedMaps();
        enumsAndBits();
        concurrentMaps();
        compare("enums by class", Containers::byClass);
        check("a collection for each work-item", Containers::growOwn);
    }

    private static final class Rows implements IntConsumer {
        final List<List<Integer>> lists = new ArrayList<>();
        final List<Map<Integer, Integer>> maps = new ArrayList<>();

        Rows() {
            for (int i = 0; i < COUNT; i++) {
                lists.add(i % 2 == 0 ? new ArrayList<>() : new ArrayList<>(Arrays.asList(i)));
                maps.add(new HashMap<>());
            }
        }

        @Override
        public void accept(int i) {
            for (int k = 0; k < i % 20; k++) {
                lists.get(i).add(k * i);
                maps.get(i).put(4 * k, i);
            }
        }
    }

    /** New lists all have the same empty array, and some of the keys collide. */
    private static void growOwn() {
        Rows actual = new Rows();
        Rows expected = new Rows();
        Parallel.forEach(COUNT, actual);
        for (int i = 0; i < COUNT; i++) {
            expected.accept(i);
        }
        require(expected.lists.equals(actual.lists), "the lists are " + actual.lists);
        require(expected.maps.equals(actual.maps), "the maps are " + actual.maps);
    }

    private static void concurrentMaps() {
        Map<Integer, Integer> squares = new ConcurrentHashMap<>();
        for (int key = 0; key < 5 * COUNT; key += 5) {
            squares.put(key * key, key);
        }
        Set<String> words = ConcurrentHashMap.newKeySet();
        words.addAll(Arrays.asList("Aa", "BB"));
        compare("concurrent maps", i -> {
            long sum = 0;
            for (int root : squares.values()) {
                sum = 3 * sum + root;
            }
            return all(sum, squares.getOrDefault(i * i, -1), bit(squares.containsKey(25 * i)),
                    squares.size(), bit(words.contains(i % 2 == 0 ? "BB" : "C#")));
        });
    }

    private enum Sign {
        PLUS { },
        MINUS { },
        NONE
    }

    private static long byClass(int i) {
        Sign sign;
        try {
            sign = Sign.valueOf(i % 3 == 0 ? "MINUS" : i % 3 == 1 ? "PLUS" : "plus");
        } catch (IllegalArgumentException unknown) {
            sign = Sign.class.getEnumConstants()[2];
        }
        Map<Sign, Integer> counts = new EnumMap<>(Sign.class);
        counts.put(sign, i);
        Set<Sign> others = EnumSet.complementOf(EnumSet.of(sign));
        others.remove(Sign.NONE);
        return all(counts.getOrDefault(Sign.MINUS, -1), others.size(), sign.compareTo(Sign.MINUS),
                bit(others.contains(Sign.PLUS)), bit(sign.getDeclaringClass() == Sign.class));
    }

    private static void lists() {
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            numbers.add(i * i % 300);
        }
        List<List<Integer>> lists = Arrays.asList(numbers, new LinkedList<>(numbers),
                Collections.unmodifiableList(numbers), Arrays.asList(4, 9, 200),
                Collections.emptyList());
        compare("lists", i -> {
            List<Integer> list = lists.get(i % lists.size());
            long sum = 0;
            for (int number : list) {
                sum = 3 * sum + number;
            }
            return all(sum, list.isEmpty() ? 0 : list.get(i % list.size()), list.indexOf(i * 3));
        });
    }

    private static void hashedMaps() {
        Map<Integer, Double> rates = new HashMap<>();
        Set<Long> colliding = new HashSet<>();
        Map<String, Integer> names = new HashMap<>();
        Map<DayOfWeek, Integer> hours = new HashMap<>();
        for (int key = 0; key < 500; key += 3) {
            rates.put(key, key / 7.0);
            colliding.add((long) key << 20);
            hours.put(DayOfWeek.of(1 + key % 5), key);
        }
        names.put("one", 1);
        names.put("\u732b", 2);
        String[] keys = {new String("one"), "two", "\u732b", null};
        compare("hash maps", i -> all(Double.doubleToLongBits(rates.getOrDefault(5 * i, 1.0)),
                bit(colliding.contains((long) i << 20)), names.getOrDefault(keys[i & 3], -1),
                hours.getOrDefault(DayOfWeek.of(1 + i % 7), -1)));
    }

    private static void orderedMaps() {
        TreeMap<Integer, Integer> steps = new TreeMap<>();
        Map<Integer, Integer> linked = new LinkedHashMap<>();
        for (int key = 90; key >= 0; key -= 9) {
            steps.put(key, key * key);
            linked.put(key, key + 1);
        }
        compare("ordered maps and views", i -> {
            long sum = steps.floorEntry(i).getValue() + steps.getOrDefault(i, 0);
            for (Map.Entry<Integer, Integer> entry : linked.entrySet()) {
                sum = 3 * sum + entry.getKey() * entry.getValue();
            }
            for (int key : steps.keySet()) {
                sum = 5 * sum + key;
            }
            return sum;
        });
    }

    private static void enumsAndBits() {
        Map<DayOfWeek, Integer> hours = new EnumMap<>(DayOfWeek.class);
        hours.put(DayOfWeek.FRIDAY, 6);
        Set<DayOfWeek> weekend = EnumSet.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
        Object[] keys = {DayOfWeek.FRIDAY, DayOfWeek.SUNDAY, java.time.Month.MAY, "FRIDAY", null};
        BitSet bits = BitSet.valueOf(new long[] {0x8421_0000_1248L, 5});
        compare("enums and bits", i -> all(hours.getOrDefault(keys[i % 5], 8),
                bit(weekend.contains(keys[i % 5])), bit(bits.get(i)), bits.nextSetBit(i),
                bits.cardinality()));
    }
}
