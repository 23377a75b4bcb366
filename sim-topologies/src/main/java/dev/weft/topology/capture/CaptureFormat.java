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
  SUBNET_LIST,
  DB_CSV,
  NET_DUMP;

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
    return read(text, source, warnings, onInclude, new CaptureFacts());
  }

  /** Likewise, and adds to {@code facts} what the file shows beside its cabling. */
  public Topology read(
      String text,
      Location source,
      Consumer<String> warnings,
      Consumer<Path> onInclude,
      CaptureFacts facts) {
    String output = CaptureText.clean(text, source);
    return switch (this) {
      case NET_FILE -> new NetFileReader(warnings, onInclude).parse(output, source, facts);
      case PORT_REPORT -> PortReportReader.read(output, source, warnings);
      case LINK_INFO -> LinkInfoReader.read(output, source, warnings, facts);
      case SUBNET_LIST -> SubnetListReader.read(output, source, warnings, facts);
      case DB_CSV -> DbCsvReader.read(output, source, warnings, facts);
      case NET_DUMP -> NetDumpReader.read(output, source, warnings, facts);
    };
  }

  static Optional<CaptureFormat> toldBy(String line) {
    if (NetFileReader.isTelling(line)) {
      return Optional.of(NET_FILE);
    } else if (PortReportReader.isTelling(line)) {
      return Optional.of(PORT_REPORT);
    } else if (LinkInfoReader.isTelling(line)) {
      return Optional.of(LINK_INFO);
    } else if (DbCsv.isTelling(line)) {
      return Optional.of(DB_CSV);
    } else if (NetDumpReader.isTelling(line)) {
      return Optional.of(NET_DUMP);
    }
    return SubnetListReader.isTelling(line) ? Optional.of(SUBNET_LIST) : Optional.empty();
  }
}
