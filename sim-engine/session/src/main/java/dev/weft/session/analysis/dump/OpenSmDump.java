package dev.weft.session.analysis.dump;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.Survey;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.event.Progress;
import dev.weft.topology.Guids;
import dev.weft.topology.output.OutputFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** The three files that OpenSM dumps and ibdmchk reads. */
public final class OpenSmDump {
  private static final String CABLING = "opensm-subnet.lst";
  private static final String UNICAST = "opensm.fdbs";
  private static final String MULTICAST = "opensm.mcfdbs";
  public static final List<String> FILES = List.of(CABLING, UNICAST, MULTICAST);

  private OpenSmDump() {}

  public static void write(Survey survey, Path folder, Progress progress) throws IOException {
    Subnet subnet = survey.subnet().orElse(null);
    if (subnet == null) {
      throw new IOException("there is nothing to dump: " + survey.problems().get(0));
    }
    OutputFiles.write(
        Map.of(
            folder.resolve(CABLING),
            out -> SubnetList.write(subnet, out),
            folder.resolve(UNICAST),
            out -> new UnicastDump(subnet).write(survey.tables(), out, progress),
            folder.resolve(MULTICAST),
            out -> writeMulticast(survey.tables(), out)));
  }

  private static void writeMulticast(List<SwitchTables> switches, Writer out) throws IOException {
    for (SwitchTables tables : switches) {
      if (!tables.multicastPorts().isEmpty()) {
        out.write("\nSwitch " + Guids.format(tables.node().guid()) + "\nLID    : Out Port(s)\n");
      }
      for (Map.Entry<Integer, BitSet> group : tables.multicastPorts().entrySet()) {
        out.write("0x%04X :".formatted(group.getKey()));
        for (int port : group.getValue().stream().toArray()) {
          out.write(" 0x%03X ".formatted(port));
        }
        out.write('\n');
      }
    }
  }
}
