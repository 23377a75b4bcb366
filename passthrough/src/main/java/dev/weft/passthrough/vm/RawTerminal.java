package dev.weft.passthrough.vm;

import dev.weft.passthrough.process.Posix;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/**
 * The user's terminal while a guest has it: keys go through as they are, and the guest learns its
 * size.
 */
final class RawTerminal implements Closeable {
  private final Terminal terminal;
  private final Attributes before;

  private RawTerminal(BiConsumer<Integer, Integer> onSize) throws IOException {
    terminal =
        TerminalBuilder.builder()
            .system(true)
            .provider(TerminalBuilder.PROP_PROVIDER_EXEC)
            .nativeSignals(false)
            .paused(true)
            .build();
    before = terminal.getAttributes();
    Attributes raw = new Attributes(before);
    raw.setInputFlags(EnumSet.noneOf(Attributes.InputFlag.class));
    raw.setOutputFlags(EnumSet.noneOf(Attributes.OutputFlag.class));
    raw.setLocalFlags(EnumSet.noneOf(Attributes.LocalFlag.class));
    raw.setControlChar(Attributes.ControlChar.VMIN, 1);
    raw.setControlChar(Attributes.ControlChar.VTIME, 0);
    terminal.setAttributes(raw);
    Runnable tellSize = () -> onSize.accept(terminal.getHeight(), terminal.getWidth());
    Signals.register("WINCH", tellSize);
    tellSize.run();
  }

  /** Null unless all three streams are a terminal whose foreground this is. */
  static @Nullable RawTerminal openIfInteractive(BiConsumer<Integer, Integer> onSize)
      throws IOException {
    boolean isInteractive =
        IntStream.range(0, 3)
            .mapToObj(
                stream ->
                    Uncheck.apply(Files::readSymbolicLink, Path.of("/proc/self/fd/" + stream)))
            .allMatch(device -> device.toString().matches("/dev/(pts/|tty)\\d+"));
    return isInteractive && Posix.isInForeground() ? new RawTerminal(onSize) : null;
  }

  @Override
  public void close() throws IOException {
    terminal.setAttributes(before);
    terminal.close();
  }
}
