package dev.weft.cli.serve;

import dev.weft.cli.console.Console;
import dev.weft.cli.options.ManagerOptions;
import dev.weft.cli.options.SimulationOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.attach.AttachServer;
import dev.weft.passthrough.attach.Hosts;
import dev.weft.passthrough.attach.Rendezvous;
import dev.weft.sim.Managers;
import dev.weft.sim.PlacedSm;
import dev.weft.sim.Simulation;
import dev.weft.sim.Testbed;
import dev.weft.sim.boot.Installation;
import dev.weft.sim.console.ConsoleLine;
import dev.weft.sim.console.Operator;
import dev.weft.sim.scenario.Verdict;
import dev.weft.sim.script.Scenario;
import dev.weft.sm.RunObserver;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A simulated fabric that tools can attach to, as {@code serve} and {@code exec} run it. */
public final class LiveSimulation implements Console.Fabric, AutoCloseable {
  private final List<PlacedSm> managers;

  private final Hosts hosts;
  private final AttachServer server;
  private final Simulation simulation;
  private final Operator operator;
  private volatile boolean hasFailed;
  private volatile boolean hasPlayed;

  /** Claims the server's name before the boot, which may take a while. */
  public LiveSimulation(
      FabricFile file,
      SimulationOptions options,
      ManagerOptions managerOptions,
      Rendezvous rendezvous,
      RunObserver observer)
      throws IOException {
    managers = options.managers(file, managerOptions.overrides());
    Scenario scenario = Scenario.of(file, managerOptions.overrides());
    hosts = new Hosts(file.topology(), options.vantage(file.topology(), managers));
    int threads = managerOptions.threads();
    server = new AttachServer(rendezvous);
    simulation = Installation.in(file).boot(options.seed(), threads, observer);
    operator =
        simulation.operate(
            (testbed, done) -> done.accept(new Operator(testbed, scenario, this::record)));
  }

  /**
   * Starts the managers and the scenario, waits for the first sweeps, and warns of what they met.
   */
  public void bringUp(Terminal terminal) {
    List<Managers.Status> swept =
        simulation.operate(
            (testbed, done) ->
                operator.start(
                    managers,
                    () -> {
                      operator.whenPlayed(() -> hasPlayed = true);
                      done.accept(testbed.managers().all());
                    }));
    Words.abridge(
            swept.stream()
                .flatMap(status -> status.lastSweep().stream())
                .flatMap(sweep -> sweep.warnings().stream())
                .toList())
        .forEach(terminal::warn);
  }

  /** Plays the whole scenario without waiting for the wall clock, as {@code run} does. */
  public void finishScenario() {
    simulation.operate((testbed, done) -> operator.whenSettled(() -> done.accept(true)));
  }

  /** Whether no step of the file's scenario is still to come. */
  public boolean hasPlayed() {
    return hasPlayed;
  }

  /** Runs a task on the engine's thread, soon. */
  public void post(Consumer<Testbed> task) {
    simulation.post(task);
  }

  /** Serves tools until {@link #stop} is called. */
  public void run() {
    server.run(simulation, hosts);
  }

  /** Hands a line of the console to the engine, and waits until the next may follow. */
  @Override
  public void obey(ConsoleLine line) {
    CompletableFuture<Optional<InputException>> refusal = new CompletableFuture<>();
    simulation.post(
        testbed -> {
          try {
            operator.obey(line, () -> refusal.complete(Optional.empty()));
          } catch (InputException e) {
            refusal.complete(Optional.of(e));
          }
        });
    refusal
        .join()
        .ifPresent(
            e -> {
              throw e;
            });
  }

  @Override
  public void awaitVerdicts() {
    CompletableFuture<Boolean> decided = new CompletableFuture<>();
    simulation.post(testbed -> operator.whenDecided(() -> decided.complete(true)));
    decided.join();
  }

  /** Once {@link #run} has returned, warns of the expectations that it cut off. */
  public void warnOfUndecided(Terminal terminal) {
    long count = simulation.operate((testbed, done) -> done.accept(operator.undecided()));
    if (count > 0) {
      terminal.warn("the server ended with " + Words.count(count, "expectation") + " undecided");
    }
  }

  /** Whether an expectation has failed, of the file's scenario or from the console. */
  public boolean hasFailed() {
    return hasFailed;
  }

  public void stop() {
    server.stop();
  }

  @Override
  public void close() throws IOException {
    simulation.close();
    server.close();
  }

  private void record(Verdict verdict) {
    if (!verdict.passed()) {
      hasFailed = true;
    }
  }
}
