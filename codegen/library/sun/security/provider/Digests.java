package sun.security.provider;

import bc2cl.device.Host;
import java.security.MessageDigestSpi;

/** Makes the engines of the JDK's common digests. Any other is an exit. */
public final class Digests {
    private Digests() {}

    public static MessageDigestSpi named(String algorithm) {
        int kind = algorithm == null ? 0 : Host.digest(algorithm);
        return kind == Host.MD5 ? new MD5() : kind == Host.SHA_1 ? new SHA()
                : kind == Host.SHA_256 ? new SHA2.SHA256() : otherAlgorithm();
    }

    private static native MessageDigestSpi otherAlgorithm();
}
