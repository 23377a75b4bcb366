package dev.weft.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.Survey;
import dev.weft.management.event.Event;
import dev.weft.management.event.EventSink;
import dev.weft.management.event.NodeNaming;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.sm.LidMemory;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.sm.SmSection;
import dev.weft.management.sm.SmSettings;
import dev.weft.management.sm.SubnetManager;
import dev.weft.management.sm.SweepResult;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.testing.PlainFiles;
import dev.weft.topology.Link;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.Location;
import dev.weft.topology.yaml.YamlParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A simulated fabric that a test talks to one MAD at a time. */
public final class Lab implements AutoCloseable {
  private final Topology topology;
  private final Simulation simulation;
  private final List<String> timeline = new ArrayList<>();
  private PortRef vantage;

  /** With the ideal model, whose times are easy to reckon with. */
  public Lab(Topology topology, long seed, int threads) {
    this(topology, FabricModel.IDEAL, seed, threads);
  }

  public Lab(Topology topology, FabricModel model, long seed, int threads) {
    this(topology, model, seed, threads, false);
  }

  public Lab(Topology topology, FabricModel model, long seed, int threads, boolean isFast) {
    this.topology = topology;
    vantage = topology.origin();
    NodeNaming names = NodeNaming.byGuids(topology.nodes());
    simulation =
        new Simulation(
            topology,
            model,
            seed,
            threads,
            isFast,
            new EventSink() {
              @Override
              public void emit(long timeNs, String source, Event event) {
                timeline.add(timeNs + " " + source + " " + event.describe(names));
              }

              @Override
              public void report(String stage, int done, int total) {}
            });
  }

  public static Lab of(Topology topology) {
    return new Lab(topology, 1, 2);
  }

  public static Lab of(String yaml) {
    return of(file(yaml).topology());
  }

  public static FabricFile file(String yaml) {
    try {
      Path path = Files.writeString(Files.createTempFile("lab", ".yaml"), yaml);
      try {
        return PlainFiles.read(
            path,
            Set.of(
                "model",
                "sm",
                "partitions",
                "qos",
                "tables",
                "scenario",
                "counters",
                "srp",
                "ipoib"));
      } finally {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The settings that these keys of an {@code sm} entry give. */
  public static SmSettings settings(String keys) {
    return SmSection.TYPE.read(YamlParser.parse("{" + keys + "}", "test")).settings();
  }

  public static DirectedRoute route(int... ports) {
    DirectedRoute route = DirectedRoute.LOCAL;
    for (int port : ports) {
      route = route.then(port);
    }
    return route;
  }

  public Topology topology() {
    return topology;
  }

  public Simulation simulation() {
    return simulation;
  }

  public List<String> timeline() {
    return timeline;
  }

  /** Sends from this host from now on. */
  public Lab on(String host) {
    vantage = PortFinder.find(topology, host, Location.of("test"));
    return this;
  }

  public SweepResult sweep() {
    return sweep(SmSettings.DEFAULT, UnaryOperator.identity());
  }

  /** Sweeps through a port that the test may tamper with. */
  public SweepResult sweep(SmSettings settings, UnaryOperator<MadPort> tamper) {
    return run(
        (port, clock, observer, done) ->
            new SubnetManager(tamper.apply(port), clock, settings, observer)
                .sweep(LidMemory.unsaved(), done));
  }

  public <T> T run(ManagementProgram<T> program) {
    return simulation.operate(
        (testbed, done) -> {
          HostProcess process = testbed.hostPort(vantage).probe();
          program.start(process.port(), process, testbed.observerAt(vantage), done);
        });
  }

  /** Starts subnet managers that stay up, and returns the first sweep of each. */
  public List<SweepResult> serve(List<PlacedSm> placed) {
    return simulation.operate(
        (testbed, done) ->
            testbed
                .managers()
                .startAll(
                    placed,
                    () ->
                        done.accept(
                            testbed.managers().all().stream()
                                .flatMap(status -> status.lastSweep().stream())
                                .toList())));
  }

  public List<Link> inactiveLinks() {
    return simulation.operate((testbed, done) -> done.accept(testbed.inactiveLinks()));
  }

  /** Runs on every thread for a while, however small the load, to show that no result changes. */
  public void runOnAllThreads(long durationNs) {
    simulation.operate(
        (testbed, done) -> {
          simulation.engine.shareAlways(true);
          testbed.after(
              durationNs,
              () -> {
                simulation.engine.shareAlways(false);
                done.accept(true);
              });
        });
  }

  public void pause(Duration time) {
    run((port, clock, observer, done) -> clock.schedule(time.toNanos(), () -> done.accept(time)));
  }

  public Survey survey() {
    return run(ManagementProgram.survey(SmSettings.DEFAULT));
  }

  /** Sends a request, and returns its response if one comes within 100 ms. */
  public Optional<Mad> exchange(Mad request) {
    return run(
        (port, clock, observer, done) -> {
          AtomicReference<Mad> response = new AtomicReference<>();
          port.onResponse(mad -> response.set(new Mad().copyFrom(mad)));
          port.send(request, 100_000_000);
          clock.schedule(100_000_000, () -> done.accept(Optional.ofNullable(response.get())));
        });
  }

  public Mad tryGet(DirectedRoute route, Attribute attribute, int modifier) {
    return exchange(Smp.request(new Mad(), Mad.GET, attribute, modifier, route)).orElseThrow();
  }

  public Struct get(DirectedRoute route, Attribute attribute, int modifier) {
    Mad response = tryGet(route, attribute, modifier);
    assertThat(response.get(Smp.STATUS)).isZero();
    return response.smpData();
  }

  public Mad set(DirectedRoute route, Attribute attribute, int modifier, Struct data) {
    Mad request = Smp.request(new Mad(), Mad.SET, attribute, modifier, route);
    request.smpData().copyFrom(data);
    return exchange(request).orElseThrow();
  }

  /** Reads a PortInfo, changes it as a careful manager would, and returns the Set's status. */
  public int setPort(DirectedRoute route, int port, Consumer<Struct> change) {
    Struct info = get(route, Attribute.PORT_INFO, port);
    info.set(PortInfo.STATE, 0).set(PortInfo.PHYSICAL_STATE, 0);
    for (Field lid : List.of(PortInfo.LID, PortInfo.SM_LID)) {
      info.set(lid, Math.max(1, info.get(lid)));
    }
    change.accept(info);
    return set(route, Attribute.PORT_INFO, port, info).get(Smp.STATUS);
  }

  @Override
  public void close() {
    simulation.close();
  }
}
