package dev.weft.simulator;

import dev.weft.management.event.EventSink;
import dev.weft.management.sm.LidMemory;
import dev.weft.management.sm.SubnetManager;
import dev.weft.management.sm.SweepResult;
import dev.weft.simulator.fabric.TrainPlanner;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.kernel.Engine;
import dev.weft.simulator.kernel.LiveInput;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A simulated fabric, powered on and with its links trained. Each method runs the engine until its
 * work is done; between calls simulated time stands still.
 */
public final class Simulation implements AutoCloseable {

  final Engine engine;
  private final Testbed testbed;

  /** Boots a fabric that simulates every packet. */
  public Simulation(
      Topology topology, FabricModel model, long seed, int threads, EventSink events) {
    this(topology, model, seed, threads, false, events);
  }

  /**
   * Boots a fabric. The number of threads changes how fast it runs, and no result. With {@code
   * isFast}, a {@link TrainPlanner} lets many packets travel as one.
   */
  public Simulation(
      Topology topology,
      FabricModel model,
      long seed,
      int threads,
      boolean isFast,
      EventSink events) {
    engine = new Engine(threads, DataPlane.windowFor(model.hopLatencies().getMin()));

    testbed =
        engine.perform(
            done -> {
              Testbed built = new Testbed(topology, model, seed, isFast, engine, events);

              built.after(built.cabling().bootTimeNs(), () -> done.accept(built));
            });
  }

  /** Starts subnet managers that sweep once, all at one time, and returns the sweep of each. */
  public List<SweepResult> bringUp(List<PlacedSm> managers) {
    if (managers.isEmpty()) {
      return List.of();
    }
    return engine.perform(
        done -> {
          Map<Integer, SweepResult> results = new TreeMap<>();
          for (int i = 0; i < managers.size(); i++) {
            int index = i;
            start(managers.get(i))
                .sweep(
                    LidMemory.unsaved(),
                    result -> {
                      results.put(index, result);
                      if (results.size() == managers.size()) {
                        done.accept(List.copyOf(results.values()));
                      }
                    });
          }
        });
  }

  /** Works on the engine's thread, and lets time pass until the work gives its result. */
  public <T> T operate(BiConsumer<Testbed, Consumer<T>> work) {
    return engine.perform(done -> work.accept(testbed, done));
  }

  /** Runs in step with the wall clock, for programs outside, until they end it. */
  public void runLive(Function<LiveFabric, LiveInput> connect) {
    engine.runLive(() -> connect.apply(new LiveFabric(testbed)));
  }

  /** Lets another thread work on the fabric during a live run. Does not wait. */
  public void post(Consumer<Testbed> task) {
    engine.post(() -> task.accept(testbed));
  }

  /** How many windows of time several threads have simulated together. */
  public long sharedWindows() {
    return engine.perform(done -> done.accept(engine.sharedWindows()));
  }

  @Override
  public void close() {
    engine.close();

    testbed.srpTargets().close();
  }

  private SubnetManager start(PlacedSm manager) {
    PortRef port = manager.port();
    HostProcess process = testbed.hostPort(port).probe();
    SubnetManager started =
        new SubnetManager(process.port(), process, manager.settings(), testbed.observerAt(port));
    started.advertise();
    return started;
  }
}
