package java.lang.foreign;

/** The types by which a segment's accessors are told apart, from Java 22 on. */
public interface ValueLayout {
    interface OfBoolean {}

    interface OfByte {}

    interface OfChar {}

    interface OfShort {}

    interface OfInt {}

    interface OfLong {}

    interface OfFloat {}

    interface OfDouble {}
}
