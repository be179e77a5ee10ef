package demo;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Starts {@link App} from jars that lie inside its own, as the launchers of frameworks do. */
public final class Nested extends ClassLoader {
    private final Map<String, byte[]> entries = new HashMap<>();

    private void add(String jar) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(Nested.class.getResourceAsStream(jar))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                byte[] buffer = new byte[1 << 16];
                for (int count = zip.read(buffer); count >= 0; count = zip.read(buffer)) {
                    bytes.write(buffer, 0, count);
                }
                entries.put(entry.getName(), bytes.toByteArray());
            }
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = entries.get(name.replace('.', '/') + ".class");
        if (bytes == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        return entries.containsKey(name) ? new ByteArrayInputStream(entries.get(name)) : null;
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Nested loader = new Nested();
        loader.add("/lib/app.jar");
        loader.add("/lib/bc2cl.jar");
        loader.loadClass("demo.App").getMethod("main", String[].class)
                .invoke(null, (Object) arguments);
    }
}
