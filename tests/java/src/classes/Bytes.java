package classes;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Class files, and edits to them that keep every length. It is Java 8, as the agent is. */
final class Bytes {
    private Bytes() {
    }

    static String fileName(Class<?> type) {
        return type.getName().replace('.', '/') + ".class";
    }

    static byte[] of(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + fileName(type))) {
            StringBuilder file = new StringBuilder();
            for (int next = in.read(); next >= 0; next = in.read()) {
                file.append((char) next);
            }
            return file.toString().getBytes(StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] replace(byte[] file, String old, String replacement) {
        return new String(file, StandardCharsets.ISO_8859_1).replace(old, replacement)
                .getBytes(StandardCharsets.ISO_8859_1);
    }
}
