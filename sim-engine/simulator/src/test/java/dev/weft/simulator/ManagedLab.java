package dev.weft.simulator;

import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.fabric.device.MadFaults;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.Location;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** A fabric whose managers stay up, for tests that play the software of its hosts. */
public final class ManagedLab implements AutoCloseable {
  /** Hosts a and b on one leaf, and c and d on another, with two spines between. */
  public static final String TWO_LEAVES =
      """
      version: 1
      switches:
        leaf[1-2]: {ports: 8, enhanced_port0: false}
        spine[1-2]: {ports: 8}
      hosts:
        admin,a,b,c,d: {}
      links:
        - a,b,admin -- leaf1:[1-3]
        - c,d -- leaf2:[1-2]
        - leaf[1-2]:7 -- spine1:[1-2]
        - leaf[1-2]:8 -- spine2:[1-2]
      sm:
        - {host: admin}
      """;

  private final Lab lab;

  public ManagedLab(String yaml, long seed) {
    this(yaml, FabricModel.IDEAL, seed);
  }

  public ManagedLab(String yaml, FabricModel model, long seed) {
    FabricFile file = Lab.file(yaml);
    lab = new Lab(file.topology(), model, seed, 1);
    lab.serve(PlacedSm.in(file));
  }

  public ManagedLab() {
    this(TWO_LEAVES, 1);
  }

  public PortRef port(String host) {
    return PortFinder.find(lab.topology(), host, Location.of("test"));
  }

  public List<String> timeline() {
    return lab.timeline();
  }

  public <T> T get(Function<Testbed, T> question) {
    return lab.simulation().operate((testbed, done) -> done.accept(question.apply(testbed)));
  }

  /** Does something, and then lets time pass. */
  public void run(long millis, Consumer<Testbed> action) {
    lab.simulation()
        .operate(
            (testbed, done) -> {
              action.accept(testbed);
              testbed.after(TimeUnit.MILLISECONDS.toNanos(millis), () -> done.accept(millis));
            });
  }

  public void pass(long millis) {
    run(millis, testbed -> {});
  }

  public int lid(String host) {
    return get(testbed -> testbed.port(port(host)).info().get(PortInfo.LID));
  }

  /** Returns once the host is back in the subnet. */
  public void reboot(String host) {
    run(100, testbed -> testbed.setPower(port(host).node(), false));
    run(1000, testbed -> testbed.setPower(port(host).node(), true));
  }

  /** Makes a share of the MADs that end at a host suffer, until it is healed. */
  public void impair(String host, double share, MadFaults.Mishap mishap) {
    run(
        0,
        testbed ->
            testbed
                .device(port(host).node())
                .faults()
                .add(
                    new MadFaults.Impairment(
                        MadFaults.AT_DESTINATION, OptionalInt.empty(), share, mishap)));
  }

  public void heal(String host) {
    run(0, testbed -> testbed.device(port(host).node()).faults().clear());
  }

  @Override
  public void close() {
    lab.close();
  }
}
