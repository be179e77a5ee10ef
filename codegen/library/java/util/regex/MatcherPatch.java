package java.util.regex;

import bc2cl.device.Host;
import java.util.Map;

/** Only reads a pattern's names, where the JDK may give the shared pattern a new map of them. */
final class MatcherPatch {
    private MatcherPatch() {}

    public static int getMatchedGroupIndex(Matcher matcher, String name) {
        Map<String, Integer> groups = Host.namedGroups(matcher.parentPattern);
        Integer group = groups == null || name == null ? null : groups.get(name);
        return group != null && matcher.first >= 0 ? group : noSuchGroupOrNoMatch();
    }

    private static native int noSuchGroupOrNoMatch();
}
