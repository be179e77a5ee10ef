package com.aparapi.natives.util;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads a program's own native libraries from the class path. */
public class NativeUtils {
    private NativeUtils() {
    }

    /**
     * Unpacks a resource into a new private folder, and loads it from there.
     *
     * @param path the name of the resource, starting with a slash
     * @param fileName what to call the file
     */
    public static void loadLibraryFromJar(String path, String fileName) throws IOException {
        if (!path.startsWith("/")) {
            throw new IllegalArgumentException("The path must start with a slash: " + path);
        }
        try (InputStream library = NativeUtils.class.getResourceAsStream(path)) {
            if (library == null) {
                throw new FileNotFoundException(path + " is not on the class path");
            }
            Path folder = Files.createTempDirectory("bc2cl");
            Path file = folder.resolve(new File(fileName).getName());
            folder.toFile().deleteOnExit();
            file.toFile().deleteOnExit();
            Files.copy(library, file);
            System.load(file.toAbsolutePath().toString());
        }
    }
}
