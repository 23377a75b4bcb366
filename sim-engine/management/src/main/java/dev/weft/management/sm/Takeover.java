package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.takeover.PortDefaults;
import dev.weft.management.takeover.QosReader;
import dev.weft.management.takeover.SaReader;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * The stage that learns how the last manager ran the subnet, with Gets and queries alone. A standby
 * goes through it too, since an SA can be asked only while it runs.
 */
final class Takeover {
  private final SweepContext sweep;
  private final SubnetManager manager;
  private final Inheritance inheritance;
  private final LidMemory memory;
  private final Subnet subnet;
  private final boolean isCareful;
  private final Queue<Consumer<Runnable>> steps = new ArrayDeque<>();
  private final Obstacles obstacles;

  private Takeover(SweepContext sweep, SubnetManager manager, LidMemory memory) {
    this.sweep = sweep;
    this.manager = manager;
    this.memory = memory;
    inheritance = sweep.inheritance();
    subnet = sweep.subnet();
    isCareful = sweep.settings().takeover().isCareful();
    obstacles = new Obstacles(sweep);
  }

  /** Gives {@code then} what stands in the way, which is looked for only before the first write. */
  static void survey(
      SweepContext sweep, SubnetManager manager, LidMemory memory, Consumer<List<Obstacle>> then) {
    Takeover takeover = new Takeover(sweep, manager, memory);
    takeover.plan();
    takeover.proceed(then);
  }

  private void plan() {
    boolean isNewTenure = manager.tenure().isNew();
    Optional<PortDefaults> last = isNewTenure ? PortDefaults.of(subnet) : Optional.empty();
    last.ifPresent(inheritance::learn);
    boolean wasOurs = isNewTenure && recall(last);
    boolean servesKeys =
        sweep.settings().policy().partitions().isEmpty() && (isCareful || needsSa());
    if (servesKeys || (isCareful && last.isPresent())) {
      // A master that has only lost sight of the subnet knows better than a port that has rebooted.
      boolean readsAll = isNewTenure && manager.state() != SmState.MASTER;
      steps.add(next -> inheritance.keys().read(sweep, readsAll, next));
    }
    if (servesKeys || isCareful) {
      last.ifPresent(found -> planInheritance(found, wasOurs));
    }
  }

  /** At the start, takes in what this manager saved, unless another has run the subnet since. */
  private boolean recall(Optional<PortDefaults> last) {
    Optional<SubnetMemory.Saved> saved =
        manager
            .subnetMemory()
            .saved()
            .filter(
                earlier ->
                    !manager.hasPassedObstacles()
                        && hasOwnMulticastTops()
                        && last.filter(found -> hasSa(found) || !isOwnLid(found.smLid()))
                            .isEmpty());
    saved.ifPresent(inheritance::recall);
    return saved.isPresent();
  }

  private void planInheritance(PortDefaults last, boolean wasOurs) {
    if (hasSa(last) && needsSa() && manager.state() != SmState.MASTER) {
      steps.add(this::askSa);
    }
    if (isCareful && sweep.settings().policy().qos().isEmpty()) {
      steps.add(this::readQos);
    }
    if (isCareful && !manager.hasPassedObstacles()) {
      steps.add(next -> obstacles.look(needsSa(), wasOurs, next));
    }
  }

  /** A rehearsal also tells what a manager that stays up would do. */
  private boolean needsSa() {
    return manager.watch().isPresent() || sweep.rehearsal() != null;
  }

  private boolean hasSa(PortDefaults last) {
    return SaReader.canAsk(subnet)
        && !(manager.isAdvertised() && subnet.localPort().answersTo(last.smLid()));
  }

  private boolean isOwnLid(int lid) {
    return subnet.localPort().answersTo(lid) || memory.lidOf(subnet.localPort().guid()) == lid;
  }

  /**
   * OpenSM may have run on this port since. Its top is the last MLID in use, and ours ends a block.
   */
  private boolean hasOwnMulticastTops() {
    int block = TableBlocks.PORT_MASKS.length();
    return subnet.switches().stream()
        .mapToInt(node -> node.switchInfo().get(SwitchInfo.MULTICAST_TOP))
        .allMatch(top -> top == 0 || (top + 1) % block == 0);
  }

  private void askSa(Runnable next) {
    SaReader.read(
        manager.questions(),
        sweep.settings().keys().smKey(),
        subnet,
        inheritance.keys()::entriesOf,
        state -> {
          state.ifPresent(inheritance::learn);
          next.run();
        });
  }

  /** Unless an SA has said that there is none. */
  private void readQos(Runnable next) {
    if (inheritance.sa().filter(sa -> !sa.hasQos()).isPresent()) {
      inheritance.learnQos(Optional.empty());
      next.run();
      return;
    }
    QosReader.read(
        sweep.smp(),
        subnet,
        found -> {
          found.ifPresent(qos -> inheritance.learnQos(found));
          next.run();
        });
  }

  private void proceed(Consumer<List<Obstacle>> then) {
    if (steps.isEmpty()) {
      then.accept(obstacles.found());
    } else {
      steps.remove().accept(() -> proceed(then));
    }
  }
}
