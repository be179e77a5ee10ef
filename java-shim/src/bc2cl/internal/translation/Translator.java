package bc2cl.internal.translation;

import bc2cl.internal.classes.ClassTable;
import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.device.KernelLimits;
import bc2cl.internal.fields.ComputedFields;
import bc2cl.internal.fields.HostField;
import bc2cl.internal.jni.Callbacks;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.Shared.ExitKind;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.jni.Shared.Update;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.shape.ShapeFinder;
import bc2cl.internal.support.Cleanup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A native translator, with its results and its launcher for each device. After {@link #translate}
 * it only gains launchers, and any thread may use it.
 */
public final class Translator implements Callbacks.TranslatorResults<HostField> {
    final String entry;
    public final ClassTable classes;
    public final long handle;
    final Room room;
    /** The reference fields that the shape follows. */
    final List<HostField> followed = new ArrayList<>();
    public final List<Parameter> parameters = new ArrayList<>();
    public final List<SideExit> exits = new ArrayList<>();
    public final List<Race> races = new ArrayList<>();
    public Shape shape;
    /** Why the kernel cannot run on a device, or null. */
    String refusal;
    public int tagBits;
    public boolean usesGroup;
    /** Whether {@link Room#allFixed} would make a difference. */
    public boolean hasLaunchSizes;
    /** Whether all work-items must leave the device if one does, since they wait for each other. */
    public boolean itemsWait;
    /** Whether a device gives the JVM's bits. So it is for a refusal. */
    public boolean isExact = true;
    /** Whether a work-item has a loop that may make more than a few trips, or recursion. */
    public boolean hasLongLoop;
    /** Whether static initialisers run before the call even where the program could notice. */
    private final boolean initialisesEarly;

    private final Settings settings = new Settings();
    private final TestHooks hooks = new TestHooks();
    private final Map<List<Object>, HostField> fields = new HashMap<>();
    private final Map<DeviceInfo, Long> launchers = new HashMap<>();
    /** Bit n is set if the result is the same with n as the narrow dimensions. */
    private int fittingRanges;
    /** What a static initialiser threw, if that is the reason for the refusal; or null. */
    private Error refusalCause;
    /** Only until the translation is finished, which must not keep the kernel alive. */
    private Translatable body;
    private boolean mayGuess;
    private boolean finished;

    private Translator(Translatable body, int narrowDimensions, boolean lacksDouble,
            boolean initialisesEarly, Room room) {
        this.initialisesEarly = initialisesEarly;
        this.room = room;
        entry = body.entry();
        classes = new ClassTable(body.instance().getClass());
        handle = Native.createTranslator(entry, settings.recursionLimit, room.factor,
                room.isAllFixed, settings.fastMath || body.isFastMath(), lacksDouble,
                initialisesEarly, narrowDimensions);
        freeWhenDropped(this, handle, launchers);
    }

    private static void freeWhenDropped(Translator owner, long handle, Map<DeviceInfo, Long> all) {
        Cleanup.register(owner, () -> {
            all.values().forEach(Native::destroyLauncher);
            Native.destroyTranslator(handle);
        });
    }

    /**
     * Runs the translator on ever deeper shapes of the instance, until it accepts or refuses. No
     * refusal and no run of a static initialiser rests on a shape that is a guess.
     */
    static Translator translate(Translatable body, int narrowDimensions, boolean lacksDouble,
            boolean initialisesEarly, Room room, boolean mayGuess, Set<String> optionalArrays) {
        Translator translator =
                new Translator(body, narrowDimensions, lacksDouble, initialisesEarly, room);
        translator.body = body;
        translator.mayGuess = mayGuess;
        while (!translator.finished) {
            translator.shape = ShapeFinder.find(body.instance(), translator.followed,
                    translator.mayGuess, optionalArrays);
            List<String> texts = new ArrayList<>();
            int[] shape = translator.shape.encode(translator.classes, texts);
            try {
                Native.runTranslator(translator, translator.handle, translator.classes, shape,
                        texts.toArray(new String[0]));
            } catch (BadField failure) {
                translator.refuse(failure.getMessage());
            }
        }
        translator.body = null;
        return translator.refusal == null || !translator.shape.isGuess ? translator
                : translate(body, narrowDimensions, lacksDouble, initialisesEarly, room, false,
                        optionalArrays);
    }

    /** Whether a new translation, for a range with these dimensions of size 1, would agree. */
    boolean isValidFor(int narrowDimensions) {
        return (fittingRanges >> narrowDimensions & 1) != 0 && !classes.isOutdated()
                && (refusal == null || !classes.hasNewlyInitialised());
    }

    /** Whether this is a refusal that running static initialisers early might lift. */
    boolean mayAwaitInitialisers() {
        return refusal != null && refusalCause == null && !initialisesEarly;
    }

    public boolean isAccepted() {
        return refusal == null;
    }

    /** Throws the reason why the kernel cannot run on a device, if there is one. */
    public void requireAccepted() throws DeviceException {
        if (refusal != null) {
            DeviceException exception =
                    new DeviceException(DeviceException.Kind.UNTRANSLATABLE, refusal);
            exception.initCause(refusalCause);
            throw exception;
        }
    }

    /** Whether {@code bc2cl.explain} was set. */
    public boolean explains() {
        return settings.explain;
    }

    /** The OpenCL C that a typical launch runs. */
    public String typicalSource() {
        return Native.typicalSource(this, handle);
    }

    /** Builds a typical variant for the device, unless one has run there. */
    public KernelLimits build(DeviceInfo device, long localBufferBytes) throws DeviceException {
        return new KernelLimits(Native.buildLauncher(this, launcher(device)), localBufferBytes);
    }

    /** The device's launcher, made at its first use. */
    public synchronized long launcher(DeviceInfo device) {
        Long launcher = launchers.get(device);
        if (launcher == null) {
            launcher = Native.createLauncher(handle, device.id, settings.checks, settings.tune,
                    settings.tune && Settings.IS_FIRST_COPY, settings.explain,
                    settings.deviceMemory, hooks.forcedVariant, hooks.forcedLanes,
                    hooks.forcedTile);
            launchers.put(device, launcher);
        }
        return launcher;
    }

    @Override
    public HostField field(int owner, String name, String descriptor, boolean isStatic) {
        if (name == null) {
            return null;
        }
        Class<?> type = classes.type(owner);
        List<Object> key = Arrays.asList(owner, name, descriptor);
        try {
            if (!fields.containsKey(key)) {
                HostField computed = ComputedFields.find(type, name, descriptor);
                fields.put(key, computed != null ? computed
                        : HostField.find(type, name, descriptor, isStatic));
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

    @Override
    public void follow(HostField field) {
        followed.add(field);
    }

    @Override
    public void initialise(int[] types) {
        if (types.length > 0 && shape.isGuess) {
            mayGuess = false;
            return;
        }
        for (int i = 0; i < types.length && !finished; i++) {
            refusalCause = classes.initialise(types[i]);
            if (refusalCause != null) {
                refuse("the class " + classes.type(types[i]).getName() + " cannot be initialised: "
                        + describe(refusalCause));
            }
        }
    }

    @Override
    public int scratchRanges(int owner, String name) {
        int ranges = 0;
        for (int narrow = 0; narrow < Byte.SIZE; narrow++) {
            ranges |= body.isScratch(classes.type(owner), name, narrow) ? 1 << narrow : 0;
        }
        return ranges;
    }

    @Override
    public void fit(int ranges) {
        fittingRanges = ranges;
    }

    @Override
    public void addParameter(int kind, String name, char type, int node, HostField field,
            boolean local, boolean written, int update, int parent) {
        ParameterKind parameterKind = ParameterKind.values()[kind];
        boolean isForNewObjects = parameterKind == ParameterKind.MADE
                || parameterKind == ParameterKind.CAPACITY || parameterKind == ParameterKind.CLAIMS;
        parameters.add(new Parameter(parameters.size(), parameterKind, name, type,
                isForNewObjects ? null : shape.nodes.get(node), field, local,
                written, Update.values()[update], parent));
    }

    @Override
    public void addMade(int tag, int type, int[] fieldParameters) {
        parameters.get(parameters.size() - 1).made
                .add(new Parameter.Made(tag, classes.type(type), fieldParameters));
    }

    @Override
    public void stopFollowing() {
        shape.stopFollowing(parameters.get(parameters.size() - 1).edge());
    }

    @Override
    public void ignoreIdentity() {
        shape.ignoreIdentity(parameters.get(parameters.size() - 1).node);
    }

    @Override
    public void addExit(int kind, String report) {
        exits.add(new SideExit(ExitKind.values()[kind], report));
    }

    @Override
    public void addRace(String report, int dimension, int distance, int[] conditions) {
        races.add(new Race(report, dimension, distance, conditions));
    }

    @Override
    public void accept(int handleTagBits, boolean looksAtGroup, boolean sizesAtLaunch,
            boolean mayWait, boolean givesJvmBits, boolean loopsLong) {
        hasLongLoop = loopsLong;
        isExact = givesJvmBits;
        itemsWait = mayWait;
        hasLaunchSizes = sizesAtLaunch;
        tagBits = handleTagBits;
        usesGroup = looksAtGroup;
        finished = true;
    }

    @Override
    public void refuse(String report) {
        refusal = report.trim();
        tagBits = Integer.SIZE - Integer.numberOfLeadingZeros(shape.nodes.size());
        finished = true;
    }

    /** Ends a run of the native translator from inside a callback. */
    private static final class BadField extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BadField(String message) {
            super(message);
        }
    }
}
