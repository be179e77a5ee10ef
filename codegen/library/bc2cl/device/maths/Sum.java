package bc2cl.device.maths;

import bc2cl.device.OpenCL;

/** A number with more digits than a double: the sum of a head and a much smaller tail. */
final class Sum {
    final double head;

    final double tail;

    Sum(double head, double tail) {
        this.head = head;
        this.tail = tail;
    }

    /** Exact, unless it underflows. */
    static Sum product(double x, double y) {
        return new Sum(x * y, OpenCL.fma(x, y, -(x * y)));
    }

    double rounded() {
        return head + tail;
    }

    /** The same number, with a head that is the nearest double to it. */
    Sum normalised() {
        return withHead(rounded());
    }

    /** The same number, with a head of 21 bits. */
    Sum withShortHead() {
        return withHead(Bits.leading(rounded()));
    }

    Sum times(double factor) {
        Sum product = product(head, factor);
        return new Sum(product.head, OpenCL.fma(tail, factor, product.tail));
    }

    /** The product of the two tails is dropped. */
    Sum times(Sum factor) {
        Sum product = times(factor.head);
        return new Sum(product.head, OpenCL.fma(head, factor.tail, product.tail));
    }

    private Sum withHead(double near) {
        return new Sum(near, tail - (near - head));
    }
}
