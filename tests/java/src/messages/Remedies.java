package messages;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/** The remedies in the translator's table. */
final class Remedies {
    static final Path ROOT = Path.of(System.getProperty("tests.sourceRoot"));
    /** From the name that C has for a remedy to its text. */
    static final Map<String, String> TEXTS =
            Pattern.compile("X\\((\\w+), \"(.*)\"\\)")
                    .matcher(read(ROOT.resolve("codegen/diagnostics/reasons.h"))).results()
                    .collect(toMap(row -> "REMEDY_" + row.group(1), row -> row.group(2)));

    private Remedies() {
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
