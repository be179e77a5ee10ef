package bc2cl.internal.calls;

import static bc2cl.internal.loops.Group.spread;

import bc2cl.internal.builtins.Atomics;
import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Group;
import bc2cl.internal.loops.ValueType;

/**
 * The group form of a {@link RadixPass}, in which there is a member for each digit.
 *
 * <p>A group first sorts its block in local memory, so that neighbouring members then write to
 * neighbouring places. What it sorts are <i>tags</i>, each a row's digit above its position in the
 * block, whatever the rows are. That takes two rounds of half a digit, since each member needs a
 * counter of its own for every value.
 */
final class RadixInGroups {
    /** How many tags each member sorts. */
    private static final int RUN = 16;
    static final int BLOCK = RUN * Group.SIZE;
    private static final int POSITION_BITS = 12;
    private static final int TAG_BITS = POSITION_BITS + Byte.SIZE;
    private static final int NIBBLE = 4;
    /** A counter has 16 bits. Those of the nibbles from 8 up are the high halves of the words. */
    private static final int COUNTER_ROWS = 8;
    private static final int ROW_STRIDE = Group.SIZE + Group.BANKS;

    private final RadixPass pass;
    private final GroupScan members = new GroupScan(ValueType.INT, ValueType.INT.sum);
    /** For each digit, its count; or what turns a sorted tag's position into its row's place. */
    private final int[] ofDigits_$local$ = new int[RadixPass.DIGITS];
    private final int[] tags_$local$ = new int[spread(BLOCK)];
    /** By nibble and member. */
    private final int[] counters_$local$ = new int[COUNTER_ROWS * ROW_STRIDE];

    RadixInGroups(RadixPass pass) {
        this.pass = pass;
    }

    void countDigits(int number, int member) {
        ofDigits_$local$[member] = 0;
        Group.barrier();
        new Block(number, BLOCK, pass.count)
                .share(member, row -> Atomics.add(ofDigits_$local$, pass.digitOf(row), 1));
        Group.barrier();
        pass.setCount(member, number, ofDigits_$local$[member]);
    }

    /** The tags beyond the last row get the last digit, and so stay at the end. */
    void moveRows(int number, int member) {
        Block block = new Block(number, BLOCK, pass.count);
        int start = pass.startOf(member, number);
        int rows = pass.endOf(member, number) - start;
        for (int k = 0; k < RUN; k++) {
            int position = k * Group.SIZE + member;
            int digit = pass.digitOf(Math.min(block.first + position, block.last));
            tags_$local$[spread(position)] = position
                    | (block.first + position <= block.last ? digit : 0xff) << POSITION_BITS;
        }
        ofDigits_$local$[member] = start - (int) members.before(member, rows);
        sortTags(member, POSITION_BITS);
        sortTags(member, POSITION_BITS + NIBBLE);
        block.share(member, i -> {
            int position = i & BLOCK - 1;
            int tag = tags_$local$[spread(position)];
            pass.move(Math.min(block.first + (tag & BLOCK - 1), block.last),
                    ofDigits_$local$[tag >> POSITION_BITS & 0xff] + position);
        });
    }

    /** Sorts stably by the nibble at a shift. */
    private void sortTags(int member, int shift) {
        for (int row = 0; row < COUNTER_ROWS; row++) {
            counters_$local$[row * ROW_STRIDE + spread(member)] = 0;
        }
        // Above each tag, how many of the member's earlier ones have its nibble.
        int[] own = new int[RUN];
        for (int k = 0; k < RUN; k++) {
            int tag = tags_$local$[spread(member * RUN) + k];
            int counter = counterOf(member, tag >> shift);
            int word = counters_$local$[counter];
            counters_$local$[counter] = word + (1 << halfOf(tag >> shift));
            own[k] = word >> halfOf(tag >> shift) << TAG_BITS | tag;
        }
        Group.barrier();
        scanCounters(member);
        Group.barrier();
        for (int k = 0; k < RUN; k++) {
            int nibble = own[k] >> shift;
            int before = counters_$local$[counterOf(member, nibble)] >> halfOf(nibble);
            tags_$local$[spread(before + (own[k] >> TAG_BITS) & BLOCK - 1)] =
                    own[k] & (1 << TAG_BITS) - 1;
        }
        Group.barrier();
    }

    /** Replaces each counter by the sum of those before it. Each member takes a run of words. */
    private void scanCounters(int member) {
        int first = member / Group.BANKS * ROW_STRIDE + spread(member % Group.BANKS * COUNTER_ROWS);
        int sum = 0;
        for (int k = 0; k < COUNTER_ROWS; k++) {
            sum += counters_$local$[first + k];
        }
        int before = (int) members.before(member, sum) + ((int) members.total() << Short.SIZE);
        for (int k = 0; k < COUNTER_ROWS; k++) {
            int word = counters_$local$[first + k];
            counters_$local$[first + k] = before;
            before += word;
        }
    }

    private static int counterOf(int member, int nibble) {
        return (nibble & COUNTER_ROWS - 1) * ROW_STRIDE + spread(member);
    }

    /** The shift of the nibble's counter in its word. */
    private static int halfOf(int nibble) {
        return (nibble & COUNTER_ROWS) * 2;
    }
}
