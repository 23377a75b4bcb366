package dev.weft.management.sm;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What every stage after discovery works with. A stage writes only through {@link #setFields} and
 * {@link #setBlock}, and so need not know whether it is part of a dry run.
 *
 * @param master as it was when the sweep began
 * @param dryRun if there is one, it gets the Sets in the place of the devices
 */
record SweepContext(
    Subnet subnet,
    SmSettings settings,
    InheritedSettings inheritance,
    MasterState master,
    SmpClient smp,
    Progress progress,
    Consumer<Problem> problems,
    @Nullable DryRun dryRun) {
  /** Does a stage's job for each item, as fast as the window allows. */
  <T> void forEach(String stage, List<T> items, Consumer<T> job, Runnable then) {
    smp.forEach(items, progress.counting(stage, items.size(), job), then);
  }

  /** Sets a PortInfo or a SwitchInfo, in which these fields may be new. */
  void setFields(
      SubnetPort port,
      Attribute attribute,
      List<Field> fields,
      Struct wanted,
      Consumer<Struct> onValue,
      Consumer<SmpClient.Failure> onFailure) {
    int modifier = attribute == Attribute.PORT_INFO ? port.modifier() : 0;
    if (dryRun == null) {
      smp.set(port.route(), attribute, modifier, wanted, onValue, onFailure);
    } else {
      dryRun.setFields(port, attribute, modifier, fields, wanted, onValue);
    }
  }

  /** Sets one block of a table. */
  void setBlock(
      SubnetPort port,
      Attribute attribute,
      int modifier,
      DryRun.BlockChange change,
      Consumer<Struct> onValue,
      Consumer<SmpClient.Failure> onFailure) {
    if (dryRun == null) {
      smp.set(port.route(), attribute, modifier, change.wanted(), onValue, onFailure);
    } else {
      dryRun.setBlock(port, attribute, modifier, change);
      onValue.accept(change.wanted());
    }
  }

  void report(Object place, Object... cause) {
    problems.accept(Problem.at(place, cause));
  }

  /** Reports a request that failed. The port may not be as we remember, so it is read next time. */
  void reportFailure(SubnetPort port, Object cause, Recheck recheck) {
    master.suspect(port.endPort());
    problems.accept(Problem.at(port, cause).until(recheck));
  }
}
