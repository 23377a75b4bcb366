package dev.weft.topology.capture;

import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the output of ibnetdiscover, and the net files of ibsim, which extend its format. */
public final class NetFileReader {
  private NetFileReader() {}

  /**
   * Reads a whole file.
   *
   * @param source names the file; {@code include} looks for others beside it
   * @param warnings told, as {@code file:line: cause}, of whatever was skipped or settled
   * @throws InputException if the file is damaged, cut off or describes an impossible fabric
   */
  public static Topology read(String text, Location source, Consumer<String> warnings) {
    return read(text, source, warnings, file -> {});
  }

  static Topology read(
      String text, Location source, Consumer<String> warnings, Consumer<Path> onInclude) {
    NetFileParser parser = new NetFileParser(warnings, onInclude);
    Map<String, NodeStanza> nodes = parser.parse(text, source);
    Stubs.addTo(nodes, warnings);
    return new Assembler(nodes, parser.origin(), warnings).assemble(source);
  }

  static boolean isTelling(String line) {
    Cursor in = new Cursor(line, "");
    return in.nextLine()
        && switch (in.letters()) {
          case "Switch", "Ca", "Hca", "Rt" -> NodeLine.hasCountAndName(in);
          case "vendid", "switchguid", "caguid" -> in.take('=');
          case "include" -> in.take('"');

          default -> false;
        };
  }
}
