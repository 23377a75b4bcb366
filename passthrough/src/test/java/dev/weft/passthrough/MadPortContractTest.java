package dev.weft.passthrough;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.passthrough.attach.AttachLibrary;
import dev.weft.passthrough.attach.AttachServer;
import dev.weft.passthrough.attach.Rendezvous;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.SpecReader;
import dev.weft.simulator.Simulation;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.testing.Command;
import dev.weft.testing.Ibsim;
import dev.weft.testing.PlainFiles;
import dev.weft.topology.Guids;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NetFileWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class MadPortContractTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @EnumSource
  void theSimulatorKeeps(MadPortContract term) throws IOException {
    Topology topology = topology();
    try (Simulation simulation =
        new Simulation(topology, FabricModel.CALIBRATED, 1, 1, MadPortContract.NOBODY)) {
      Boolean isKept =
          simulation.operate(
              (testbed, done) -> {
                HostProcess process = testbed.hostPort(topology.origin()).probe();
                term.start(process.port(), process, testbed.observerAt(topology.origin()), done);
              });
      assertThat(isKept).isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("termsWithoutAKernel")
  void libibumadOnIbsimKeeps(MadPortContract term) throws IOException {
    Topology topology = topology();
    Path netFile = folder.resolve("fabric.topo");
    try (Writer out = Files.newBufferedWriter(netFile)) {
      NetFileWriter.write(topology, out);
    }
    try (Ibsim ibsim = Ibsim.start(netFile)) {
      Command check =
          ibsim
              .command(Command.jvm(MadPortContract.class, term, "ibsim0"))
              .env("SIM_HOST", "H-" + Guids.digits(topology.node(topology.origin()).guid()));
      assertThat(check.run().outOrFail()).isEqualTo("true");
    }
  }

  /** The attach server plays the kernel, with timers of its own. */
  @ParameterizedTest
  @EnumSource
  void theRealPortOnTheAttachServerKeeps(MadPortContract term) throws IOException {
    FabricSpec spec = new SpecReader(warning -> {}).parse(MadPortContract.FABRIC, "fabric");
    Rendezvous rendezvous = new Rendezvous(folder, "test");
    try (SimulatedSession session =
            SimulatedSession.boot(
                spec,
                new SimulationSettings(1, 1, false, false, Optional.empty(), Optional.empty()),
                SessionObserver.NONE);
        AttachServer server = new AttachServer(rendezvous)) {
      session.start();
      CompletableFuture<Void> running =
          CompletableFuture.runAsync(
              () -> server.run(session, () -> {}), task -> new Thread(task).start());
      try {
        Command check = Command.of(Command.jvm(MadPortContract.class, term, "mlx5_0").toArray());
        AttachLibrary.find().variables(rendezvous, Map.of()).forEach(check::env);
        assertThat(check.run().outOrFail()).isEqualTo("true");
      } finally {
        server.stop();
        running.join();
      }
    }
  }

  static Stream<MadPortContract> termsWithoutAKernel() {
    return Stream.of(MadPortContract.values())
        .filter(term -> !MadPortContract.OF_THE_KERNEL.contains(term));
  }

  private Topology topology() throws IOException {
    Path file = Files.writeString(folder.resolve("fabric.yaml"), MadPortContract.FABRIC);
    return PlainFiles.read(file, Set.of()).topology();
  }
}
