package reliability;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import stress.Arenas;

/** The memory of an arena lasts as long as a call that uses it. */
class ArenaTest {
    @TempDir
    Path folder;

    private void closeArenas(int version, String option) {
        Jdk.jvm(version).options(option, "-Dbc2cl.strict=true")
                .environment("POCL_DEVICES", "pthread basic").limit(120)
                .run(Arenas.class, "" + folder.resolve("file")).assertSuccess();
    }

    @Test
    void anArenaCannotBeClosedDuringACall() {
        closeArenas(17, "--add-modules=jdk.incubator.foreign");
    }

    @ParameterizedTest
    @Tag("long")
    @ValueSource(ints = {21, 25})
    void norOnLaterJdks(int version) {
        closeArenas(version, "--enable-preview");
    }
}
