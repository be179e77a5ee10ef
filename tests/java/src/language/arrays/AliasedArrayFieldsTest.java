package language.arrays;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Two fields that refer to one array see each other's writes, and stop doing so once they differ.
 */
class AliasedArrayFieldsTest {
    static final class Update extends Kernel {
        int[] first, second;

        @Override
        public void run() {
            int i = getGlobalId();
            first[i] = 1;
            second[i] += 10;
            first[i] += 100;
        }
    }

    @Test
    void aliasedArrayFields() {
        Update kernel = new Update();
        kernel.first = kernel.second = new int[4];
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new int[] {111, 111, 111, 111}, kernel.first, "aliased");

        kernel.second = new int[4];
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new int[] {101, 101, 101, 101}, kernel.first, "first");
        assertExact(new int[] {10, 10, 10, 10}, kernel.second, "second");
    }
}
