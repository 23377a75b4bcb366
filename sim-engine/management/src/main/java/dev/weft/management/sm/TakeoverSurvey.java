package dev.weft.management.sm;

import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.qos.Qos;
import dev.weft.management.takeover.PortDefaults;
import dev.weft.management.takeover.QosReader;
import dev.weft.management.takeover.SaReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The stage that learns how the last manager ran the subnet, with Gets and queries alone. A standby
 * goes through it too, since an SA can be asked only while it runs.
 */
final class TakeoverSurvey {
  private final SweepContext sweep;
  private final SubnetManager manager;
  private final InheritedSettings inheritance;
  private final LidMemory memory;
  private final Subnet subnet;
  private final boolean isCareful;
  private final boolean needsSa;
  private final List<Consumer<Runnable>> steps = new ArrayList<>();
  private final ObstacleSearch obstacles;

  /** {@code needsSa} is true for a manager that stays up, and in a dry run. */
  TakeoverSurvey(SweepContext sweep, SubnetManager manager, LidMemory memory, boolean needsSa) {
    this.needsSa = needsSa;
    this.sweep = sweep;
    this.manager = manager;
    this.memory = memory;
    inheritance = sweep.inheritance();
    subnet = sweep.subnet();
    isCareful = sweep.settings().takeover().isCareful();
    obstacles = new ObstacleSearch(sweep);
  }

  /** Gives {@code then} what stands in the way, which is looked for only before the first write. */
  void run(Consumer<List<Obstacle>> then) {
    plan();
    AsyncSteps.run(
        steps,
        () ->
            then.accept(
                obstacles.found().stream()
                    .filter(met -> needsSa || !met.stopsOnlyAnSa())
                    .toList()));
  }

  private void plan() {
    boolean isNewMaster = manager.masterState().isNew();
    Optional<PortDefaults> last = isNewMaster ? PortDefaults.of(subnet) : Optional.empty();
    last.ifPresent(inheritance::learn);
    boolean wasOurs = isNewMaster && recall(last);
    boolean servesKeys = sweep.settings().policy().partitions().isEmpty() && (isCareful || needsSa);
    if (servesKeys || (isCareful && last.isPresent())) {
      // A master that has only lost sight of the subnet knows better than a port that has rebooted.
      boolean readsAll = isNewMaster && manager.state() != SmState.MASTER;
      steps.add(next -> inheritance.keys().read(sweep, readsAll, next));
    }
    if (servesKeys || isCareful) {
      last.ifPresent(found -> planInheritance(found, wasOurs));
    }
  }

  /** At the start, takes in what this manager saved, unless another has run the subnet since. */
  private boolean recall(Optional<PortDefaults> last) {
    boolean hadOther = last.filter(found -> hasSa(found) || !isOwnLid(found.smLid())).isPresent();
    Optional<SubnetMemory.Saved> saved =
        manager
            .subnetMemory()
            .saved()
            .filter(earlier -> !manager.hasPassedObstacles() && hasOwnMulticastTops() && !hadOther);
    saved.ifPresent(inheritance::recall);
    return saved.isPresent();
  }

  private void planInheritance(PortDefaults last, boolean wasOurs) {
    if (hasSa(last) && needsSa && manager.state() != SmState.MASTER) {
      steps.add(this::askSa);
    }
    if (isCareful && sweep.settings().policy().qos().isEmpty()) {
      steps.add(this::readQos);
    }
    if (isCareful && !manager.hasPassedObstacles()) {
      steps.add(next -> obstacles.look(needsSa, wasOurs, next));
    }
  }

  private boolean hasSa(PortDefaults last) {
    return SaReader.canAsk(subnet)
        && !(manager.isAdvertised() && subnet.localPort().answersTo(last.smLid()));
  }

  private boolean isOwnLid(int lid) {
    return subnet.localPort().answersTo(lid) || memory.lidOf(subnet.localPort().guid()) == lid;
  }

  /**
   * Tells our MulticastFDBTop, which ends a block, from OpenSM's, which is the last MLID in use.
   */
  private boolean hasOwnMulticastTops() {
    int block = TableBlocks.PORT_MASKS.length();
    return subnet.switches().stream()
        .mapToInt(node -> node.switchInfo().get(SwitchInfo.MULTICAST_TOP))
        .allMatch(top -> top == 0 || (top + 1) % block == 0);
  }

  private void askSa(Runnable next) {
    SaReader.read(
        manager.questions,
        sweep.settings().keys().smKey(),
        subnet,
        inheritance.keys()::entriesOf,
        AsyncSteps.keep(state -> state.ifPresent(inheritance::learn), next));
  }

  /** Unless an SA has said that there is none. */
  private void readQos(Runnable next) {
    if (inheritance.sa().filter(sa -> !sa.hasQos()).isPresent()) {
      inheritance.learnQos(Optional.empty());
      next.run();
      return;
    }
    Consumer<Optional<Qos>> learn = found -> found.ifPresent(qos -> inheritance.learnQos(found));
    QosReader.read(sweep.smp(), subnet, AsyncSteps.keep(learn, next));
  }
}
