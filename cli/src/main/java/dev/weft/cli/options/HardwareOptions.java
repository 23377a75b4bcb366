package dev.weft.cli.options;

import dev.weft.cli.hardware.LidFile;
import dev.weft.cli.hardware.SubnetFile;
import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.umad.LocalPort;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.sm.LidMemory;
import dev.weft.sm.SubnetMemory;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that can run a subnet manager on the real fabric. */
public final class HardwareOptions {
  @Option(names = "--apply", description = "With --hardware: write to the fabric.")
  private boolean apply;

  @Option(
      names = "--state",
      paramLabel = "FILE",
      description =
          "With --hardware: where LIDs are kept. The default is under ~/.local/state/weft.")
  private @Nullable Path state;

  public boolean applies() {
    return apply;
  }

  public UmadPort.Access access() {
    return apply ? UmadPort.Access.READ_WRITE : UmadPort.Access.READ_ONLY;
  }

  public Path stateFile(LocalPort port) {
    return state != null ? state : LidFile.defaultPath(port.guid());
  }

  /** Only a manager that stays up saves to it. */
  public SubnetMemory subnetMemory(LocalPort port, Terminal terminal) {
    return SubnetFile.open(SubnetFile.beside(stateFile(port)), terminal::warn);
  }

  public LidMemory lidMemory(LocalPort port, Terminal terminal) throws IOException {
    Path file = stateFile(port);
    return apply ? LidFile.kept(file, terminal::warn) : LidFile.readOnly(file);
  }
}
