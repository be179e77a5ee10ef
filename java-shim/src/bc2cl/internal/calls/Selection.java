package bc2cl.internal.calls;

import static bc2cl.internal.loops.Group.spread;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Code2;
import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.Group;
import bc2cl.internal.loops.LocalColumn;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * The indices that pass a test. Each word of a bit set stands for 32 indices, and a scan of the
 * words' numbers of bits gives each index that passed its place among them.
 */
final class Selection {
    private static final int WORD = Integer.SIZE;
    /** The indices of a group, which has a word for each member. */
    private static final int BLOCK = WORD * Group.SIZE;

    /** How many passed. */
    final int size;
    private final Workspace work;
    private final int count;
    private final int wordCount;
    private final int[] words;
    /** For each word, how many passed in it and before it. */
    private final int[] ends;

    /** Runs all the tests, of which there is at least one. */
    Selection(Workspace work, int count, IntPredicate test, Object origin) {
        this.work = work;
        this.count = count;
        wordCount = Block.count(count, WORD);
        words = work.borrowInts(wordCount);
        if (!work.isOnGpu(origin) || !tryTestingInGroups(test, origin)) {
            work.forEach(origin, wordCount,
                word -> words[word] = bitsOf(new Block(word, WORD, count), 0, 1, test),
                () -> testsInJava(test, origin));
        }
        Values passed = new Values(ValueType.INT, wordCount, w -> Integer.bitCount(words[w]), this);
        ends = work.borrowInts(wordCount);
        size = (int) Scan.run(work, passed, ValueType.INT.sum, Column.of(ends)).total(work);
    }

    /** Gives the body each index that passed, and its place. */
    void forEach(Code2 body, Object origin) {
        if (size > 0 && !(work.isOnGpu(origin) && tryVisitingInGroups(body, origin))) {
            work.forEach(origin, wordCount, word -> visitWord(word, body));
        }
    }

    /** A bit for each of up to 32 tests, at an offset into a block and at each step from there. */
    private static int bitsOf(Block block, int offset, int step, IntPredicate test) {
        return (int) block.fold(offset, step, 0, (a, b) -> (int) a | (int) b,
            i -> (test.test(i) ? 1 : 0) << i / step);
    }

    private IntConsumer testsInJava(IntPredicate test, Object origin) {
        InnerLoops loops = Values.ownCopy(InnerLoops.COPIES, origin, count);
        return word -> words[word] = loops.test(new Block(word, WORD, count), test);
    }

    private void visitWord(int word, Code2 body) {
        int bits = words[word];
        int place = ends[word] - Integer.bitCount(bits);
        for (; bits != 0; bits &= bits - 1) {
            visit(body, word * WORD + (Integer.numberOfTrailingZeros(bits) & WORD - 1), place++);
        }
    }

    private void visit(Code2 body, int index, int place) {
        body.accept(Math.min(index, count - 1), Block.clamp(place, size));
    }

    /** Neighbouring members test neighbouring indices, and then exchange their bits. */
    private boolean tryTestingInGroups(IntPredicate test, Object origin) {
        LocalColumn interleaved = LocalColumn.of(ValueType.INT, spread(Group.SIZE));
        return work.tryInGroups(origin, Block.count(count, BLOCK), (group, member) -> {
            interleaved.set(spread(member),
                    bitsOf(new Block(group, BLOCK, count), member, Group.SIZE, test));
            Group.barrier();
            int round = member * WORD / Group.SIZE;
            int firstTester = member * WORD & Group.SIZE - WORD;
            int bits = 0;
            for (int bit = 0; bit < WORD; bit++) {
                bits |= ((int) interleaved.get(spread(firstTester) + bit) >> round & 1) << bit;
            }
            int word = group * Group.SIZE + member;
            if (word < wordCount) {
                words[word] = bits;
            }
        });
    }

    /** A group lists its indices that passed, so that neighbouring members take neighbours. */
    private boolean tryVisitingInGroups(Code2 body, Object origin) {
        Positions passed = new Positions();
        return work.tryInGroups(origin, Block.count(count, BLOCK), (group, member) -> {
            Block ownWords = new Block(group, Group.SIZE, wordCount);
            int start = group > 0 ? ends[Math.max(0, ownWords.first - 1)] : 0;
            int word = ownWords.first + member;
            if (word < wordCount) {
                visitWord(word, (index, place) ->
                        passed.list_$local$[place - start & BLOCK - 1] = (char) index);
            }
            int listed = Math.min(ends[ownWords.last] - start, BLOCK);
            Group.barrier();
            for (int k = member; k < listed; k += Group.SIZE) {
                visit(body, group * BLOCK + (passed.list_$local$[k] & BLOCK - 1), start + k);
            }
        });
    }

    private static final class Positions {
        /** The low bits of each index. */
        final char[] list_$local$ = new char[BLOCK];
    }
}
