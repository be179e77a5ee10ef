package fuzz.subject;

/**
 * A node of a list or a tree. Programs link nodes at will, so there may be cycles, and every walk
 * counts its steps.
 */
public final class Branch {
    public int value;
    public Branch left;
    public Branch right;

    public Branch(int value, Branch left, Branch right) {
        this.value = value;
        this.left = left;
        this.right = right;
    }

    /** A list that is made in a loop, in front of {@code rest}. */
    public static Branch chain(int length, Branch rest) {
        Branch head = rest;
        for (int i = 0; i < length; i++) {
            head = new Branch(head.value * 3 + i, head, null);
        }
        return head;
    }

    /** A tree that is made in a recursion. Its leaves all lead to {@code below}. */
    public static Branch grow(int size, Branch below) {
        if (size <= 0) {
            return below;
        }
        return new Branch(size + below.value, grow(size / 2, below), grow((size - 1) / 3, below));
    }

    /** Adds so many nodes as to a search tree, each at most twenty steps down. */
    public Branch insert(int count, int factor) {
        for (int i = 1; i <= count; i++) {
            int key = i * factor * 0x9E3779B9;
            Branch parent = this;
            for (int steps = 0; steps < 20 && parent.toward(key) != null; steps++) {
                parent = parent.toward(key);
            }
            if (key < parent.value) {
                parent.left = new Branch(key, parent.left, null);
            } else {
                parent.right = new Branch(key, null, parent.right);
            }
        }
        return this;
    }

    private Branch toward(int key) {
        return key < value ? left : right;
    }

    /** The child that the lowest bit prefers, or else the other, or else this node. */
    public Branch child(int bits) {
        Branch child = (bits & 1) == 0 && left != null || right == null ? left : right;
        return child == null ? this : child;
    }

    /** Depends on the values along one path. */
    public int walk(int bits) {
        int digest = 0;
        Branch branch = this;
        for (int steps = 0; steps < 12; steps++) {
            digest = 31 * digest + branch.value;
            branch = branch.child(bits >> steps);
        }
        return digest;
    }

    public int sum(int depth) {
        return depth == 0 ? value
                : value + (left == null ? 1 : left.sum(depth - 1))
                        + 3 * (right == null ? 2 : right.sum(depth - 1));
    }
}
