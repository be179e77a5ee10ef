package com.aparapi.natives;

import bc2cl.internal.device.Platform;
import java.io.IOException;

/** Loads the native parts ahead of the first kernel, which would otherwise do so itself. */
public class NativeLoader {
    public NativeLoader() {
    }

    /**
     * Loads the native library and the OpenCL drivers, once.
     *
     * @throws IOException with the reason, if no OpenCL device can be used
     */
    public static void load() throws IOException {
        String reason = Platform.unavailableReason();
        if (reason != null) {
            throw new IOException(reason);
        }
    }
}
