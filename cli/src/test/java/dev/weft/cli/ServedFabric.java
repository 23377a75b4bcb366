package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.console.Console;
import dev.weft.cli.console.ServeLog;
import dev.weft.cli.options.ManagerOptions;
import dev.weft.cli.options.SimulationOptions;
import dev.weft.cli.options.SiteOptions;
import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.attach.AttachLibrary;
import dev.weft.passthrough.attach.AttachServer;
import dev.weft.passthrough.attach.Rendezvous;
import dev.weft.passthrough.attach.SysfsLease;
import dev.weft.session.ScenarioRun;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.result.TimelineEntry;
import dev.weft.session.scenario.console.ConsoleOperator;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.Testbed;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** A fabric served from this JVM, as by {@code weft serve}, to run stock tools on. */
final class ServedFabric implements AutoCloseable {
  private static final class Flags {
    @Mixin SiteOptions site;
    @Mixin SimulationOptions simulation;
    @Mixin ManagerOptions manager;
  }

  private final String name = UUID.randomUUID().toString();
  private final Rendezvous rendezvous = Rendezvous.named(name);
  private final List<TimelineEntry> timeline = new CopyOnWriteArrayList<>();
  private final Path folder;
  private final Topology topology;
  private final AttachServer server = new AttachServer(rendezvous);
  private final SimulatedSession session;
  private final CompletableFuture<Void> running;

  /**
   * Boots a fabric, and returns once it is up.
   *
   * @param folder where tools run and OpenSM keeps its files
   * @param flags those of {@code serve}, such as {@code --no-sm}
   */
  ServedFabric(Path fabric, Path folder, String... flags) throws IOException {
    this.folder = folder;
    Terminal terminal = new Terminal(new StringWriter(), new PrintWriter(System.err, true), 0);
    Flags parsed = CommandLine.populateCommand(new Flags(), flags);
    FabricSpec spec = parsed.site.reader(terminal).read(fabric);
    topology = spec.topology();
    session =
        SimulatedSession.boot(
            spec,
            parsed.simulation.settings(parsed.manager.threads(), Optional.empty()),
            SessionObserver.withoutHistory(terminal::warn, Optional.of(timeline::add)));
    session.start().forEach(terminal::warn);
    Semaphore served = new Semaphore(0);
    running =
        CompletableFuture.runAsync(
            () -> server.run(session, served::release), task -> new Thread(task, "served").start());
    served.acquireUninterruptibly();
  }

  /** A three-level fat tree. */
  static ServedFabric tree(int radix, Path folder, String... flags) throws IOException {
    Path file = folder.resolve("tree.yaml");
    Weft.ok("gen", "fat-tree", "--radix", radix, "--levels", 3, "-o", file);
    return new ServedFabric(file, folder, flags);
  }

  /** What {@code exec --name} joins this fabric by. */
  String name() {
    return name;
  }

  SysfsLease join(String host) {
    return rendezvous.join(host, Location.of("test"));
  }

  Topology topology() {
    return topology;
  }

  /** The answer to a question, which is put on the engine's thread. */
  <T> T ask(Function<Testbed, T> question) {
    return CompletableFuture.supplyAsync(() -> session.read(question))
        .orTimeout(1, TimeUnit.MINUTES)
        .join();
  }

  /** What weft's own managers have logged. */
  List<String> log() {
    session.flushEvents();
    return timeline.stream().map(TimelineEntry::text).toList();
  }

  /** Types lines on the console, and returns its complaints once it has carried them out. */
  String console(String lines) {
    return console(lines, "stdin");
  }

  private String console(String lines, String source) {
    StringWriter err = new StringWriter();
    Terminal terminal = new Terminal(new StringWriter(), new PrintWriter(err), 0);
    new Console(session, server::stop, new ServeLog(terminal, false), terminal)
        .read(new java.io.ByteArrayInputStream(lines.getBytes(UTF_8)), source, false);
    return err.toString();
  }

  /** Types lines that must all be taken, and whose expectations must be met. */
  void play(String lines) {
    playAs("stdin", lines);
  }

  /** Threads that type at once need a source each, since a line is known by its place. */
  void playAs(String source, String lines) {
    assertThat(console(lines, source)).isEmpty();
    assertThat(session.readScenario(ScenarioRun::failures)).as("%s", log()).isEmpty();
  }

  /** Waits for a line of the log to hold some text. */
  void awaitLog(String text) {
    Instant deadline = Instant.now().plusSeconds(60);
    while (log().stream().noneMatch(line -> line.contains(text))) {
      assertThat(Instant.now()).as("'%s' in %s", text, log()).isBefore(deadline);
      LockSupport.parkNanos(5_000_000);
    }
  }

  /** What the console answers to a command. */
  List<String> reply(String command) {
    int before = log().size();
    String mark = "lines with 'mark " + before + "'";
    play(command + "\nexpect: {logged: mark " + before + ", count: 0}");
    awaitLog(mark);
    return timeline.stream()
        .skip(before)
        .filter(entry -> entry.source().equals(ConsoleOperator.REPLY))
        .map(TimelineEntry::text)
        .toList();
  }

  /** Any program, attached. {@code SIM_HOST} in its environment moves it to another host. */
  Command command(Object program, Object... arguments) {
    return command(Stream.concat(Stream.of(program), Stream.of(arguments)).toList());
  }

  private Command command(List<Object> words) {
    Command command = Command.of(words.toArray());
    AttachLibrary.find().variables(rendezvous, Map.of()).forEach(command::env);
    return command.in(folder).env("OSM_TMP_DIR", folder).env("OSM_CACHE_DIR", folder);
  }

  Command tool(String name, Object... arguments) {
    return command(Peers.tool(name), arguments);
  }

  /** weft itself, attached, for {@code --hardware}. */
  Command weft(Object... arguments) {
    List<Object> words = Weft.process(arguments);
    return command(words).env("XDG_STATE_HOME", folder);
  }

  /** The output of a tool that must succeed. */
  String run(String tool, Object... arguments) {
    return tool(tool, arguments).run().outOrFail();
  }

  /** Stock OpenSM on the default host, once the subnet is up. Needs {@code --no-sm}. */
  Daemon openSm(Object... arguments) throws IOException {
    Daemon openSm =
        tool(
                "opensm",
                Stream.concat(Stream.of("-f", "stdout", "-d", 2), Stream.of(arguments)).toArray())
            .start();
    try {
      openSm.await("SUBNET UP");
      return openSm;
    } catch (AssertionError e) {
      openSm.close();
      throw e;
    }
  }

  /** Fails if the server did. */
  @Override
  public void close() throws IOException {
    try (server;
        session) {
      server.stop();
      running.join();
    }
  }
}
