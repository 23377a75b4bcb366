package dev.weft.management.sm;

import dev.weft.management.congestion.CongestionControl;
import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The stage that sets up congestion control. Its MADs go by LID, so it follows the activation of
 * the links.
 */
final class CongestionSetup {
  /** Silence may be bad luck once. After so many sweeps, a device is taken to lack the class. */
  private static final int SWEEPS_TO_GIVE_UP = 2;

  /** It is asked again in one of so many sweeps, in case a fault has kept it from answering. */
  private static final int SWEEPS_TO_ASK_AGAIN = 32;

  /**
   * How the last attempt on an end port ended.
   *
   * @param victims the ports of a switch that it was to have in its victim mask
   * @param failures how many sweeps in a row have left it as it was, and for what {@code cause}
   */
  record Outcome(BigInteger victims, int failures, String cause) {}

  private final SweepContext sweep;
  private final CongestionControl settings;
  private final PortTableCache<Outcome> known;

  private CongestionSetup(SweepContext sweep, CongestionControl settings) {
    this.sweep = sweep;
    this.settings = settings;
    known = sweep.master().congestion();
  }

  static void run(SweepContext sweep, Runnable then) {
    Optional<CongestionControl> settings = sweep.settings().congestionControl();
    if (settings.isEmpty() || !isReady(sweep.subnet().localPort())) {
      then.run();
      return;
    }
    sweep.forEach(
        "Setting up congestion control",
        sweep.subnet().endPorts().stream()
            .filter(port -> isReady(port) && takesPart(port.node()))
            .toList(),
        new CongestionSetup(sweep, settings.get())::setUp,
        then);
  }

  private static boolean isReady(SubnetPort port) {
    return port.isActive() && Lids.isUnicast(port.lid());
  }

  /** An aggregation node is a part of its switch. */
  private static boolean takesPart(SubnetNode node) {
    return node.kind() != NodeKind.ROUTER && !Node.describesAggregationNode(node.description());
  }

  private void setUp(SubnetPort port) {
    Optional<Outcome> last = known.of(port);
    int failures = last.map(Outcome::failures).orElse(0);
    if (failures >= SWEEPS_TO_GIVE_UP && failures % SWEEPS_TO_ASK_AGAIN != 0) {
      fail(port, failures + 1, last.orElseThrow().cause);
      return;
    }
    if (failures == 0
        && last.filter(done -> done.victims.equals(victims(port, done.victims))).isPresent()) {
      return;
    }
    CongestionWriter writer =
        new CongestionWriter(
            sweep,
            port,
            (cause, isFinal) ->
                fail(port, Math.max(failures + 1, isFinal ? SWEEPS_TO_GIVE_UP : 0), cause));
    Consumer<BigInteger> onDone = victims -> known.remember(port, new Outcome(victims, 0, ""));
    if (port.node().isSwitch()) {
      writer.setUpSwitch(settings, held -> victims(port, held), onDone);
    } else {
      writer.setUpAdapter(settings, () -> onDone.accept(BigInteger.ZERO));
    }
  }

  /**
   * A host that is slow to take packets is a root of congestion, though its port on the switch
   * lacks credits. A port without a link stays as it is, so that a host's reboot changes nothing
   * here.
   */
  private BigInteger victims(SubnetPort endPort, BigInteger held) {
    if (!endPort.node().isSwitch()) {
      return held;
    }
    BigInteger mask = held;
    for (SubnetPort exit : endPort.exits()) {
      if (exit.peer() != null) {
        mask =
            exit.farEnd().node().isSwitch()
                ? mask.clearBit(exit.number())
                : mask.setBit(exit.number());
      }
    }
    return settings.victimMask().orElse(mask);
  }

  /** The words are the same in each sweep, so the timeline has them once. */
  private void fail(SubnetPort port, int failures, String cause) {
    known.remember(port, new Outcome(BigInteger.ZERO, failures, cause));
    if (!settings.isOn() && cause.equals(CongestionWriter.UNSUPPORTED)) {
      return;
    }
    Problem problem =
        Problem.at(
            port.node().isSwitch() ? port.node() : port,
            "congestion control is not set up: " + cause);
    sweep
        .problems()
        .accept(
            failures >= SWEEPS_TO_GIVE_UP
                ? problem
                : problem.until(
                    new Recheck(port.route(), Attribute.NODE_INFO, 0, null, any -> true)));
  }
}
