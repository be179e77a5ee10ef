package objects.made;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;

import com.aparapi.Kernel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import support.Computation;

/** Linked objects and arrays made in a kernel, whose number and length only the launch knows. */
class LaunchSizedStructuresTest {
    private static final class Node {
        private final Node[] children = new Node[3];
        private int visits;
    }

    private static final class Trie extends Computation {
        private int words = 2;

        @Override
        protected long compute(int item) {
            Node root = new Node();
            long trace = 0;
            for (int word = 0; word < words; word++) {
                Node node = root;
                for (int letter = item % 5; letter >= 0; letter--) {
                    int branch = (word * word + letter * item + word / 3) % 3;
                    if (node.children[branch] == null) {
                        node.children[branch] = new Node();
                    }
                    node = node.children[branch];
                    trace = trace * 31 + node.visits++;
                }
            }
            return trace;
        }
    }

    @Test
    void nodesMadeInCountedLoopsEachGetASlot() {
        Trie trie = new Trie();
        trie.assertSameAsJvm(40);
        trie.words = 90;
        trie.assertSameAsJvm(40);
    }

    @Test
    void nodesMadeInAnUncountedLoopGetRoom() {
        int[] lengths = {3, 5000};
        long[] depths = new long[2];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                Node head = null;
                for (int i = 0; i < lengths[getGlobalId()]; i++) {
                    Node next = head;
                    head = new Node();
                    head.children[0] = next;
                }
                for (; head != null; head = head.children[0]) {
                    depths[getGlobalId()]++;
                }
            }
        };
        kernel.execute(2);
        assertTrue(kernel.isRunningCL());
        assertExact(new long[] {3, 5000}, depths, "depths");
    }

    private static int[] differences(int[] row) {
        int[] next = new int[row.length - 1];
        for (int i = 0; i < next.length; i++) {
            next[i] = row[i + 1] * 3 - row[i];
        }
        return next;
    }

    @Test
    void arraysMadeLikeEarlierOnesStayBounded() {
        int[] start = {3, 1, 4, 1, 5, 9, 2, 6};
        new Computation() {
            @Override
            protected long compute(int item) {
                int[] row = start.clone();
                row[0] = item;
                try {
                    while (row.length > item % 4) {
                        row = differences(row);
                    }
                } catch (NegativeArraySizeException unexpected) {
                    return -1;
                }
                return Arrays.hashCode(row);
            }
        }.assertSameAsJvm(16);
    }
}
