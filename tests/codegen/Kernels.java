import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** What translator_test.c translates. Each entry point is a method of the one kernel. */
abstract class Kernels extends Kernel {
    int[] in;
    int[] out;
    byte[] bytes;
    int width;
    int step;
    AtomicInteger first;
    AtomicInteger second;

    record Vector(int x, int y) {
        Vector plus(Vector other) {
            return new Vector(x + other.x, y + other.y);
        }
    }

    static final class Link {
        int value;
        Link next;
    }

    void shifted() {
        out[getGlobalId()] = in[getGlobalId() + step];
    }

    void updates() {
        out[getGlobalId()] += in[getGlobalId()] + bytes[0] + (int) Math.abs(0.5f * step);
    }

    void nested() {
        for (int y = 0; y < width; y++) {
            for (int x = 0; x < width; x++) {
                out[getGlobalId()] += in[y * width + x];
            }
        }
    }

    void stepping() {
        for (int i = 1; i < out.length; i += step) {
            out[i] = 1;
        }
    }

    void rows() {
        out[getGlobalId(1) * width + getGlobalId(0)] = 1;
    }

    void planes() {
        out[getGlobalId() + 2 * width] = 3;
        out[getGlobalId()] = 1;
        out[getGlobalId() + width] = 2;
    }

    void sometimes() {
        if (in[getGlobalId()] > 0) {
            out[getGlobalId()] = 1;
        }
    }

    void indirect() {
        out[in[getGlobalId()]] = 1;
    }

    void pairs() {
        out[getGlobalId()] = Math.max(in[2 * getGlobalId()], in[2 * getGlobalId() + 1]);
    }

    void sparseRow() {
        int sum = 0;
        for (int k = in[getGlobalId()]; k < in[getGlobalId() + 1]; k++) {
            sum += in[k];
        }
        out[getGlobalId()] = sum;
    }

    void table() {
        int[][] table = new int[width][step];
        int[] copy = table[getGlobalId() % width].clone();
        out[getGlobalId()] = copy[0];
    }

    void chunks() {
        int start = getGlobalId() * step;
        int[] chunk = Arrays.copyOfRange(in, start, Math.min(start + step, in.length));
        for (int at = 0; at < in.length - width; at += width) {
            out[getGlobalId()] += Arrays.copyOfRange(in, at, at + width)[0] * chunk[0];
        }
    }

    void records() {
        Vector sum = new Vector(0, 0);
        for (int i = 0; i < width; i++) {
            sum = sum.plus(new Vector(i, step));
        }
        out[getGlobalId()] = sum.x() * sum.y();
    }

    void shortChain() {
        Link head = null;
        for (int i = 0; i < 8; i++) {
            head = prepend(head, i);
        }
        out[0] = head.next.value;
    }

    void endlessChain() {
        Link head = null;
        while (in[0]-- > 0) {
            head = prepend(head, 1);
        }
        out[0] = head.next.value;
    }

    static Link prepend(Link head, int value) {
        Link link = new Link();
        link.value = value;
        link.next = head;
        return link;
    }

    void product() {
        int sum = 0;
        for (int k = 0; k < width; k++) {
            sum += in[getGlobalId(1) * width + k] * in[k * width + getGlobalId(0)];
        }
        out[getGlobalId(1) * width + getGlobalId(0)] = sum;
    }

    void histogram() {
        atomicAdd(out, in[getGlobalId()] & 15, 1);
    }

    void tickets() {
        in[getGlobalId()] = atomicAdd(out, 0, 1);
    }

    void spin() {
        while (atomicAdd(out, 0, 0) < getGlobalId()) {
            in[getGlobalId()]++;
        }
    }

    void someWait() {
        if (in[getGlobalId()] > 0) {
            localBarrier();
        }
        out[getGlobalId()] = 1;
    }

    void waitUnlessFound() {
        if (out[0] == 0) {
            out[0] = in[getGlobalId()];
            localBarrier();
        }
    }

    void allWait() {
        for (int k = 0; k < width; k++) {
            localBarrier();
            out[getGlobalId()] += in[getGroupId()];
        }
    }

    void troubled() {
        report();
        out[0] = new int[in[0]].length + (int) System.nanoTime();
    }

    void report() {
        System.out.println(width);
    }

    void ownStretch() {
        int i = getGlobalId();
        for (int k = i * width; k < i * width + width; k++) {
            out[i] += in[k];
        }
    }

    void limitTestedLast() {
        int x = in[getGlobalId()];
        for (int count = 0; x != 1 && count < width; count++) {
            x = x * 3 + 1 >> 1;
        }
        out[getGlobalId()] = x;
    }

    void halving() {
        for (int stride = width; stride > 0; stride /= 2) {
            out[getGlobalId()] += in[stride - 1];
        }
    }

    void roundsFromData() {
        int i = getGlobalId();
        int x = 1;
        for (int k = 0; k < in[0]; k++) {
            x *= 31;
        }
        out[i] = x;
    }

    void lastAddsUp() {
        out[getGlobalId()] = 1;
        if (first.incrementAndGet() == width) {
            in[0] = out[0] + out[1];
        }
    }

    void publishesThroughHelpers() {
        if (getGlobalId() == 0) {
            publish();
        } else if (second.get() != 0) {
            in[getGlobalId()] = out[0];
        }
    }

    private void publish() {
        for (int k = 0; k < width; k++) {
            out[k] = k;
        }
        second.set(1);
    }

    void flagsThenLooks() {
        if (getGlobalId() == 0) {
            first.set(1);
            out[0] = second.get();
        } else {
            second.set(1);
            out[1] = first.get();
        }
    }

    void appends() {
        if (in[getGlobalId()] > 0) {
            out[first.getAndIncrement()] = getGlobalId();
        }
    }

    void keepsTheGreatest() {
        first.accumulateAndGet(in[getGlobalId()], Math::max);
    }

    private static int mix(int x) {
        int once = (x ^ x >>> 15) * 40503;
        int twice = (once ^ once >>> 13) * 69069;
        return (twice ^ twice >>> 16) * (x | 1) + (once & 255) * (twice >> 7) - (x << 3);
    }

    private static int mix8(int x) {
        return mix(mix(mix(mix(mix(mix(mix(mix(x))))))));
    }

    private static int mix64(int x) {
        return mix8(mix8(mix8(mix8(mix8(mix8(mix8(mix8(x))))))));
    }

    private static int mix512(int x) {
        return mix64(mix64(mix64(mix64(mix64(mix64(mix64(mix64(x))))))));
    }

    private static int mix4096(int x) {
        return mix512(mix512(mix512(mix512(mix512(mix512(mix512(mix512(x))))))));
    }

    void mixes() {
        out[getGlobalId()] = mix512(in[getGlobalId()]);
    }

    void mixesDeeply() {
        out[getGlobalId()] = mix4096(mix4096(in[getGlobalId()]));
    }

    void sumsBytes() {
        int sum = 0;
        for (int k = 0; k < width; k++) {
            sum += bytes[getGlobalId() * width + k];
        }
        out[getGlobalId()] = sum;
    }

    void sumsBytesByInts() {
        int sum = 0;
        for (int k = 0; k < width; k++) {
            sum += bytes[getGlobalId() * width + k] * in[k];
        }
        out[getGlobalId()] = sum;
    }

    void vectorMaths() {
        float x = in[getGlobalId()];
        out[getGlobalId()] = (int) (sin(x) + pow(x, width) + x % step);
    }
}
