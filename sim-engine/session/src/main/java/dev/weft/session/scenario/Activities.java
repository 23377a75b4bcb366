package dev.weft.session.scenario;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tree.Located;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The activities that a plan's steps have started so far, for expectations to name. */
public final class Activities {
  /**
   * The activities of one kind since the last expectation on {@code all}. They point to it, so it
   * keeps none alive.
   */
  static final class Cohort {
    boolean isJudged;
  }

  private final Map<String, Cohort> cohortsByKind = new HashMap<>();
  private final Map<String, Map<String, Activity>> latestByKindAndName = new HashMap<>();

  void add(Activity activity) {
    ofKind(activity.kind).put(activity.name, activity);
    activity.join(cohortsByKind.computeIfAbsent(activity.kind, unseen -> new Cohort()));
  }

  public Set<String> names(String kind) {
    return Collections.unmodifiableSet(ofKind(kind).keySet());
  }

  public boolean hasAny(String kind) {
    return !ofKind(kind).isEmpty();
  }

  /**
   * Notes that an expectation judges the latest activity of that name, and refuses an unknown name.
   *
   * @param failures its bound on failures. If that allows none, a later failure still fails the
   *     run.
   */
  public void judge(String kind, Located<String> name, Optional<Comparison> failures) {
    Map<String, Activity> known = ofKind(kind);
    Activity activity = known.get(name.value());
    if (activity == null) {
      throw new InputException(
          name.location(),
          "no %s named %s has started by then%s"
              .formatted(
                  kind, Quotes.of(name.value()), Spelling.hint(name.value(), known.keySet())));
    }
    if (allowsSome(failures)) {
      activity.judge();
    }
  }

  /** The same, for an expectation that may also come before the step. */
  public void judgeIfStarted(String kind, String name) {
    Optional.ofNullable(ofKind(kind).get(name)).ifPresent(Activity::judge);
  }

  /** Notes that an expectation judges all activities of that kind so far. */
  public void judgeAll(String kind, Optional<Comparison> failures) {
    if (allowsSome(failures)) {
      Optional.ofNullable(cohortsByKind.remove(kind)).ifPresent(cohort -> cohort.isJudged = true);
    }
  }

  private static boolean allowsSome(Optional<Comparison> failures) {
    return failures.filter(bound -> bound.admits(0) && !bound.admits(1)).isEmpty();
  }

  private Map<String, Activity> ofKind(String kind) {
    return latestByKindAndName.computeIfAbsent(kind, unseen -> new LinkedHashMap<>());
  }
}
