package fuzz.seeds;

import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.PriorityQueue;
import java.util.TreeMap;

/** Kernels that use the JDK's own classes. */
final class JdkSeeds {
    private JdkSeeds() {
    }

    static final class Reading extends Item {
        String[] words;

        @Override
        int compute(int id, int number) {
            String word = words[id];
            return switch (word) {
                case "one", "\u732b" -> word.hashCode();
                case "two" -> word.compareTo(words[number]);
                default -> word.substring(number & 1).indexOf('a') + "ACGT".charAt(id & 3);
            };
        }
    }

    static final class Building extends Item {
        @Override
        int compute(int id, int number) {
            StringBuilder text = new StringBuilder("-");
            for (int rest = number; rest > 0; rest /= 7) {
                text.append(rest % 7);
            }
            try {
                return Integer.parseInt(text + "" + id);
            } catch (NumberFormatException e) {
                return text.reverse().length();
            }
        }
    }

    static final class HostCollections extends Item {
        ArrayList<Integer> list;
        BitSet bits;

        @Override
        int compute(int id, int number) {
            int sum = bits.nextSetBit(id);
            for (int each : list) {
                sum += bits.get(each) ? each : list.get(number);
            }
            return sum;
        }
    }

    static final class Queues extends Item {
        @Override
        int compute(int id, int number) {
            ArrayDeque<Integer> open = new ArrayDeque<>();
            PriorityQueue<Integer> best = new PriorityQueue<>();
            for (open.push(number); !open.isEmpty(); best.add(open.pop())) {
                if (open.peek() > best.size()) {
                    open.addLast(open.peek() / 2);
                }
            }
            return best.poll();
        }
    }

    static final class Counting extends Item {
        @Override
        int compute(int id, int number) {
            HashMap<Integer, Integer> counts = new HashMap<>();
            for (int i = 0; i < number; i++) {
                counts.merge(i * id % 7, 1, Integer::sum);
            }
            return counts.getOrDefault(3, counts.size());
        }
    }

    static final class Sorted extends Item {
        @Override
        int compute(int id, int number) {
            TreeMap<Integer, Integer> sorted = new TreeMap<>();
            for (int i = 0; i <= number; i++) {
                sorted.put(i * id % 7, i);
            }
            return sorted.firstKey();
        }
    }

    static final class Values extends Item {
        @Override
        int compute(int id, int number) {
            return LocalDate.ofEpochDay(number).getDayOfMonth()
                    + BigInteger.valueOf(number).shiftLeft(id).bitCount();
        }
    }
}
