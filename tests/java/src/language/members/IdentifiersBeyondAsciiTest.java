package language.members;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Names with letters beyond ASCII work and stay distinct from their look-alikes. */
@SuppressWarnings("checkstyle:MethodName")
class IdentifiersBeyondAsciiTest {
    static final class Names extends Kernel {
        final int[] 結果 = new int[16];
        int größe = 3, grüße = 40, gr__e = 500, ω = 6000;

        int удвоить(int α) {
            return 2 * α;
        }

        @Override
        public void run() {
            int índice = getGlobalId();
            結果[índice] = удвоить(índice) + größe + grüße + gr__e + ω;
        }
    }

    @Test
    void identifiersBeyondAscii() {
        Names kernel = new Names();
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact(2 * i + 6543, kernel.結果[i], "result " + i);
        }
    }
}
