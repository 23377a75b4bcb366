package dev.weft.passthrough.vm;

import dev.weft.passthrough.attach.AttachHosts;
import dev.weft.passthrough.attach.SysfsLease;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Runs one command in a guest that is ready, on this process's own streams. */
final class GuestCommand {
  /** They name what the guest has no use for, or cannot write to. */
  private static final Set<String> LEFT_BEHIND =
      Set.of(SysfsLease.VARIABLE, AttachHosts.VARIABLE, "XDG_RUNTIME_DIR", "TMPDIR");

  /** In a shell that plain {@code exec} has started, these would lead past the guest's kernel. */
  private static final Set<String> ATTACHMENT =
      Set.of("WEFT_SOCKET", "LD_PRELOAD", "WEFT_UMAD_LIBRARY");

  private final GuestConsole console;
  private final Semaphore inputTaken = new Semaphore(0);

  GuestCommand(GuestConsole console) {
    this.console = console;
  }

  /** Returns the exit status once all output has been passed on. */
  int run(List<String> words, Path folder, Map<String, String> environment, InputStream input)
      throws IOException {
    RawTerminal terminal = RawTerminal.openIfInteractive(this::resize);
    try (terminal) {
      console.send(
          GuestConsole.Type.ENVIRONMENT,
          inGuest(environment).entrySet().stream().map(Object::toString));
      console.send(
          GuestConsole.Type.COMMAND, Stream.concat(Stream.of(folder.toString()), words.stream()));
      Threads.named("weft-input").execute(() -> Uncheck.run(() -> passInput(input)));
      return passOutput();
    }
  }

  static Map<String, String> inGuest(Map<String, String> environment) {
    Map<String, String> kept = new TreeMap<>(environment);
    kept.keySet().removeAll(LEFT_BEHIND);
    if (kept.containsKey("WEFT_SOCKET")) {
      kept.keySet().removeAll(ATTACHMENT);
    }
    kept.put(
        "PATH",
        environment.getOrDefault("PATH", "/usr/bin:/bin")
            + ":"
            + GuestTools.SYSTEM_PATH
            + ":/run/weft/bin");
    return kept;
  }

  private void resize(int rows, int columns) {
    console.send(
        GuestConsole.Type.WINDOW,
        GuestConsole.allocate(4 * Short.BYTES)
            .putChar((char) rows)
            .putChar((char) columns)
            .clear());
  }

  private void passInput(InputStream input) throws IOException {
    byte[] chunk = new byte[GuestConsole.CHUNK_BYTES];
    for (int length; (length = input.read(chunk)) >= 0; inputTaken.acquireUninterruptibly()) {
      console.send(GuestConsole.Type.INPUT, ByteBuffer.wrap(chunk, 0, length));
    }
    console.send(GuestConsole.Type.INPUT, ByteBuffer.allocate(0));
  }

  private int passOutput() throws IOException {
    WritableByteChannel out = Channels.newChannel(new FileOutputStream(FileDescriptor.out));
    WritableByteChannel err = Channels.newChannel(new FileOutputStream(FileDescriptor.err));
    while (true) {
      GuestConsole.Frame frame = console.receive();
      switch (frame.type()) {
        case TAKEN -> inputTaken.release();
        case OUTPUT -> write(frame, out);
        case ERRORS -> write(frame, err);
        default -> {
          return frame.body().getInt();
        }
      }
    }
  }

  /** When our reader has gone, the command's next write fails as ours did. */
  private void write(GuestConsole.Frame frame, WritableByteChannel stream) {
    try {
      while (frame.body().hasRemaining()) {
        stream.write(frame.body());
      }
    } catch (IOException closed) {
      console.hangUp(frame.type());
    }
  }
}
