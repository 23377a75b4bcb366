package dev.weft.cli.hardware;

import dev.weft.cli.exec.StopSignal;
import dev.weft.discovery.Subnet;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.umad.LocalPort;
import dev.weft.passthrough.umad.RealFabric;
import dev.weft.sm.Obstacle;
import dev.weft.sm.Program;
import dev.weft.sm.SmSection;
import dev.weft.sm.SmSettings;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Located;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A command's hold on the real fabric, which ends cleanly however the command does. */
public final class HardwareSession implements AutoCloseable {
  private final RealFabric fabric;
  private final StopSignal signal;

  public HardwareSession(RealFabric fabric) {
    this(fabric, false);
  }

  private HardwareSession(RealFabric fabric, boolean runsUntilStopped) {
    this.fabric = fabric;
    signal = new StopSignal(fabric::stop, runsUntilStopped);
  }

  /** For a command whose normal end is a signal. */
  public static HardwareSession untilStopped(RealFabric fabric) {
    return new HardwareSession(fabric, true);
  }

  public LocalPort localPort() {
    return fabric.localPort();
  }

  public <T> T run(Program<T> program) {
    return fabric.run(program);
  }

  /** Cancels the program that runs, as a signal would. Any thread may call this. */
  public void stop() {
    fabric.stop();
  }

  /** See {@link StopSignal#endWith}. */
  public int endWith(int exitStatus) {
    return signal.endWith(exitStatus);
  }

  /** The subnet that a program found. It finds none only if the local port does not answer. */
  public Subnet require(Optional<Subnet> subnet) {
    return subnet.orElseThrow(this::silence);
  }

  public EnvironmentException silence() {
    return new EnvironmentException(
        localPort() + " does not answer SMPs",
        "It may be a virtual function, or be protected by an M_Key; try another with -C and -P");
  }

  /** Ends a command that has written nothing, because it could not keep the subnet as it is. */
  public static void refuse(List<Obstacle> obstacles) {
    if (!obstacles.isEmpty()) {
      throw new EnvironmentException(
          "nothing was changed, because "
              + obstacles.stream().map(Obstacle::toString).collect(Collectors.joining(". Also, ")),
          "'weft run --hardware' shows what a takeover would change");
    }
  }

  /** The settings of a file's only manager or, of several, of the one on this host. */
  public SmSettings settings(List<SmSection> managers) {
    if (managers.size() == 1) {
      return managers.get(0).settings().careful();
    }
    String description = run(Program.localDescription(managers.get(0).settings())).orElse("");
    String host = description.strip().replaceFirst(" .*", "");
    String hca = host + "/" + localPort().ca();
    for (String name :
        List.of(hca + ":" + localPort().number(), host + ":" + localPort().number(), hca, host)) {
      for (SmSection manager : managers) {
        if (manager.host().map(Located::value).filter(name::equals).isPresent()) {
          return manager.settings().careful();
        }
      }
    }
    throw new InputException(
        managers.get(0).location(),
        "of the several subnet managers listed, none is on " + hca + ", where this is running");
  }

  @Override
  public void close() {
    try (signal) {
      fabric.close();
    }
  }
}
