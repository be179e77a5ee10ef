package library;

import java.util.Objects;
import org.junit.jupiter.api.Test;

/** The functions of integers give the JVM's results and exceptions. */
class IntegersTest {
    @Test
    void ints() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                int x = INTS[first];
                int y = INTS[second];
                same("abs", Math.abs(x));
                same("min", Math.min(x, y));
                same("max", Math.max(x, y));
                same("multiplyFull", Math.multiplyFull(x, y));
                sameOrThrows("floorDiv", () -> Math.floorDiv(x, y));
                sameOrThrows("floorMod", () -> Math.floorMod(x, y));
                sameOrThrows("addExact", () -> Math.addExact(x, y));
                sameOrThrows("subtractExact", () -> Math.subtractExact(x, y));
                sameOrThrows("multiplyExact", () -> Math.multiplyExact(x, y));
                sameOrThrows("absExact", () -> StrictMath.absExact(x));
                sameOrThrows("incrementExact", () -> StrictMath.incrementExact(x));
                sameOrThrows("decrementExact", () -> StrictMath.decrementExact(x));
                sameOrThrows("negateExact", () -> StrictMath.negateExact(x));
                same("signum", Integer.signum(x));
                same("bitCount", Integer.bitCount(x));
                same("numberOfLeadingZeros", Integer.numberOfLeadingZeros(x));
                same("numberOfTrailingZeros", Integer.numberOfTrailingZeros(x));
                same("highestOneBit", Integer.highestOneBit(x));
                same("lowestOneBit", Integer.lowestOneBit(x));
                same("reverse", Integer.reverse(x));
                same("reverseBytes", Integer.reverseBytes(x));
                same("hashCode", Integer.hashCode(x));
                same("compare", Integer.compare(x, y));
                same("compareUnsigned", Integer.compareUnsigned(x, y));
                same("sum", Integer.sum(x, y));
                same("rotateLeft", Integer.rotateLeft(x, INTS[second]));
                same("rotateRight", Integer.rotateRight(x, INTS[second]));
                sameOrThrows("divideUnsigned", () -> Integer.divideUnsigned(x, y));
                sameOrThrows("remainderUnsigned", () -> Integer.remainderUnsigned(x, y));
                same("popcount", popcount(x));
                same("clz", clz(x));
                sameOrThrows("checkIndex", () -> Objects.checkIndex(x, y));
                sameOrThrows("checkFromToIndex", () -> Objects.checkFromToIndex(x, y, 64));
                sameOrThrows("checkFromIndexSize", () -> Objects.checkFromIndexSize(x, y, 64));
                same("equals", Integer.valueOf(x).equals(y));
                same("floatValue", Integer.valueOf(x).floatValue());
                same("byteValue", Integer.valueOf(x).byteValue());
                same("mad24", mad24(x, y, x));
            }
        }.check();
    }

    @Test
    void longs() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                long x = LONGS[first];
                long y = LONGS[second];
                same("abs", Math.abs(x));
                same("min", Math.min(x, y));
                same("max", Math.max(x, y));
                same("multiplyHigh", Math.multiplyHigh(x, y));
                sameOrThrows("floorDiv", () -> Math.floorDiv(x, y));
                sameOrThrows("floorMod", () -> Math.floorMod(x, y));
                sameOrThrows("addExact", () -> Math.addExact(x, y));
                sameOrThrows("subtractExact", () -> Math.subtractExact(x, y));
                sameOrThrows("multiplyExact", () -> Math.multiplyExact(x, y));
                sameOrThrows("absExact", () -> StrictMath.absExact(x));
                sameOrThrows("incrementExact", () -> StrictMath.incrementExact(x));
                sameOrThrows("decrementExact", () -> StrictMath.decrementExact(x));
                sameOrThrows("negateExact", () -> StrictMath.negateExact(x));
                sameOrThrows("toIntExact", () -> StrictMath.toIntExact(x));
                same("signum", Long.signum(x));
                same("bitCount", Long.bitCount(x));
                same("numberOfLeadingZeros", Long.numberOfLeadingZeros(x));
                same("numberOfTrailingZeros", Long.numberOfTrailingZeros(x));
                same("highestOneBit", Long.highestOneBit(x));
                same("lowestOneBit", Long.lowestOneBit(x));
                same("reverse", Long.reverse(x));
                same("reverseBytes", Long.reverseBytes(x));
                same("hashCode", Long.hashCode(x));
                same("compare", Long.compare(x, y));
                same("compareUnsigned", Long.compareUnsigned(x, y));
                same("sum", Long.sum(x, y));
                same("rotateLeft", Long.rotateLeft(x, INTS[second]));
                same("rotateRight", Long.rotateRight(x, INTS[second]));
                sameOrThrows("divideUnsigned", () -> Long.divideUnsigned(x, y));
                sameOrThrows("remainderUnsigned", () -> Long.remainderUnsigned(x, y));
                same("popcount", popcount(x));
                same("clz", clz(x));
                sameOrThrows("checkIndex", () -> Objects.checkIndex(x, y));
                sameOrThrows("checkFromToIndex", () -> Objects.checkFromToIndex(x, y, 64));
                sameOrThrows("checkFromIndexSize", () -> Objects.checkFromIndexSize(x, y, 64));
                same("equals", Long.valueOf(x).equals(y));
                same("floatValue", Long.valueOf(x).floatValue());
                same("byteValue", Long.valueOf(x).byteValue());
                sameOrThrows("floorMod", () -> Math.floorMod(x, INTS[second]));
            }
        }.check();
    }

    @Test
    void narrowTypes() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                int x = INTS[first];
                char c = (char) x;
                char d = (char) INTS[second];
                same("isISOControl", Character.isISOControl(c));
                same("isSurrogate", Character.isSurrogate(c));
                same("isHighSurrogate", Character.isHighSurrogate(c));
                same("isLowSurrogate", Character.isLowSurrogate(c));
                same("reverseBytes", Character.reverseBytes(c));
                same("isValidCodePoint", Character.isValidCodePoint(x));
                same("isBmpCodePoint", Character.isBmpCodePoint(x));
                same("isSupplementaryCodePoint", Character.isSupplementaryCodePoint(x));
                same("charCount", Character.charCount(x));
                same("highSurrogate", Character.highSurrogate(x));
                same("lowSurrogate", Character.lowSurrogate(x));
                same("compare", Character.compare(c, d));
                same("toCodePoint", Character.toCodePoint(c, d));
                same("isSurrogatePair", Character.isSurrogatePair(c, d));
                same("forDigit", Character.forDigit(x, d));
                same("toUnsignedInt", Short.toUnsignedInt((short) c));
                same("reverseBytes", Short.reverseBytes((short) c));
                same("hashCode", Short.hashCode((short) c));
                same("compare", Short.compare((short) c, (short) d));
                same("compareUnsigned", Short.compareUnsigned((short) c, (short) d));
                same("toUnsignedLong", Byte.toUnsignedLong((byte) c));
                same("compare", Byte.compare((byte) c, (byte) d));
                same("compareUnsigned", Byte.compareUnsigned((byte) c, (byte) d));
                same("compare", Boolean.compare(x > 0, d > 9));
                same("logicalXor", Boolean.logicalXor(x > 0, d > 9));
                same("hash", Objects.hash(x, c, x > 0, null));
            }
        }.check();
    }
}
