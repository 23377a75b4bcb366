package dev.weft.cli.check;

import dev.weft.check.Place;
import dev.weft.check.Site;
import dev.weft.cli.hardware.HardwareSession;
import dev.weft.cli.hardware.SiteCapture;
import dev.weft.cli.hardware.SubnetCapture;
import dev.weft.cli.output.AdaptiveSwitches;
import dev.weft.discovery.AdaptiveRouting;
import dev.weft.discovery.Progress;
import dev.weft.discovery.SmpClient;
import dev.weft.discovery.Subnet;
import dev.weft.discovery.SubnetNode;
import dev.weft.sim.Simulation;
import dev.weft.sim.script.Scenario;
import dev.weft.sm.Program;
import dev.weft.sm.SmSection;
import dev.weft.sm.SmSettings;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A port from which a command looks at a fabric through MADs, be the fabric simulated or real. */
public sealed interface Lookout extends AutoCloseable {
  <T> T run(Program<T> program);

  /** The keys and limits with which to send SMPs. */
  SmSettings settings();

  /** Runs management logic that needs only SMPs. */
  default <T> T ask(Question<T> question) {
    return run(
        (port, clock, observer, done) ->
            question.ask(settings().smpClient(port, clock), observer, done));
  }

  /** Asks each switch of a subnet that was found from here whether it can route adaptively. */
  default AdaptiveSwitches adaptiveSwitches(Subnet subnet, Function<SubnetNode, String> names) {
    List<SubnetNode> found =
        ask((smp, progress, done) -> AdaptiveRouting.findSwitches(smp, subnet, done));
    return new AdaptiveSwitches(found.stream().map(names).toList());
  }

  /** What a report calls the fabric. */
  String name();

  /** Names for a subnet that was found from here, and the file's cabling if there is any. */
  Site site(Subnet subnet);

  /** The fabric that a subnet found from here is of, with its nodes named as by {@link #site}. */
  FabricFile fabric(Optional<Subnet> found, Consumer<String> warn);

  /**
   * The port, for a report that it is silent. On hardware that is the environment's fault, and
   * thrown.
   */
  Place silentPort();

  @Override
  void close();

  interface Question<T> {
    void ask(SmpClient smp, Progress progress, Consumer<T> done);
  }

  /** A file that has been booted, and whose scenario has been played. Its managers still run. */
  record Simulated(
      FabricFile file,
      Simulation simulation,
      PortRef port,
      SmSettings settings,
      Scenario.Ending ending)
      implements Lookout {
    @Override
    public <T> T run(Program<T> program) {
      return simulation.run(port, program);
    }

    @Override
    public String name() {
      return file.name();
    }

    /** The cables are those that the scenario left, plugged in or not. */
    @Override
    public Site site(Subnet subnet) {
      return PlannedSite.ofSimulation(
          new Topology(file.topology().nodes(), ending.links(), port),
          ending.managers().stream()
              .map(manager -> manager.placed().port())
              .collect(Collectors.toSet()),
          subnet);
    }

    @Override
    public FabricFile fabric(Optional<Subnet> found, Consumer<String> warn) {
      return file;
    }

    @Override
    public Place silentPort() {
      return Place.of(file.topology().node(port).name(), port.port());
    }

    @Override
    public void close() {
      simulation.close();
    }
  }

  /** The real fabric, opened only for reading. */
  record Real(
      HardwareSession session,
      SmSettings settings,
      Optional<Topology> plan,
      List<SmSection> managers,
      NodeNameMap names)
      implements Lookout {
    @Override
    public String name() {
      return session.localPort().toString();
    }

    @Override
    public Site site(Subnet subnet) {
      if (plan.isEmpty()) {
        return Site.byDescriptions(subnet, names);
      }
      return new PlannedSite(
          plan.get(),
          managers.stream()
              .flatMap(manager -> manager.host().stream())
              .map(host -> PortFinder.find(plan.get(), host.value(), host.location()))
              .collect(Collectors.toSet()),
          subnet,
          names);
    }

    @Override
    public FabricFile fabric(Optional<Subnet> found, Consumer<String> warn) {
      Subnet subnet = session.require(found);
      Topology captured = new SubnetCapture(subnet, names, warn).topology();
      return SiteCapture.ofCabling(
          site(subnet) instanceof PlannedSite planned ? planned.rename(captured) : captured);
    }

    @Override
    public Place silentPort() {
      throw session.silence();
    }

    @Override
    public <T> T run(Program<T> program) {
      return session.run(program);
    }

    @Override
    public void close() {
      session.close();
    }
  }
}
