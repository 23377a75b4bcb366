package dev.weft.passthrough.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The QEMU of one guest. It ends when the thread that started it does, however that ends. */
final class Qemu implements AutoCloseable {
  private static final String NO_KVM = "WEFT_NO_KVM";

  /**
   * Up to 3 GiB lie together from address 0, which the adapter relies on. Pages that are never
   * touched cost nothing.
   */
  private static final String MEMORY = "2G";

  private static final int MOST_PROCESSORS = 4;
  private static final int LINES_KEPT = 400;
  private static final int LINES_BEFORE = 6;

  private static final Pattern CRASH =
      Pattern.compile("BUG:|Oops|general protection|cut here|divide error|Kernel panic");

  private final Process process;
  private final CompletableFuture<List<String>> log;

  Qemu(GuestImage image, Path console, Path fabric, long nodeGuid, Map<String, String> environment)
      throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of(
                image.tools.setpriv().toString(),
                "--pdeathsig",
                "KILL",
                // A session of its own keeps a terminal's signals away. They are for the command.
                image.tools.busybox().toString(),
                "setsid",
                image.tools.qemu().toString()));
    BiConsumer<String, Object> option =
        (name, value) -> words.addAll(List.of(name, value.toString()));
    words.addAll(List.of("-nodefaults", "-no-user-config", "-no-reboot"));
    words.addAll(processors(environment));
    option.accept("-machine", "pc,memory-backend=ram");
    option.accept("-object", "memory-backend-memfd,id=ram,share=on,size=" + MEMORY);
    option.accept("-m", MEMORY);
    option.accept("-nic", "none");
    option.accept("-display", "none");
    option.accept("-serial", "stdio");
    option.accept("-kernel", image.kernel.image());
    option.accept("-initrd", image.initramfs());
    option.accept("-append", kernelArguments(nodeGuid));
    option.accept(
        "-virtfs",
        "local,mount_tag=machine,path=/,readonly=on,security_model=none,multidevs=remap");
    option.accept("-virtfs", "local,mount_tag=work,path=.,security_model=none,multidevs=remap");
    option.accept("-device", "virtio-serial");
    Map.of("console", console, "fabric", fabric)
        .forEach(
            (name, socket) -> {
              option.accept(
                  "-chardev",
                  "socket,id=" + name + ",path=" + socket.toString().replace(",", ",,"));
              option.accept("-device", "virtserialport,chardev=" + name + ",name=" + name);
            });
    process =
        new ProcessBuilder(words)
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .start();
    log = CompletableFuture.supplyAsync(this::readLog, Threads.named("weft-qemu"));
  }

  long pid() {
    return process.pid();
  }

  CompletableFuture<Process> onExit() {
    return process.onExit();
  }

  void kill() {
    process.toHandle().destroyForcibly();
  }

  /** What QEMU and the kernel said last, with the whole of an oops. Call it once QEMU has ended. */
  List<String> lastWords() {
    List<String> lines = log.join();
    int crash =
        IntStream.range(0, lines.size())
            .filter(i -> CRASH.matcher(lines.get(i)).find())
            .findFirst()
            .orElse(lines.size());
    // If the boot fails, the cause comes before the panic, whose backtrace says nothing.
    boolean isInits = crash < lines.size() && lines.get(crash).contains("Attempted to kill init");
    return lines.subList(Math.max(0, crash - LINES_BEFORE), isInits ? crash : lines.size());
  }

  @Override
  public void close() {
    kill();
    process.onExit().join();
  }

  /**
   * ib_srpt listens on its node's GUID, but Linux keeps the service ids that begin with 0x02 for
   * itself. weft's own GUIDs begin so, as locally administered ones do. The service then has the
   * GUID without that bit.
   */
  static String kernelArguments(long nodeGuid) {
    long service = nodeGuid >>> 56 == 2 ? nodeGuid ^ (2L << 56) : nodeGuid;
    return "console=ttyS0 quiet panic=-1 oops=panic mitigations=off no_timer_check ib_srpt.srpt_service_guid=0x%016x"
        .formatted(service);
  }

  /**
   * Some cloud machines offer a KVM without the processor's help, in which a stock kernel takes
   * hours to boot.
   */
  private static boolean hasKvm() throws IOException {
    return Files.isWritable(Path.of("/dev/kvm"))
        && Pattern.compile("\\b(vmx|svm)\\b")
            .matcher(Files.readString(Path.of("/proc/cpuinfo")))
            .find();
  }

  private static List<String> processors(Map<String, String> environment) throws IOException {
    if (!hasKvm() || !environment.getOrDefault(NO_KVM, "").isEmpty()) {
      // Emulating newer instructions, or more processors, only makes it slower.
      return List.of("-accel", "tcg", "-cpu", "Nehalem");
    }
    return List.of(
        "-accel",
        "kvm",
        "-accel",
        "tcg",
        "-cpu",
        "max",
        "-smp",
        Integer.toString(Math.min(MOST_PROCESSORS, Runtime.getRuntime().availableProcessors())));
  }

  private List<String> readLog() {
    Deque<String> lines = new ArrayDeque<>();
    process
        .inputReader(UTF_8)
        .lines()
        .filter(line -> !line.isBlank())
        .forEach(
            line -> {
              if (lines.size() == LINES_KEPT) {
                lines.remove();
              }
              lines.add(line);
            });
    return List.copyOf(lines);
  }
}
