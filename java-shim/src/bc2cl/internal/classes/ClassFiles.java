package bc2cl.internal.classes;

import bc2cl.internal.support.Primitive;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;

/** Spells class names as class files do, and reads class files from a loader's resources. */
public final class ClassFiles {
    private ClassFiles() {}

    /** The resource need not be the code that the JVM has loaded: see {@link LoadedClass}. */
    public static byte[] readResource(Class<?> type) throws IOException {
        URL resource = type.getResource("/" + internalName(type) + ".class");
        if (resource == null) {
            throw new IOException(type.getName() + " has no class file");
        }
        URLConnection connection = resource.openConnection();
        connection.setUseCaches(false); // or a jar would stay open for good
        try (InputStream in = connection.getInputStream()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] block = new byte[8192];
            for (int count = in.read(block); count >= 0; count = in.read(block)) {
                bytes.write(block, 0, count);
            }
            return bytes.toByteArray();
        }
    }

    /** The name in internal form (JVMS 4.2.1). A hidden class loses the address that ends it. */
    public static String internalName(Class<?> type) {
        String name = type.getName();
        return (isHidden(type) ? name.replaceFirst("/[^;]*", "") : name).replace('.', '/');
    }

    public static String descriptor(Class<?> type) {
        if (type.isPrimitive()) {
            return String.valueOf(Primitive.of(type).letter);
        }
        return type.isArray() ? internalName(type) : "L" + internalName(type) + ";";
    }

    /** False for an array class, and for a class of the JDK or of this jar. */
    public static boolean isProgramClass(Class<?> type) {
        return type.getClassLoader() != null && !type.isArray()
                && !type.getName().startsWith("com.aparapi.")
                && !type.getName().startsWith("bc2cl.");
    }

    static boolean isHidden(Class<?> type) {
        return type.getName().indexOf('/') >= 0;
    }
}
