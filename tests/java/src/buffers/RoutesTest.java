package buffers;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parallel.Place;
import stress.Additions;
import support.FreshJvm;

/** The ways in which large buffers reach a device. */
class RoutesTest {
    @ParameterizedTest
    @CsvSource({"shared, 1g, from: used in place", "copies, 1g, from: copied",
        "copies, 300k, from: too large"})
    void aReadOnlyMappingAndADirectBuffer(String memory, String cap, String route,
            @TempDir Path folder) {
        String output = new FreshJvm().options("-Dbc2cl.explain=true", "-Dbc2cl.strict=true",
                "-Dbc2cl.deviceMemory=" + cap, "-XX:TieredStopAtLevel=1")
                .run(Additions.class, memory, "" + folder.resolve("file")).assertSuccess();
        boolean mustCopy = memory.equals("shared") && Place.SHARED.hasOwnMemory();
        assertTrue(output.contains(mustCopy ? "from: copied" : route), output);
    }
}
