package objects.host;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The kernel walks a tree of objects built on the host. */
class LinkedObjectsTest {
    record Node(int key, Node left, Node right) {
        static Node balanced(int from, int to) {
            int middle = (from + to) / 2;
            return from >= to
                    ? null
                    : new Node(3 * middle, balanced(from, middle), balanced(middle + 1, to));
        }
    }

    static int depthOf(Node root, int key) {
        int depth = 0;
        for (Node node = root; node != null; node = key < node.key() ? node.left() : node.right()) {
            if (node.key() == key) {
                return depth;
            }
            depth++;
        }
        return -depth;
    }

    @Test
    void linkedObjects() {
        Node root = Node.balanced(0, 20);
        int[] out = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = depthOf(root, getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(depthOf(root, i), out[i], "depth of " + i);
        }
    }
}
