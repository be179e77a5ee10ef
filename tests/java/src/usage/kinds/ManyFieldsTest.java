package usage.kinds;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Kernel;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import support.Computation;

/** More arrays than travel in one parcel, and more locals than a byte can number. */
class ManyFieldsTest {
    private static final int COUNT = 150;

    @Test
    @Tag("long")
    void hundredsOfFieldsAndLocals(@TempDir Path folder)
            throws IOException, ReflectiveOperationException {
        StringBuilder fields = new StringBuilder();
        StringBuilder body = new StringBuilder("long sum = item;");
        for (int i = 0; i < COUNT; i++) {
            fields.append("int[] a# = {#, -#}; double s# = #.5;".replace("#", "" + i));
            body.append("long v# = a#[item] * (long) s#; sum = 3 * sum + v#;".replace("#", "" + i));
        }
        Path source = Files.writeString(folder.resolve("Wide.java"),
                "public class Wide extends support.Computation {" + fields
                + "protected long compute(int item) {" + body + "return sum; } }");
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none",
                source.toString()));
        try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()},
                Kernel.class.getClassLoader())) {
            ((Computation) loader.loadClass("Wide").getConstructor().newInstance())
                    .assertSameAsJvm(2);
        }
    }
}
