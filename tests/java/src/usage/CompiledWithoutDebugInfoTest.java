package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A kernel with no debug tables, from its own class loader, may reuse local slots for other types.
 */
class CompiledWithoutDebugInfoTest {
    static final String SOURCE = """
            public class Stripped extends com.aparapi.Kernel {
                final long[] out;
                int 𝑥 = 100; // a name outside the Basic Multilingual Plane
                public Stripped(long[] out) { this.out = out; }
                public void run() {
                    int i = getGlobalId();
                    long total = 0;
                    for (int k = 0; k < 3; k++) { float half = 0.5f * i; total += (long) half; }
                    for (long big = 1L << 33; big < 1L << 35; big *= 2) {
                        int sign = i % 2;
                        total += big * sign;
                    }
                    int last;
                    if (i > 7) last = 𝑥; else last = 200;
                    out[i] = total + last;
                }
            }""";

    @Test
    void compiledWithoutDebugInfo(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Stripped.java"), SOURCE);
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, "-g:none",
                "-encoding", "UTF-8", "-proc:none", "-cp", System.getProperty("java.class.path"),
                source.toString());
        assertExact(0, status, "javac");
        try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            long[] out = new long[16];
            Kernel kernel = (Kernel) loader.loadClass("Stripped")
                                    .getConstructor(long[].class)
                                    .newInstance(out);
            kernel.execute(16);
            assertOnDevice(kernel);
            for (int i = 0; i < 16; i++) {
                assertExact(3 * (i / 2) + i % 2 * (3L << 33) + (i > 7 ? 100 : 200), out[i],
                        "out[" + i + "]");
            }
        }
    }
}
