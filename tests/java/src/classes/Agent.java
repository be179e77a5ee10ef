package classes;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.security.ProtectionDomain;
import java.util.function.IntUnaryOperator;

/**
 * An agent, and a program that compares the device with the JVM on classes that it changes in
 * several ways. It is Java 8.
 */
public final class Agent {
    private static Instrumentation jvm;

    private Agent() {
    }

    /** Changes the constant in the classes whose names end in a certain way. */
    private static final class Changer implements ClassFileTransformer {
        private final String suffix;
        private final boolean onlyAtLoad;

        Changer(String suffix, boolean onlyAtLoad) {
            this.suffix = suffix;
            this.onlyAtLoad = onlyAtLoad;
        }

        @Override
        public byte[] transform(ClassLoader loader, String name, Class<?> redefined,
                ProtectionDomain domain, byte[] file) {
            return name == null || !name.endsWith(suffix) || onlyAtLoad && redefined != null ? null
                    : change(file);
        }
    }

    static byte[] change(byte[] file) {
        return Bytes.replace(file, "AAAA", "BBBB");
    }

    static final class AtLoad implements IntUnaryOperator {
        @Override
        public int applyAsInt(int i) {
            return i + 0x41414141;
        }
    }

    static final class Repeatably implements IntUnaryOperator {
        @Override
        public int applyAsInt(int i) {
            try {
                IntUnaryOperator add = n -> n + 0x41414141;
                return add.applyAsInt(1 / i);
            } catch (ArithmeticException e) {
                return 0x41414141;
            }
        }
    }

    static final class PlainOnce implements IntUnaryOperator {
        @Override
        public int applyAsInt(int i) {
            return i + 0x41414141;
        }
    }

    static final class CatchingOnce implements IntUnaryOperator {
        @Override
        public int applyAsInt(int i) {
            try {
                return 1 / i;
            } catch (ArithmeticException e) {
                return 0x41414141;
            }
        }
    }

    static final class Later implements IntUnaryOperator {
        @Override
        public int applyAsInt(int i) {
            try {
                return 1 / i;
            } catch (ArithmeticException e) {
                return 0x41414141;
            }
        }
    }

    /** For it, the JVM adds a method of its own that throws AbstractMethodError. */
    abstract static class Partial implements IntUnaryOperator {
        int guarded(int i) {
            try {
                return 1 / i;
            } catch (ArithmeticException e) {
                return 0x41414141;
            }
        }
    }

    static final class Replaced extends Partial {
        @Override
        public int applyAsInt(int i) {
            return guarded(i) + 0x41414141;
        }
    }

    /** Its subclass only reaches the barrier once the agent has changed it. */
    abstract static class Meeting extends Kernel {
        final int[] ids = new int[2];
        final int[] out = new int[2];

        void meetAAAA() {
        }

        void meetBBBB() {
            globalBarrier();
        }
    }

    static final class MeetingAtLoad extends Meeting {
        @Override
        public void run() {
            ids[getGlobalId()] = 7 + getGlobalId();
            meetAAAA();
            out[getGlobalId()] = ids[1 - getGlobalId()];
        }
    }

    public static void premain(String options, Instrumentation instrumentation) {
        jvm = instrumentation;
        jvm.addTransformer(new Changer("AtLoad", false), false);
        jvm.addTransformer(new Changer("Repeatably", false), true);
        jvm.addTransformer(new Changer("Once", true), true);
    }

    private static void show(IntUnaryOperator function) {
        int[] out = new int[1];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[0] = function.applyAsInt(getGlobalId());
            }
        }.execute(1);
        System.out.printf("%s %x %x %s%n", function.getClass().getSimpleName(),
                function.applyAsInt(0), out[0], kernel.isRunningCL() ? "device" : "Java");
    }

    /** The arguments are a jar of this program, and one to put in its place. */
    @SuppressWarnings("deprecation")
    public static void main(String[] arguments) throws Exception {
        IntUnaryOperator replaced = new Replaced();
        show(new AtLoad());
        show(new Repeatably());
        show(new PlainOnce());
        show(new CatchingOnce());
        show(new Later());
        jvm.addTransformer(new Changer("Later", false), true);
        jvm.retransformClasses(Later.class);
        show(new Later());
        MeetingAtLoad meeting = new MeetingAtLoad();
        meeting.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        meeting.execute(Range.create(2, 2));
        System.out.println("pool " + meeting.out[0] + " " + meeting.out[1]);
        Files.move(Paths.get(arguments[1]), Paths.get(arguments[0]),
                StandardCopyOption.ATOMIC_MOVE);
        show(replaced);
    }
}
