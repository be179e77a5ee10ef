package fuzz.seeds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Kernels whose allocation has no bound, or that hand new objects to the host. */
final class HeapSeeds {
    private HeapSeeds() {
    }

    static final class Branch {
        int value;
        Branch left;
        Branch right;
    }

    static Branch grow(int size, Branch leaf) {
        if (size <= 0) {
            return leaf;
        }
        Branch branch = new Branch();
        branch.value = size;
        branch.left = grow(size / 2, leaf);
        branch.right = grow(size / 3, branch);
        return branch;
    }

    static final class Jagged extends Item {
        @Override
        int compute(int id, int number) {
            long[][] rows = new long[number][];
            for (int i = 0; i < rows.length; i++) {
                rows[i] = new long[numbers[i] + 1];
                rows[i][0] = i > 0 ? rows[i - 1].length : id;
            }
            return (int) rows[id][0] + (new byte[number][id])[0].length;
        }
    }

    static final class Growing extends Item {
        @Override
        int compute(int id, int number) {
            return grow(number, null).left.value;
        }
    }

    static final class Nested extends Item {
        @Override
        int compute(int id, int number) {
            Map<Integer, List<Integer>> groups = new HashMap<>();
            for (int i = 0; i < number; i++) {
                groups.computeIfAbsent(i % 5, key -> new ArrayList<>()).add(i);
            }
            return groups.get(id).size();
        }
    }

    static final class NewArrays extends Item {
        double[][] results;

        @Override
        int compute(int id, int number) {
            double[] old = results[id];
            results[id] = new double[number];
            results[id][0] = old[0];
            return old.length;
        }
    }

    static final class NewObjects extends Item {
        Branch[] trees;
        Branch[] leaves;

        @Override
        int compute(int id, int number) {
            Branch tree = grow(number, trees[id]);
            trees[id] = tree;
            leaves[id] = tree.left;
            tree.left.right = tree;
            return ++trees[id].value;
        }
    }

    static final class NewStringsAndLists extends Item {
        String[] names;
        Object[] results;

        @Override
        int compute(int id, int number) {
            List<String> list = new ArrayList<>();
            for (int i = 0; i < number; i++) {
                list.add(names[id] + i);
            }
            names[id] = "item " + id;
            results[id] = list;
            return list.size();
        }
    }
}
