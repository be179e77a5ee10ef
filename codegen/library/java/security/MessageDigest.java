package java.security;

import bc2cl.device.MadeOnly;

/** A digest that the kernel makes, from the JDK's own code but without the search of providers. */
@MadeOnly
public abstract class MessageDigest extends MessageDigestSpi {
    private final MessageDigestSpi engine;

    MessageDigest(MessageDigestSpi engine) {
        this.engine = engine;
    }

    public static MessageDigest getInstance(String algorithm) {
        return new Delegate(sun.security.provider.Digests.named(algorithm));
    }

    public int getDigestLength() {
        return engine.engineGetDigestLength();
    }

    public void update(byte input) {
        engine.engineUpdate(input);
    }

    public void update(byte[] input) {
        require(input != null);
        engine.engineUpdate(input, 0, input.length);
    }

    public void update(byte[] input, int from, int count) {
        require(input != null && from >= 0 && count >= 0 && count <= input.length - from);
        engine.engineUpdate(input, from, count);
    }

    public byte[] digest() {
        return engine.engineDigest();
    }

    public byte[] digest(byte[] input) {
        update(input);
        return digest();
    }

    public void reset() {
        engine.engineReset();
    }

    public native Object clone();

    public native String toString();

    private static void require(boolean holds) {
        if (!holds) {
            misuse();
        }
    }

    private static native void misuse();

    /** Only the JDK's own package can call these methods. */
    @MadeOnly
    private static final class Delegate extends MessageDigest {
        Delegate(MessageDigestSpi engine) {
            super(engine);
        }

        protected native void engineUpdate(byte input);

        protected native void engineUpdate(byte[] input, int from, int count);

        protected native byte[] engineDigest();

        protected native void engineReset();
    }
}
