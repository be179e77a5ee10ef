package bc2cl.internal.bridge;

import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A native translator, with what it found and the launchers that depend on it. After
 * {@link #translate} it only gains launchers, and any thread may use it.
 */
final class Translator {
    final String entry;
    final ClassTable classes;
    final long handle;
    /** The reference fields that the shape follows. */
    final List<HostField> followed = new ArrayList<>();
    final List<Parameter> parameters = new ArrayList<>();
    Shape shape;
    /** Why the kernel cannot run on a device, or null. */
    String refusal;
    int tagBits;
    boolean usesGroup;
    /** Whether static initialisers run ahead of the call even where that could show. */
    final boolean initialisesEarly;

    private final Settings settings = new Settings();
    private final Map<List<Object>, HostField> fields = new HashMap<>();
    private final Map<Device, Long> launchers = new HashMap<>();
    /** As {@code translator_fitting_ranges} gives them. */
    private int fittingRanges;
    /** What a static initialiser threw, if that is the reason for the refusal; or null. */
    private Error refusalCause;
    private boolean finished;

    private Translator(String entry, Object kernel, int narrowDimensions,
            boolean initialisesEarly) {
        this.initialisesEarly = initialisesEarly;
        this.entry = entry;
        classes = new ClassTable(kernel.getClass());
        boolean fastMath =
                settings.fastMath || kernel instanceof Wrapper && ((Wrapper) kernel).isFastMath();
        handle = Native.createTranslator(entry, settings.recursionLimit, fastMath,
                initialisesEarly, narrowDimensions);
        freeWhenDropped(this, handle, launchers);
    }

    private static void freeWhenDropped(Translator owner, long handle, Map<Device, Long> made) {
        Cleanup.register(owner, () -> {
            made.values().forEach(Native::destroyLauncher);
            Native.destroyTranslator(handle);
        });
    }

    /** Shows the translator more and more of the instance, until it has finished or refused. */
    static Translator translate(String entry, Object kernel, int narrowDimensions,
            boolean initialisesEarly) {
        Translator translator = new Translator(entry, kernel, narrowDimensions, initialisesEarly);
        while (!translator.finished) {
            translator.shape = ShapeFinder.find(kernel, translator.followed);
            List<String> texts = new ArrayList<>();
            int[] shape = translator.shape.encode(translator.classes, texts);
            try {
                Native.runTranslator(translator, translator.handle, translator.classes, shape,
                        texts.toArray(new String[0]));
            } catch (BadField failure) {
                translator.refuse(failure.getMessage());
            }
        }
        return translator;
    }

    /** Whether a new translation, for a range with these dimensions of size 1, would agree. */
    boolean isValidFor(int narrowDimensions) {
        return (fittingRanges >> narrowDimensions & 1) != 0 && !classes.isOutdated()
                && (refusal == null || !classes.hasNewlyInitialised());
    }

    BridgeException refusalAsException() {
        BridgeException exception =
                new BridgeException(BridgeException.Kind.UNTRANSLATABLE, refusal);
        exception.initCause(refusalCause);
        return exception;
    }

    /** If a launcher is made, what the user should know about it goes to {@code warnings}. */
    synchronized long launcher(Device device, Consumer<String> warnings) {
        Long launcher = launchers.get(device);
        if (launcher == null) {
            launcher = Native.createLauncher(handle, device.id, settings.checks, settings.tune,
                    settings.tune && Settings.IS_FIRST_COPY, settings.forcedVariant,
                    settings.forcedLanes, settings.explain, settings.deviceMemory);
            launchers.put(device, launcher);
            String warning = Native.launcherWarning(this, launcher);
            if (warning != null) {
                warnings.accept(warning);
            }
        }
        return launcher;
    }

    // Called by the native library

    /** Null for no name, which stands for an array's elements. */
    HostField field(int owner, String name, String descriptor, boolean isStatic) {
        if (name == null) {
            return null;
        }
        Class<?> type = classes.type(owner);
        List<Object> key = Arrays.asList(owner, name, descriptor);
        try {
            if (!fields.containsKey(key)) {
                HostField madeUp = Buffer.class.isAssignableFrom(type)
                        ? BufferKind.madeUpField(type, name, descriptor) : null;
                fields.put(key,
                        madeUp != null ? madeUp : HostField.find(type, name, descriptor, isStatic));
            }
            return fields.get(key);
        } catch (LinkageError failure) {
            throw new BadField("the field " + type.getName() + "." + name + " cannot be read: "
                    + describe(failure));
        }
    }

    private static String describe(Error failure) {
        return failure + (failure.getCause() != null ? ", from " + failure.getCause() : "");
    }

    void follow(HostField field) {
        followed.add(field);
    }

    void initialise(int[] types) {
        for (int i = 0; i < types.length && !finished; i++) {
            refusalCause = classes.initialise(types[i]);
            if (refusalCause != null) {
                refuse("the class " + classes.type(types[i]).getName() + " cannot be initialised: "
                        + describe(refusalCause));
            }
        }
    }

    void fit(int ranges) {
        fittingRanges = ranges;
    }

    void addParameter(int kind, String name, char type, int node, HostField field, boolean local,
            boolean written, int update, int parent) {
        Parameter parameter =
                new Parameter(parameters.size(), Parameter.Kind.values()[kind], name, type);
        parameter.node = parameter.kind == Parameter.Kind.MADE ? null : shape.nodes.get(node);
        parameter.field = field;
        parameter.local = local;
        parameter.written = written;
        parameter.update = Update.values()[update];
        parameter.parent = parent;
        parameters.add(parameter);
    }

    /** Of the last parameter. */
    void addMade(int tag, int type, int[] fieldParameters) {
        parameters.get(parameters.size() - 1).made
                .add(new Parameter.Made(tag, classes.type(type), fieldParameters));
    }

    void accept(int handleTagBits, boolean looksAtGroup) {
        tagBits = handleTagBits;
        usesGroup = looksAtGroup;
        finished = true;
    }

    void refuse(String report) {
        refusal = report.trim();
        tagBits = Integer.SIZE - Integer.numberOfLeadingZeros(shape.nodes.size());
        finished = true;
    }

    /** Unwinds through the native library. */
    private static final class BadField extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BadField(String message) {
            super(message);
        }
    }
}
