package dev.weft.passthrough.vm;

import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.attach.HostLease;
import dev.weft.passthrough.attach.Rendezvous;
import dev.weft.passthrough.guest.GuestSettings;
import dev.weft.passthrough.process.SignalRelay;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** A Linux guest on a host of a served fabric, from its boot to the end of its one command. */
public final class VirtualMachine {
  /** Twenty times what a boot takes under software emulation on a quiet machine. */
  private static final long BOOT_SECONDS = 240;

  private static final long FINISH_SECONDS = 60;

  private final GuestImage image;
  private final Consumer<String> complain;
  private final Map<String, String> environment = System.getenv();
  private final Path folder = Path.of("").toAbsolutePath();

  /** Why the guest is being ended from outside. The first cause stands. */
  private final CompletableFuture<String> cutShort = new CompletableFuture<>();

  private volatile @Nullable GuestConsole running;
  private volatile int fatalSignal;

  public VirtualMachine(GuestImage image, Consumer<String> complain) {
    this.image = image;
    this.complain = complain;
  }

  /** Returns the command's exit status. {@code onReady} runs just before the command starts. */
  public int run(HostLease host, List<String> command, InputStream input, Runnable onReady)
      throws IOException {
    Rendezvous place = Rendezvous.unnamed();
    SignalRelay signals = new SignalRelay(this::onSignal);
    try (signals;
        ServerSocketChannel listener = place.listen();
        Qemu qemu =
            new Qemu(
                image, place.socket(), host.socket(), host.settings().nodeGuid(), environment)) {
      Threads.named("weft-lease").execute(() -> cutShort.complete(host.awaitLoss()));
      Threads.named("weft-end").execute(() -> endWith(qemu, listener));
      try (GuestConsole console = new GuestConsole(listener.accept())) {
        place.remove();
        boot(console, host.settings(), qemu.pid());
        onReady.run();
        running = console;
        int status = new GuestCommand(console).run(command, folder, environment, input);
        running = null;
        awaitFinish(console, status);
        return status;
      } catch (IOException ended) {
        return explainEnd(qemu);
      }
    } finally {
      place.remove();
    }
  }

  /** Whatever waits for the guest then finds its socket closed. */
  private void endWith(Qemu qemu, Closeable listener) {
    CompletableFuture.anyOf(cutShort, qemu.onExit()).join();
    qemu.kill();
    Uncheck.run(listener::close);
  }

  private void boot(GuestConsole console, GuestSettings settings, long pid) throws IOException {
    console.send(
        GuestConsole.Type.PROBE,
        GuestConsole.allocate(Long.BYTES).putLong(settings.cookie(pid)).flip());
    console.send(
        GuestConsole.Type.SETUP,
        Stream.concat(
            Stream.of("/run/weft/setup", settings.host(), folder.toString()),
            settings.addresses().stream()
                .flatMap(
                    address ->
                        Stream.of(
                            "ib" + address.port(),
                            "%04x".formatted(address.partitionKey()),
                            address.withPrefix()))));
    await(
        console,
        GuestConsole.Type.READY,
        BOOT_SECONDS,
        "the guest did not boot within " + BOOT_SECONDS + " s");
  }

  /** A command that has succeeded must not seem so if its writes are lost. */
  private void awaitFinish(GuestConsole console, int status) {
    String cause;
    try {
      if (await(console, GuestConsole.Type.FINISHED, FINISH_SECONDS, "its disks did not answer")
              .getInt()
          == 0) {
        return;
      }
      cause = "its disks failed the writes";
    } catch (IOException ended) {
      cause = cutShort.getNow("its kernel stopped");
    }
    String loss = "the guest could not write its caches out: " + cause;
    if (status == 0) {
      throw new EnvironmentException(loss, "What the command had not flushed is lost");
    }
    complain.accept("warning: " + loss);
  }

  private ByteBuffer await(
      GuestConsole console, GuestConsole.Type type, long seconds, String otherwise)
      throws IOException {
    AtomicBoolean came = new AtomicBoolean();
    CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS)
        .execute(
            () -> {
              if (!came.get()) {
                cutShort.complete(otherwise);
              }
            });
    GuestConsole.Frame frame = console.receive();
    while (frame.type() != type) {
      frame = console.receive();
    }
    came.set(true);
    return frame.body();
  }

  /** A signal is for the command. Before and after the command, it ends the guest. */
  private void onSignal(String name, int number) {
    GuestConsole console = running;
    if (console != null) {
      console.send(GuestConsole.Type.SIGNAL, number);
    } else {
      fatalSignal = number;
      cutShort.complete("SIG" + name + " came");
    }
  }

  private int explainEnd(Qemu qemu) {
    qemu.close();
    if (fatalSignal != 0) {
      return 128 + fatalSignal;
    }
    if (!cutShort.isDone()) {
      qemu.lastWords().forEach(line -> complain.accept("guest: " + line));
    }
    throw running == null
        ? new EnvironmentException(
            cutShort.getNow("the guest did not boot"), "The command has not run")
        : new EnvironmentException(
            cutShort.getNow("the guest ended before its command did"),
            "What it had not flushed to its disks is lost");
  }
}
