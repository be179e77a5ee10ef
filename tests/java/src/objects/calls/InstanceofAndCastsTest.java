package objects.calls;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * instanceof, its patterns and casts follow the object's own class, and null is an instance of
 * nothing.
 */
class InstanceofAndCastsTest {
    interface Token {}

    record Digit(int value) implements Token {}

    record Sign(boolean negative) implements Token {}

    static int weigh(Object token) {
        if (token instanceof Digit digit && digit.value() > 0) {
            return digit.value();
        }
        if (token instanceof Sign) {
            return ((Sign) token).negative() ? -10 : 10;
        }
        return token instanceof Token ? 100 : 1000;
    }

    @Test
    void instanceofAndCasts() {
        Token[] tokens = {new Digit(7), new Sign(true), null, new Digit(0), new Sign(false)};
        int[] out = new int[5];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = weigh(tokens[i]) + weigh(new Digit(i));
            }
        };
        kernel.execute(5);
        assertOnDevice(kernel);
        assertExact(new int[] {107, -9, 1002, 103, 14}, out, "out");
    }
}
