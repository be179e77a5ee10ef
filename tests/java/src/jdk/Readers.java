package jdk;

import static jdk.Loops.all;
import static jdk.Loops.bit;
import static jdk.Loops.compare;

import java.io.BufferedReader;
import java.io.CharArrayReader;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;

/** Readers and writers of text in memory. */
final class Readers {
    private static final String[] TEXTS =
        {"", "\n", "one", "one\ntwo\n", "a\r\nb\rc\n\n\r", "\u732b\r\n\u00e9 last"};

    private Readers() {
    }

    static void run() {
        compare("reading lines", i -> read(text(i), i));
        compare("streams of lines",
            i -> new BufferedReader(new CharArrayReader(text(i).toCharArray()), 1 + i / 6).lines()
                    .mapToLong(String::hashCode).reduce(1, (hash, next) -> 31 * hash + next));
        compare("writing", i -> write(text(i), i));
    }

    private static String text(int i) {
        return TEXTS[i % TEXTS.length];
    }

    /** Some close their source first, and so get an exception. */
    private static long read(String text, int i) {
        Reader source = new StringReader(text);
        try (BufferedReader reader = new BufferedReader(source)) {
            if (i % 7 == 0) {
                source.close();
            }
            reader.mark(9);
            long hash = all(reader.read(), reader.skip(i / 32), bit(reader.ready()));
            if (i % 5 == 0) {
                reader.reset();
            }
            for (String line; (line = reader.readLine()) != null;) {
                hash = 31 * hash + line.hashCode();
            }
            return hash;
        } catch (IOException closed) {
            return -1;
        }
    }

    private static long write(String text, int i) {
        try (StringWriter whole = new StringWriter();
                CharArrayWriter part = new CharArrayWriter()) {
            part.append(text).append('|').write('a' + i);
            whole.write(text);
            whole.append("digits", 1, 1 + i % 5).write(i);
            part.writeTo(whole);
            return all(whole.toString().hashCode(), part.toString().hashCode(), part.size());
        } catch (IOException never) {
            return -1;
        }
    }
}
