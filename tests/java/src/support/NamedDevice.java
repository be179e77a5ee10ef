package support;

import bc2cl.internal.device.Platform;
import com.aparapi.internal.kernel.KernelRunner;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Names a device before any test runs, unless the command line has. With none named, a call of
 * {@code Parallel} may run in Java, and a test of a device would pass without one.
 *
 * <p>It also keeps this JVM's programs out of the disk cache, since PoCL takes a third longer over
 * a program whose binary is asked for. Child JVMs use the cache.
 */
public final class NamedDevice implements LauncherSessionListener {
    @Override
    public void launcherSessionOpened(LauncherSession session) {
        System.getProperties().putIfAbsent("bc2cl.device", "best");
        KernelRunner.BINARY_CACHING_DISABLED = true;
        Platform.useDiskCache(false);
    }
}
