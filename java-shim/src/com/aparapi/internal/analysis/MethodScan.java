package com.aparapi.internal.analysis;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The instructions of a method (JVMS 6), as far as the pool needs to know them. */
final class MethodScan {
    private static final int ICONST_0 = 0x03;
    private static final int ILOAD = 0x15;
    private static final int ILOAD_0 = 0x1a;
    private static final int ALOAD_0 = 0x2a;
    private static final int ISTORE = 0x36;
    private static final int ISTORE_0 = 0x3b;
    private static final int AASTORE = 0x53;
    private static final int IINC = 0x84;
    private static final int IFEQ = 0x99;
    private static final int IFNE = 0x9a;
    private static final int GOTO = 0xa7;
    private static final int JSR = 0xa8;
    private static final int RET = 0xa9;
    private static final int TABLESWITCH = 0xaa;
    private static final int LOOKUPSWITCH = 0xab;
    private static final int IRETURN = 0xac;
    private static final int RETURN = 0xb1;
    private static final int GETSTATIC = 0xb2;
    private static final int PUTSTATIC = 0xb3;
    private static final int GETFIELD = 0xb4;
    private static final int PUTFIELD = 0xb5;
    private static final int INVOKEVIRTUAL = 0xb6;
    private static final int INVOKEINTERFACE = 0xb9;
    private static final int INVOKEDYNAMIC = 0xba;
    private static final int ATHROW = 0xbf;
    private static final int MONITORENTER = 0xc2;
    private static final int MONITOREXIT = 0xc3;
    private static final int WIDE = 0xc4;
    private static final int IFNULL = 0xc6;
    private static final int IFNONNULL = 0xc7;
    private static final int GOTO_W = 0xc8;
    /** The length of each instruction by its opcode, 32 to a line; 0 where it varies. */
    private static final String LENGTHS = "11111111111111112323322222111111"
            + "11111111111111111111112222211111"
            + "11111111111111111111111111111111"
            + "11111111111111111111111111111111"
            + "11113111111111111111111113333333"
            + "33333333320011111133333335532311"
            + "3311043355";

    final ClassScan owner;
    final String name;
    final String descriptor;
    final int flags;
    private final ByteBuffer code;
    private List<Step> steps;

    enum Kind { READ, WRITE, STORE_ELEMENT, CALL, LOCK, UNLOCK, RETURN, OTHER }

    /** One instruction. */
    static final class Step {
        final int opcode;
        final int offset;
        final int number;
        /** Where control may go, other than to a handler. The next instruction comes first. */
        final List<Step> successors = new ArrayList<>(1);
        Kind kind = Kind.OTHER;
        /** The field or method of a read, a write or a call. */
        ClassScan.Member member;
        /** Set by {@link CallGraph}: the method that a call names, or null if that is not read. */
        MethodScan callee;
        /** Set by {@link CallGraph}: whether the call may run unread code, and so a callback. */
        boolean mayCallBack;
        /** If this compares a global id with 0: the bit of its dimension. */
        int testedId;

        Step(int opcode, int offset, int number) {
            this.opcode = opcode;
            this.offset = offset;
            this.number = number;
        }

        boolean isVirtualCall() {
            return opcode == INVOKEVIRTUAL || opcode == INVOKEINTERFACE;
        }

        boolean entersMonitor() {
            return opcode == MONITORENTER;
        }

        /** The bit of a global id that is 0 on the way to this successor, or 0. */
        int zeroIdTowards(int successor) {
            return successor == (opcode == IFEQ ? 1 : 0) ? testedId : 0;
        }
    }

    MethodScan(ClassScan owner, int flags, String name, String descriptor, ByteBuffer code) {
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
        this.flags = flags;
        this.code = code;
    }

    /** Empty for an abstract or native method. */
    List<Step> steps() {
        if (steps == null) {
            steps = new ArrayList<>();
            Step[] byOffset = new Step[code.limit() + 1];
            for (int at = 0; at < code.limit(); at += lengthAt(at)) {
                byOffset[at] = new Step(code.get(at) & 0xff, at, steps.size());
                steps.add(byOffset[at]);
                classify(byOffset[at]);
            }
            for (Step step : steps) {
                Arrays.stream(successorOffsets(step)).filter(at -> byOffset[at] != null)
                        .forEach(at -> step.successors.add(byOffset[at]));
                if ((step.opcode == IFEQ || step.opcode == IFNE) && step.number > 0) {
                    step.testedId = pushedId(steps.get(step.number - 1));
                }
            }
        }
        return steps;
    }

    /** Compilers write the statement as a load, a dup, a store and a monitorenter. */
    boolean synchronisesOnThis() {
        return !Modifier.isStatic(flags) && (Modifier.isSynchronized(flags)
                || steps().stream().anyMatch(step -> step.entersMonitor() && step.number >= 3
                        && steps.get(step.number - 3).opcode == ALOAD_0));
    }

    private void classify(Step step) {
        int opcode = step.opcode;
        if (opcode >= GETSTATIC && opcode <= INVOKEDYNAMIC) {
            step.member = owner.member(code.getChar(step.offset + 1));
            step.kind = opcode == GETSTATIC || opcode == GETFIELD ? Kind.READ
                    : opcode == PUTSTATIC || opcode == PUTFIELD ? Kind.WRITE : kindOf(step.member);
        } else if (opcode == MONITORENTER || opcode == MONITOREXIT) {
            step.kind = opcode == MONITORENTER ? Kind.LOCK : Kind.UNLOCK;
        } else if (opcode >= IRETURN && opcode <= RETURN) {
            step.kind = Kind.RETURN;
        } else if (opcode == AASTORE) {
            step.kind = Kind.STORE_ELEMENT;
        }
    }

    private static Kind kindOf(ClassScan.Member callee) {
        if (callee.owner.startsWith("java/util/concurrent/locks/")) {
            return callee.name.startsWith("lock") ? Kind.LOCK
                    : callee.name.equals("unlock") ? Kind.UNLOCK : Kind.CALL;
        }
        return callee.name.equals("$jacocoInit") ? Kind.OTHER : Kind.CALL; // fetches its flags
    }

    /** The bit of the dimension whose global id the instruction pushes, or 0. */
    private int pushedId(Step step) {
        int slot = slotOf(step, ILOAD, ILOAD_0);
        if (slot < 0) {
            return calledId(step);
        }
        Step only = null;
        for (Step other : steps) {
            if (slotOf(other, ISTORE, ISTORE_0) == slot || slotOf(other, IINC, -4) == slot) {
                if (only != null) {
                    return 0;
                }
                only = other;
            }
        }
        return only != null && only.number > 0 && only.number < step.number
                ? calledId(steps.get(only.number - 1)) : 0;
    }

    private int calledId(Step call) {
        if (call.kind != Kind.CALL || !call.member.name.equals("getGlobalId") || call.number == 0) {
            return 0;
        }
        int dimension = call.member.descriptor.equals("()I") ? 0
                : steps.get(call.number - 1).opcode - ICONST_0;
        return dimension >= 0 && dimension < 3 ? 1 << dimension : 0;
    }

    /** The local of an instruction that has this opcode or one of its four short forms; or -1. */
    private int slotOf(Step step, int opcode, int firstShortForm) {
        if (step.opcode == opcode) {
            return code.get(step.offset + 1) & 0xff;
        }
        if (step.opcode == WIDE && (code.get(step.offset + 1) & 0xff) == opcode) {
            return code.getChar(step.offset + 2);
        }
        int slot = step.opcode - firstShortForm;
        return slot >= 0 && slot < 4 ? slot : -1;
    }

    private int[] successorOffsets(Step step) {
        int at = step.offset;
        int opcode = step.opcode;
        if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            int table = (at + 4) & -4;
            int stride = opcode == TABLESWITCH ? 4 : 8;
            int[] targets = new int[1 + (at + lengthAt(at) - table - 16 + stride) / stride];
            Arrays.setAll(targets, i -> at + code.getInt(i == 0 ? table : table + 12
                    + (i - 1) * stride));
            return targets;
        }
        if (opcode == GOTO || opcode == GOTO_W) {
            return new int[] {at + (opcode == GOTO ? code.getShort(at + 1) : code.getInt(at + 1))};
        }
        if (opcode >= IFEQ && opcode <= JSR || opcode == IFNULL || opcode == IFNONNULL) {
            return new int[] {at + lengthAt(at), at + code.getShort(at + 1)};
        }
        boolean ends = step.kind == Kind.RETURN || opcode == ATHROW || opcode == RET;
        return ends ? new int[0] : new int[] {at + lengthAt(at)};
    }

    private int lengthAt(int at) {
        int opcode = code.get(at) & 0xff;
        int table = (at + 4) & -4;
        switch (opcode) {
            case TABLESWITCH:
                int cases = code.getInt(table + 8) - code.getInt(table + 4) + 1;
                return table - at + 12 + 4 * (char) cases;
            case LOOKUPSWITCH:
                return table - at + 8 + 8 * (char) code.getInt(table + 4);
            case WIDE:
                return (code.get(at + 1) & 0xff) == IINC ? 6 : 4;
            default:
                return LENGTHS.charAt(opcode) - '0';
        }
    }
}
