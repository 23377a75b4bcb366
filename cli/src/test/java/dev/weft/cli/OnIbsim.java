package dev.weft.cli;

import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Ibsim;
import dev.weft.testing.Peers;
import dev.weft.testing.PlainFiles;
import dev.weft.testing.Project;
import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import dev.weft.topology.PortFinder;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** ibsim behind the real libibumad, standing in for hardware that {@code ./weft} is run on. */
final class OnIbsim implements AutoCloseable {
  private static final Pattern PACKET =
      Pattern.compile("--- packet ---\\n\\p{XDigit}{4} \\p{XDigit}{2}(\\p{XDigit}{2})");

  private final Topology topology;
  private final Ibsim ibsim;
  private final Path folder;

  OnIbsim(Path netFile, Path folder) throws IOException {
    topology = PlainFiles.read(netFile, Set.of()).topology();
    ibsim = Ibsim.start(netFile);
    this.folder = folder;
  }

  static Path tree(int radix, Path folder) {
    Path file = folder.resolve("tree.topo");
    Weft.ok(
        "gen", "fat-tree", "--radix", radix, "--levels", 3, "--to", "ibnetdiscover", "-o", file);
    return file;
  }

  Topology topology() {
    return topology;
  }

  /** Runs on the topology's origin. Naming ibsim's device keeps the test off any real one. */
  Command weft(String command, Object... arguments) {
    Object[] words =
        Stream.concat(Stream.of(command, "--hardware", "-C", "ibsim0"), Stream.of(arguments))
            .toArray();
    return atOrigin(ibsim.command(Project.ROOT.resolve("weft"), words))
        .env("XDG_STATE_HOME", folder)
        .timeout(Duration.ofMinutes(10));
  }

  Command tool(String name, Object... arguments) {
    return atOrigin(ibsim.command(Peers.tool(name), arguments));
  }

  String run(String tool, Object... arguments) {
    return tool(tool, arguments).run().outOrFail();
  }

  /** Stock OpenSM, once it is master. Its priority is 1, so that no GUID decides a tie. */
  Daemon openSm(String host) throws IOException {
    Daemon openSm =
        tool("opensm", "-f", "stdout", "-d", 2, "-s", 0, "-p", 1).env("SIM_HOST", id(host)).start();
    openSm.await("SUBNET UP");
    return openSm;
  }

  String console(String format, Object... arguments) {
    return ibsim.console(format.formatted(arguments));
  }

  /** What ibsim calls a node. */
  String id(String name) {
    Node node = topology.node(PortFinder.find(topology, name, Location.of("test")));
    return (node.isSwitch() ? "S-" : "H-") + Guids.digits(node.guid());
  }

  /** The methods of all the MADs that reach ibsim meanwhile, from its own dump of them. */
  Set<Integer> methodsDuring(Runnable action) {
    console("Verbose 3");
    action.run();
    return PACKET
        .matcher(console("Verbose 0"))
        .results()
        .map(m -> Integer.parseInt(m.group(1), 16))
        .collect(Collectors.toSet());
  }

  long activeLinks() {
    return run("iblinkinfo", "--line").lines().filter(line -> line.contains(" Active/")).count()
        / 2;
  }

  /** Each host's LID, by {@code ibnetdiscover}. */
  Map<String, Integer> lids() throws IOException {
    Map<String, Integer> lids = new TreeMap<>();
    for (Node node : discover().nodes()) {
      lids.put(node.host(), node.endPorts().stream().mapToInt(EndPort::lid).max().orElseThrow());
    }
    return lids;
  }

  Topology discover() throws IOException {
    return PlainFiles.read(
            Files.writeString(folder.resolve("discovered.topo"), run("ibnetdiscover")), Set.of())
        .topology();
  }

  private Command atOrigin(Command command) {
    return command.env("SIM_HOST", id(topology.node(topology.origin()).name()));
  }

  @Override
  public void close() throws IOException {
    ibsim.close();
  }
}
