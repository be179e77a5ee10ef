package bc2cl.internal.bridge;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;

/**
 * Finds the bytes of a class as it is loaded. The JVM's tool interface always knows them, but using
 * it disturbs the JIT, so a resource is preferred wherever it must be the same.
 */
final class ClassFiles {
    private ClassFiles() {}

    /** The class's resource, if it can be relied on; otherwise null. */
    static URL reliableResource(Class<?> type) {
        // Only the JDK's own loaders are known to define a class from what they give as its
        // resource. Others search in another order, weave, or hold their classes in memory.
        ClassLoader loader = type.getClassLoader();
        if (isHidden(type) || loader != null && loader.getClass().getClassLoader() != null) {
            return null;
        }
        URL resource = resource(type);
        return resource != null && predatesThisJvm(resource) ? resource : null;
    }

    static byte[] readFromJvm(Class<?> type) throws IOException {
        if (!isHidden(type)) {
            return Native.loadedClassFile(type);
        }
        if (!type.isSynthetic() || !type.getName().contains("$$Lambda")) {
            throw new IOException("the JVM does not reveal all of a hidden class; "
                    + "define it with a class loader or Lookup.defineClass");
        }
        return LambdaClassFile.assemble(type);
    }

    static byte[] readResource(Class<?> type) throws IOException {
        URL resource = resource(type);
        if (resource == null) {
            throw new IOException(type.getName() + " has no class file");
        }
        return read(resource);
    }

    static byte[] read(URL resource) throws IOException {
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

    /** As class files spell it. A hidden class loses the address that ends its name. */
    static String internalName(Class<?> type) {
        return type.getName().replaceFirst("/[^;]*", "").replace('.', '/');
    }

    static boolean isHidden(Class<?> type) {
        return type.getName().indexOf('/') >= 0;
    }

    private static URL resource(Class<?> type) {
        return type.getResource("/" + internalName(type) + ".class");
    }

    /** A file that is any newer may have been compiled again since its class was loaded. */
    private static boolean predatesThisJvm(URL resource) {
        if (resource.getProtocol().equals("jrt")) {
            return true;
        }
        try {
            URL file = resource.getProtocol().equals("jar")
                    ? ((JarURLConnection) resource.openConnection()).getJarFileURL() : resource;
            return new File(file.toURI()).lastModified()
                    < ManagementFactory.getRuntimeMXBean().getStartTime();
        } catch (IOException | URISyntaxException | RuntimeException | LinkageError unknown) {
            return false;
        }
    }
}
