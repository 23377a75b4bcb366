package dev.weft.passthrough.umad;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.passthrough.EnvironmentException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import jnr.ffi.Pointer;
import org.jspecify.annotations.Nullable;

/** A port of this machine, as libibumad's {@code umad_port_t} describes it. */
public record LocalPort(
    String ca,
    int number,
    long subnetPrefix,
    long guid,
    boolean isUp,
    String linkLayer,
    PortSetting setting) {
  // The layout on 64-bit Linux.
  static final int NAME_BYTES = 20;
  static final int NUMBER = 20;
  static final int LID = 24;
  static final int SM_LID = 32;
  static final int SM_SL = 36;
  static final int STATE = 40;
  static final int SUBNET_PREFIX = 56;
  static final int GUID = 64;
  static final int P_KEY_COUNT = 72;
  static final int P_KEYS = 80;
  static final int LINK_LAYER = 88;
  static final int BYTES = 112;

  private static final int MAX_CAS = 64;
  private static final int MAX_PORT = 9;

  /**
   * Chooses as the stock tools do: among the ports that fit, the first that is Active, or else the
   * first with a link.
   *
   * @param number 0 for any
   */
  static LocalPort choose(Libibumad umad, @Nullable String ca, int number) {
    LocalPort port = read(umad, ca, number).orElseThrow(() -> missing(umad, ca, number));
    if (!port.isInfiniBand()) {
      throw new EnvironmentException(
          port + " is " + port.linkLayer + ", not InfiniBand",
          "Choose another port with -C and -P, or change this one's link type" + others(umad));
    }
    if (!port.isUp) {
      throw new EnvironmentException(
          port + " is down",
          "Check its cable, or choose another port with -C and -P" + others(umad));
    }
    return port;
  }

  /** The same choice among the ports that have QP0, which a virtual function lacks. */
  static Optional<LocalPort> chooseWithQp0(Libibumad umad, @Nullable String ca, int number) {
    LocalPort first = choose(umad, ca, number);
    return !first.lacksQp0(umad)
        ? Optional.of(first)
        : list(umad).stream()
            .filter(
                port ->
                    (ca == null || port.ca.equals(ca)) && (number == 0 || port.number == number))
            .filter(port -> port.isInfiniBand() && port.isUp && !port.lacksQp0(umad))
            .min(Comparator.comparing(port -> !port.setting.isActive()));
  }

  /** Every InfiniBand port, whether up or not. There is at least one. */
  public static List<LocalPort> all() {
    Libibumad umad = NativeLibraries.load().umad();
    List<LocalPort> ports = list(umad).stream().filter(LocalPort::isInfiniBand).toList();
    if (ports.isEmpty()) {
      throw missing(umad, null, 0);
    }
    return ports;
  }

  public boolean canSendSmps() {
    return isUp && !lacksQp0(NativeLibraries.load().umad());
  }

  @Override
  public String toString() {
    return ca + ":" + number;
  }

  /** Only a refused registration tells. Of a port that cannot be opened, nothing is known. */
  private boolean lacksQp0(Libibumad umad) {
    int fd = umad.umad_open_port(ca, number);
    if (fd < 0) {
      return false;
    }
    boolean isRefused = umad.umad_register(fd, Smp.DIRECTED, Mad.VERSION, (byte) 0, null) < 0;
    umad.umad_close_port(fd);
    return isRefused;
  }

  private boolean isInfiniBand() {
    return linkLayer.equals("InfiniBand") || linkLayer.equals("IB");
  }

  static EnvironmentException withoutQp0(Libibumad umad, @Nullable String ca, int number) {
    return new EnvironmentException(
        choose(umad, ca, number) + " has no QP0, so it cannot send SMPs",
        "A virtual function has none; choose a physical one with -C and -P" + others(umad));
  }

  private static EnvironmentException missing(Libibumad umad, @Nullable String ca, int number) {
    String others = others(umad);
    if (others.isEmpty()) {
      return new EnvironmentException(
          "this machine has no InfiniBand device",
          "Check that the adapter's driver is loaded (for example, modprobe mlx5_ib ib_umad),"
              + " or leave out --hardware to simulate");
    }
    return new EnvironmentException(
        "there is no usable InfiniBand port"
            + (number == 0 ? "" : " " + number)
            + (ca == null ? "" : " on " + ca),
        "Choose one with -C and -P" + others);
  }

  /** Such as "; this machine has mlx5_0:1 (up), mlx5_1:1 (Ethernet)", or "" if it has no port. */
  private static String others(Libibumad umad) {
    StringJoiner text = new StringJoiner(", ", "; this machine has ", "").setEmptyValue("");
    list(umad).forEach(port -> text.add(port + " (" + port.condition() + ")"));
    return text.toString();
  }

  private static List<LocalPort> list(Libibumad umad) {
    List<LocalPort> ports = new ArrayList<>();
    Pointer names = NativeLibraries.allocate(MAX_CAS * NAME_BYTES);
    int count = umad.umad_get_cas_names(names, MAX_CAS);
    for (int i = 0; i < count; i++) {
      String ca = names.getString((long) i * NAME_BYTES, NAME_BYTES, UTF_8);
      IntStream.rangeClosed(0, MAX_PORT)
          .boxed()
          .flatMap(number -> read(umad, ca, number).stream())
          .distinct()
          .sorted(Comparator.comparingInt(LocalPort::number))
          .forEach(ports::add);
    }
    return ports;
  }

  private String condition() {
    return !isInfiniBand() ? linkLayer : isUp ? "up" : "down";
  }

  private static Optional<LocalPort> read(Libibumad umad, @Nullable String ca, int number) {
    Pointer memory = NativeLibraries.allocate(BYTES);
    if (umad.umad_get_port(ca, number, memory) < 0) {
      return Optional.empty();
    }
    LocalPort port =
        new LocalPort(
            memory.getString(0, NAME_BYTES, UTF_8),
            memory.getInt(NUMBER),
            UmadBuffer.network(memory.getLongLong(SUBNET_PREFIX)),
            UmadBuffer.network(memory.getLongLong(GUID)),
            memory.getInt(STATE) > PortState.DOWN.code(),
            memory.getString(LINK_LAYER, NAME_BYTES, UTF_8),
            setting(memory));
    umad.umad_release_port(memory);
    return Optional.of(port);
  }

  private static PortSetting setting(Pointer memory) {
    IntFunction<Integer> key =
        index ->
            Short.toUnsignedInt(memory.getPointer(P_KEYS).getShort((long) index * Short.BYTES));
    List<Integer> keys = IntStream.range(0, memory.getInt(P_KEY_COUNT)).mapToObj(key).toList();
    return new PortSetting(
        memory.getInt(STATE) == PortState.ACTIVE.code(),
        memory.getInt(LID),
        memory.getInt(SM_LID),
        memory.getInt(SM_SL),
        keys);
  }
}
