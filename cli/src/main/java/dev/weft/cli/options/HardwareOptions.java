package dev.weft.cli.options;

import dev.weft.passthrough.umad.UmadPort;
import java.nio.file.Path;
import java.util.Optional;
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

  UmadPort.Access access() {
    return apply ? UmadPort.Access.READ_WRITE : UmadPort.Access.READ_ONLY;
  }

  Optional<Path> state() {
    return Optional.ofNullable(state);
  }
}
