package fuzz.subject;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * The host's collections, and what programs do to collections and to arrays of any length that
 * takes a loop or a test. A loop over a collection is here, where nothing can change it meanwhile.
 */
public final class Containers {
    private Containers() {
    }

    /** Up to twenty small numbers, in a list of some class. */
    static List<Integer> nextList(SplittableRandom random) {
        List<Integer> numbers = random.ints(random.nextInt(21), -8, 200).boxed().toList();
        return switch (random.nextInt(4)) {
            case 0 -> new LinkedList<>(numbers);
            case 1 -> Arrays.asList(numbers.toArray(Integer[]::new));
            default -> new ArrayList<>(numbers);
        };
    }

    /** Its keys are from 0 to 63, and so no bin is long enough to become a tree. */
    static Map<Integer, Integer> nextMap(SplittableRandom random) {
        Map<Integer, Integer> map = switch (random.nextInt(4)) {
            case 0 -> new TreeMap<>();
            case 1 -> new LinkedHashMap<>();
            default -> new HashMap<>();
        };
        random.ints(random.nextInt(40), 0, 64).forEach(key -> map.put(key, Edges.nextInt(random)));
        return map;
    }

    /** Depends on each element, and on their order. */
    public static int digest(Iterable<Integer> numbers) {
        int digest = 1;
        for (int number : numbers) {
            digest = 31 * digest + number;
        }
        return digest;
    }

    public static int digest(Map<Integer, Integer> map) {
        int digest = 1;
        for (Map.Entry<Integer, Integer> entry : map.entrySet()) {
            digest = 31 * digest + 7 * entry.getKey() + entry.getValue();
        }
        return digest;
    }

    public static long digest(long[][] rows) {
        long digest = 1;
        for (long[] row : rows) {
            digest = 31 * digest + row.length + row[0] + 3 * row[row.length - 1];
        }
        return digest;
    }

    public static int orZero(Integer number) {
        return number == null ? 0 : number;
    }

    public static <T> T at(List<T> list, int index, T otherwise) {
        return list.isEmpty() ? otherwise : list.get(Math.floorMod(index, list.size()));
    }

    public static long at(long[] row, int index) {
        return row[Math.floorMod(index, row.length)];
    }

    public static long[] at(long[][] rows, int index) {
        return rows[Math.floorMod(index, rows.length)];
    }

    public static long[] set(long[] row, int index, long value) {
        row[Math.floorMod(index, row.length)] = value;
        return row;
    }

    public static long[][] set(long[][] rows, int index, long[] row) {
        rows[Math.floorMod(index, rows.length)] = row;
        return rows;
    }

    /** Inserts, removes or overwrites one element. */
    public static <T> void edit(List<T> list, int choice, T element) {
        if (list.isEmpty() || (choice & 3) == 0) {
            list.add(Math.floorMod(choice >> 2, list.size() + 1), element);
        } else if ((choice & 3) == 1) {
            list.remove(Math.floorMod(choice >> 2, list.size()));
        } else {
            list.set(Math.floorMod(choice >> 2, list.size()), element);
        }
    }

    public static <C extends Collection<Integer>> C fill(C numbers, int count, int factor) {
        for (int i = 0; i < count; i++) {
            numbers.add(i * factor % 1000);
        }
        return numbers;
    }

    public static <M extends Map<Integer, Integer>> M fill(M map, int count, int factor) {
        for (int key = 0; key < count; key++) {
            map.put(key, key * factor);
        }
        return map;
    }

    public static long[] fill(long[] row, int factor) {
        for (int i = 0; i < row.length; i++) {
            row[i] += (i + 1L) * factor;
        }
        return row;
    }

    /** Rows whose lengths are among the sizes, from {@code first} on. */
    public static long[][] jagged(int count, int[] sizes, int first) {
        long[][] rows = new long[count + 1][];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new long[sizes[first + i & 63] + 1];
            rows[i][0] = first + i;
        }
        return rows;
    }

    /** Puts the numbers below {@code count} in the lists of their remainders. */
    public static HashMap<Integer, ArrayList<Integer>> group(int count, int divisor) {
        HashMap<Integer, ArrayList<Integer>> groups = new HashMap<>();
        for (int i = 0; i < count; i++) {
            groups.computeIfAbsent(i % divisor, key -> new ArrayList<>()).add(i);
        }
        return groups;
    }

    /** Lists of up to three numbers. */
    public static ArrayList<ArrayList<Integer>> nest(int count, int factor) {
        ArrayList<ArrayList<Integer>> lists = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            lists.add(fill(new ArrayList<>(), i & 3, factor));
        }
        return lists;
    }
}
