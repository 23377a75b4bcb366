package dev.weft.topology.capture;

import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** The formats in which the stock tools describe a fabric. */
public enum CaptureFormat {
  /** Plain ibnetdiscover, and ibsim's net files. */
  NET_FILE,
  PORT_REPORT,
  LINK_INFO,
  SUBNET_LIST;

  /** Goes by the first line that only one format has, whatever stands in front of it. */
  public static Optional<CaptureFormat> of(String text) {
    return CaptureText.firstSign(text).map(CaptureText.Sign::format);
  }

  /**
   * Reads a whole file.
   *
   * @param warnings told, as {@code file:line: cause}, of whatever was skipped, missing or settled
   * @param onInclude told of each further file that is read
   * @throws InputException if the file is damaged or describes an impossible fabric
   */
  public Topology read(
      String text, Location source, Consumer<String> warnings, Consumer<Path> onInclude) {
    String output = CaptureText.clean(text, source);
    return switch (this) {
      case NET_FILE -> NetFileReader.read(output, source, warnings, onInclude);
      case PORT_REPORT -> PortReportReader.read(output, source, warnings);
      case LINK_INFO -> LinkInfoReader.read(output, source, warnings);
      case SUBNET_LIST -> SubnetListReader.read(output, source, warnings);
    };
  }

  static Optional<CaptureFormat> toldBy(String line) {
    if (NetFileReader.isTelling(line)) {
      return Optional.of(NET_FILE);
    } else if (PortReportReader.isTelling(line)) {
      return Optional.of(PORT_REPORT);
    } else if (LinkInfoReader.isTelling(line)) {
      return Optional.of(LINK_INFO);
    }
    return SubnetListReader.isTelling(line) ? Optional.of(SUBNET_LIST) : Optional.empty();
  }
}
