package support;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.Paths;

/** JDKs from conda-forge. */
public final class OtherJdks {
    private OtherJdks() {
    }

    /** Installs the JDK if it is not there yet. */
    public static Path launcher(int version) {
        Path script = Paths.get(System.getProperty("tests.sourceRoot"), "scripts/environment");
        try {
            Process process = new ProcessBuilder("" + script, "jdk" + version, "openjdk=" + version)
                    .redirectError(ProcessBuilder.Redirect.INHERIT).start();
            String prefix =
                    new BufferedReader(new InputStreamReader(process.getInputStream())).readLine();
            if (prefix == null) {
                throw new AssertionError("JDK " + version + " cannot be installed");
            }
            return Paths.get(prefix, "bin/java");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
