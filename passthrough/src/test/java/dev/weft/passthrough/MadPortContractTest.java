package dev.weft.passthrough;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sim.Simulation;
import dev.weft.testing.Command;
import dev.weft.testing.Ibsim;
import dev.weft.topology.Guids;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NetFileWriter;
import dev.weft.topology.file.FabricFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MadPortContractTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @EnumSource
  void theSimulatorKeeps(MadPortContract term) throws IOException {
    Topology topology = topology();
    try (Simulation simulation = new Simulation(topology, 1, 1, MadPortContract.NOBODY)) {
      assertThat(simulation.run(topology.origin(), term)).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void libibumadOnIbsimKeeps(MadPortContract term) throws IOException {
    Topology topology = topology();
    Path netFile = folder.resolve("fabric.topo");
    try (Writer out = Files.newBufferedWriter(netFile)) {
      NetFileWriter.write(topology, out);
    }
    try (Ibsim ibsim = Ibsim.start(netFile)) {
      Command check =
          ibsim
              .command(Command.jvm(MadPortContract.class, term))
              .env("SIM_HOST", "H-" + Guids.digits(topology.node(topology.origin()).guid()));
      assertThat(check.run().outOrFail()).isEqualTo("true");
    }
  }

  private Topology topology() throws IOException {
    Path file = Files.writeString(folder.resolve("fabric.yaml"), MadPortContract.FABRIC);
    return FabricFiles.read(file, Set.of()).topology();
  }
}
