package dev.weft.management.sm;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What every stage after discovery works with.
 *
 * @param rehearsal if there is one, it gets the Sets that the devices would
 */
record SweepContext(
    Subnet subnet,
    SmSettings settings,
    Inheritance inheritance,
    SmpClient smp,
    Progress progress,
    Consumer<Problem> problems,
    Consumer<SubnetPort> suspect,
    @Nullable DryRun rehearsal) {

  /** Does a stage's job for each item, as fast as the window allows. */
  <T> void forEach(String stage, List<T> items, Consumer<T> job, Runnable then) {
    smp.forEach(items, progress.counting(stage, items.size(), job), then);
  }

  /** Every Set of a sweep goes this way, so that a rehearsal lists exactly those. */
  void set(
      SubnetPort port,
      Attribute attribute,
      int modifier,
      Struct value,
      Consumer<Struct> onValue,
      Consumer<SmpClient.Failure> onFailure) {
    if (rehearsal == null) {
      smp.set(port.route(), attribute, modifier, value, onValue, onFailure);
    } else {
      rehearsal.pretendSet(port, attribute, modifier);
      onValue.accept(value);
    }
  }

  void ifRehearsing(Consumer<DryRun> note) {
    if (rehearsal != null) {
      note.accept(rehearsal);
    }
  }

  void report(Object place, Object... cause) {
    problems.accept(Problem.at(place, cause));
  }

  /**
   * The request may have failed because the port is not as we remember, so it is read next time.
   */
  void report(SubnetPort port, Object cause, Recheck recheck) {
    suspect.accept(port.endPort());
    problems.accept(Problem.at(port, cause).until(recheck));
  }

  void report(SubnetNode onSwitch, Object cause, Recheck recheck) {
    suspect.accept(onSwitch.port(0));
    problems.accept(Problem.at(onSwitch, cause).until(recheck));
  }
}
