package programs;

import static support.KernelAssertions.assertExact;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import support.Computation;

/** Parsers and interpreters: objects with state, mutual recursion, and errors as exceptions. */
class ParserTest {
    private static final long BAD_SYNTAX = -1_000_001;
    private static final long BAD_ARITHMETIC = -1_000_002;

    static final class SyntaxError extends Exception {
        private static final long serialVersionUID = 1;

        SyntaxError(String message) {
            super(message);
        }
    }

    static final class Calculator {
        private final char[] text;
        private int position;

        Calculator(char[] text) {
            this.text = text;
        }

        long parse() throws SyntaxError {
            long value = sum();
            if (peek() != 0) {
                throw new SyntaxError("text after the end, at " + position);
            }
            return value;
        }

        private char peek() {
            while (position < text.length && text[position] == ' ') {
                position++;
            }
            return position < text.length ? text[position] : 0;
        }

        private boolean accept(char wanted) {
            boolean found = peek() == wanted;
            position += found ? 1 : 0;
            return found;
        }

        private long sum() throws SyntaxError {
            long value = product();
            while (peek() == '+' || peek() == '-') {
                value += text[position++] == '+' ? product() : -product();
            }
            return value;
        }

        private long product() throws SyntaxError {
            long value = factor();
            while (true) {
                if (accept('*')) {
                    value = Math.multiplyExact(value, factor());
                } else if (accept('/')) {
                    value /= factor();
                } else {
                    return value;
                }
            }
        }

        private long factor() throws SyntaxError {
            if (accept('-')) {
                return -factor();
            }
            if (!accept('(')) {
                return number();
            }
            long value = sum();
            if (!accept(')')) {
                throw new SyntaxError("a bracket is not closed");
            }
            return value;
        }

        private long number() throws SyntaxError {
            int start = position;
            long value = 0;
            while (position < text.length && text[position] >= '0' && text[position] <= '9') {
                value = 10 * value + text[position++] - '0';
            }
            if (position == start) {
                throw new SyntaxError("expected a number");
            }
            return value;
        }
    }

    enum Opcode { PUSH, INPUT, ADD, MULTIPLY, DUPLICATE, SWAP, JUMP_IF_POSITIVE, DROP }

    record Instruction(Opcode opcode, int operand) {
    }

    static final class Stack {
        private final long[] values = new long[8];
        private int size;

        void push(long value) {
            values[size++] = value;
        }

        long pop() {
            return values[--size];
        }
    }

    static long interpret(Instruction[] code, int input) {
        Stack stack = new Stack();
        int next = 0;
        while (next < code.length) {
            Instruction instruction = code[next++];
            switch (instruction.opcode()) {
                case PUSH -> stack.push(instruction.operand());
                case INPUT -> stack.push(input);
                case ADD -> stack.push(stack.pop() + stack.pop());
                case MULTIPLY -> stack.push(stack.pop() * stack.pop());
                case DUPLICATE, SWAP -> {
                    long top = stack.pop();
                    long other = instruction.opcode() == Opcode.SWAP ? stack.pop() : top;
                    stack.push(top);
                    stack.push(other);
                }
                case JUMP_IF_POSITIVE -> next = stack.pop() > 0 ? instruction.operand() : next;
                default -> stack.pop();
            }
        }
        return stack.pop();
    }

    @Test
    void recursiveDescentCalculator() {
        char[][] lines = Arrays.stream(new String[] {"1 + 2 * 3", "-(4 - 10) * (2 + -(3))",
            "((((7))))", "100 / 7 / 2", "1 / (2 - 2)", "9999999999 * 9999999999", "(1 + 2", "",
            "3 4"}).map(String::toCharArray).toArray(char[][]::new);
        long[] values = new Computation() {
            @Override
            protected long compute(int line) {
                try {
                    return new Calculator(lines[line]).parse();
                } catch (SyntaxError e) {
                    return BAD_SYNTAX;
                } catch (ArithmeticException e) {
                    return BAD_ARITHMETIC;
                }
            }
        }.assertSameAsJvm(lines.length);
        assertExact(new long[] {7, -6, 7, 7, BAD_ARITHMETIC, BAD_ARITHMETIC, BAD_SYNTAX, BAD_SYNTAX,
            BAD_SYNTAX}, values, "values");
    }

    @Test
    void stackMachineRaisesThreeToAPower() {
        Instruction swap = new Instruction(Opcode.SWAP, 0);
        Instruction[] code = {new Instruction(Opcode.PUSH, 1), new Instruction(Opcode.INPUT, 0),
            swap, new Instruction(Opcode.PUSH, 3), new Instruction(Opcode.MULTIPLY, 0), swap,
            new Instruction(Opcode.PUSH, -1), new Instruction(Opcode.ADD, 0),
            new Instruction(Opcode.DUPLICATE, 0), new Instruction(Opcode.JUMP_IF_POSITIVE, 2),
            new Instruction(Opcode.DROP, 0)};
        long[] powers = new Computation() {
            @Override
            protected long compute(int exponent) {
                return interpret(code, exponent);
            }
        }.assertSameAsJvm(50);
        assertExact(243L, powers[5], "3 to the 5th");
    }
}
