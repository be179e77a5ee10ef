package messages;

import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;
import support.FreshJvm;

/** With {@code bc2cl.copies}, a forgotten put or get shows on any device, and in the least call. */
class CopiesTest {
    static final class Forgetful extends Kernel {
        final int[] values = {1};

        @Override
        public void run() {
            values[0] *= 2;
        }

        public static void main(String[] arguments) {
            int[] values = {1};
            try (Scope scope = Scope.keep(values)) {
                Parallel.forEach(1, i -> values[i] *= 2);
                System.out.print("no get: " + values[0]);
                scope.get(values);
                System.out.print(", get: " + values[0]);
            }
            Forgetful kernel = new Forgetful();
            kernel.setExplicit(true);
            kernel.execute(1).get(kernel.values);
            kernel.values[0] = 50;
            kernel.execute(1).get(kernel.values);
            System.out.println(", no put: " + kernel.values[0]);
        }
    }

    @Test
    void aForgottenTransferShows() {
        String output = new FreshJvm().options("-Dbc2cl.device=auto", "-Dbc2cl.copies=true")
                .run(Forgetful.class).assertSuccess();
        assertTrue(output.contains("no get: 1, get: 2, no put: 4"), output);
    }

    @Test
    void aBadValueIsNamed() {
        String output = new FreshJvm().options("-Dbc2cl.device=auto", "-Dbc2cl.copies=always")
                .run(Forgetful.class).output();
        assertTrue(output.contains("bc2cl.copies is \"always\", but must be true"), output);
    }
}
