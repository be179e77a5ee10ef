package jdk;

import static jdk.Loops.COUNT;
import static jdk.Loops.all;
import static jdk.Loops.bit;
import static jdk.Loops.check;
import static jdk.Loops.compare;
import static jdk.Loops.require;

import bc2cl.Parallel;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Random;

/** Integers and decimals beyond a long, and the digits of doubles, which need them. */
final class BigNumbers {
    private static final Random RANDOM = new Random(1);
    private static final BigInteger[] LEFT = numbers();
    private static final BigInteger[] RIGHT = numbers();

    private BigNumbers() {
    }

    static void run() {
        compare("integers", i -> integers(LEFT[i], RIGHT[i * 7 % COUNT], i));
        check("modular powers", BigNumbers::modularPowers);
        compare("primes", i -> bit(BigInteger.ONE.shiftLeft(40 + i / 48 * 67)
                .add(BigInteger.valueOf(i % 48 * 2 - 1)).isProbablePrime(60)));
        compare("decimals", BigNumbers::decimals);
        decimalsInAContext();
        double[] reals = new double[COUNT];
        Arrays.setAll(reals, i -> Math.scalb(RANDOM.nextGaussian(), (i - COUNT / 2) * (i % 20)));
        compare("printing doubles", i -> (reals[i] + " " + (float) reals[i]).hashCode());
        String[] texts = new String[COUNT];
        Arrays.setAll(texts, i -> reals[i] + (i % 2 == 0 ? "" : "d"));
        compare("parsing doubles", i -> Double.doubleToLongBits(Double.parseDouble(texts[i])));
    }

    /** Of both signs and of up to 2,048 bits, some of them all ones, where carries go furthest. */
    private static BigInteger[] numbers() {
        BigInteger[] numbers = new BigInteger[COUNT];
        Arrays.setAll(numbers, i -> {
            int bits = i < 64 ? 1 + i * i / 4 : 64 * (i - 63);
            BigInteger number = i % 5 == 0 ? BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE)
                    : new BigInteger(bits, RANDOM).setBit(bits - 1);
            return i % 3 == 0 ? number.negate() : number;
        });
        return numbers;
    }

    private static long integers(BigInteger left, BigInteger right, int i) {
        BigInteger factorial = BigInteger.ONE;
        for (int k = 2; k <= i; k++) {
            factorial = factorial.multiply(BigInteger.valueOf(k));
        }
        return all(left.multiply(right).hashCode(), left.divide(right).hashCode(),
                left.mod(right.abs()).hashCode(), left.gcd(factorial).hashCode(),
                BigInteger.valueOf(3 - i).pow(i).hashCode(), left.toString(i % 38).hashCode(),
                left.subtract(left).toString().hashCode(), left.bitLength());
    }

    private static BigInteger modularPower(int i) {
        BigInteger modulus = RIGHT[i].abs();
        BigInteger exponent = LEFT[i * 11 % 40].abs().shiftRight(i % 2);
        return LEFT[i * 5 % COUNT].modPow(exponent, i % 4 == 3 ? modulus : modulus.setBit(0));
    }

    private static void modularPowers() {
        BigInteger[] powers = new BigInteger[COUNT];
        Parallel.forEach(COUNT, i -> powers[i] = modularPower(i));
        for (int i = 0; i < COUNT; i++) {
            require(modularPower(i).equals(powers[i]), "item " + i + " is " + powers[i]);
        }
    }

    /** Some of these outgrow a long only when their scales are made equal. */
    private static void decimalsInAContext() {
        BigDecimal[] left = new BigDecimal[COUNT];
        BigDecimal[] right = new BigDecimal[COUNT];
        Arrays.setAll(left, i -> new BigDecimal(LEFT[i % 24], i % 14 - 3));
        Arrays.setAll(right, i -> new BigDecimal(RIGHT[i * 7 % 23], i * 5 % 13));
        MathContext digits = new MathContext(5, RoundingMode.HALF_EVEN);
        compare("sums in a context", i -> left[i].add(right[i], digits).hashCode());
        compare("quotients in a context",
            i -> left[i].divide(right[i], MathContext.DECIMAL64).hashCode());
    }

    private static long decimals(int i) {
        BigDecimal grown =
                BigDecimal.valueOf(1005, 3).pow(i).multiply(new BigDecimal(LEFT[i % 30]));
        BigDecimal share = grown.divide(BigDecimal.valueOf(i + 3), MathContext.DECIMAL128);
        return all(share.hashCode(), share.precision(), share.compareTo(grown),
                grown.setScale(2, RoundingMode.HALF_UP).toString().hashCode());
    }
}
