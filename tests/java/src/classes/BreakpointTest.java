package classes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Kernel;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import support.FreshJvm;

/** Reading a class for a kernel leaves a debugger's breakpoints in it alone. */
class BreakpointTest {
    public static final class Triple implements IntUnaryOperator {
        @Override
        public int applyAsInt(int i) {
            return 3 * i;
        }
    }

    /** Calls a function of a loader of its own: in Java, on the device, and in Java again. */
    static final class Debugged extends ClassLoader {
        public static void main(String[] arguments) throws Exception {
            byte[] file = Bytes.of(Triple.class);
            IntUnaryOperator function = (IntUnaryOperator) new Debugged()
                    .defineClass(null, file, 0, file.length).getConstructor().newInstance();
            int[] out = {function.applyAsInt(1)};
            Kernel kernel = new Kernel() {
                @Override
                public void run() {
                    out[0] = function.applyAsInt(out[0]);
                }
            }.execute(1);
            System.out.println(function.applyAsInt(out[0]) + " " + kernel.isRunningCL());
        }
    }

    private static int countHits(VirtualMachine jvm) throws InterruptedException {
        ClassPrepareRequest preparation = jvm.eventRequestManager().createClassPrepareRequest();
        preparation.addClassFilter(Triple.class.getName());
        preparation.enable();
        int hits = 0;
        while (true) {
            EventSet events = jvm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof VMDisconnectEvent) {
                    return hits;
                } else if (event instanceof ClassPrepareEvent prepared) {
                    jvm.eventRequestManager().createBreakpointRequest(prepared.referenceType()
                            .methodsByName("applyAsInt").get(0).location()).enable();
                }
                hits += event instanceof BreakpointEvent ? 1 : 0;
            }
            events.resume();
        }
    }

    @Test
    @Timeout(120)
    void aBreakpointOutlastsAKernel() throws Exception {
        ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors()
                .stream().filter(one -> one.name().endsWith("SocketListen")).findAny().get();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("localAddress").setValue("127.0.0.1");
        arguments.get("timeout").setValue("100000");
        String port = connector.startListening(arguments).replaceFirst(".*:", "");
        try {
            CompletableFuture<String> output = CompletableFuture.supplyAsync(() -> new FreshJvm()
                    .options("-agentlib:jdwp=transport=dt_socket,address=127.0.0.1:" + port)
                    .run(Debugged.class).assertSuccess());
            assertEquals(2, countHits(connector.accept(arguments)));
            assertEquals("27 true", output.get().trim());
        } finally {
            connector.stopListening(arguments);
        }
    }
}
