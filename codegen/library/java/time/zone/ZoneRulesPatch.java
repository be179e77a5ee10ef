package java.time.zone;

import java.util.List;

/** Works out a year's transitions each time, where the JDK keeps them in a shared map. */
final class ZoneRulesPatch {
    private ZoneRulesPatch() {}

    public static ZoneOffsetTransition[] findTransitionArray(ZoneRules rules, int year) {
        List<ZoneOffsetTransitionRule> yearly = rules.getTransitionRules();
        ZoneOffsetTransition[] transitions = new ZoneOffsetTransition[yearly.size()];
        for (int i = 0; i < transitions.length; i++) {
            transitions[i] = yearly.get(i).createTransition(year);
        }
        return transitions;
    }
}
