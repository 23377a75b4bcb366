package dev.weft.session.analysis.check;

import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.topology.Firmware;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Boards of one kind run different firmware. Makers of other boards release other versions. */
final class MixedFirmware implements FindingRule {
  private static final Comparator<Firmware> BY_AGE =
      Comparator.comparingInt(Firmware::major)
          .thenComparingInt(Firmware::minor)
          .thenComparingInt(Firmware::subMinor);

  @Override
  public void run(CheckContext check) {
    Map<String, Map<Firmware, List<String>>> boards = new TreeMap<>();
    check.inspection.firmware.forEach(
        (node, firmware) -> {
          if (firmware.hasVersion()) {
            String board =
                firmware.psid().isEmpty()
                    ? "device ID " + node.info().get(NodeInfo.DEVICE_ID)
                    : "PSID " + firmware.psid();
            boards
                .computeIfAbsent(board, unseen -> new TreeMap<>(BY_AGE.reversed()))
                .computeIfAbsent(firmware, unseen -> new ArrayList<>())
                .add(check.name(node));
          }
        });
    boards.forEach(
        (board, versions) -> {
          if (versions.size() > 1) {
            check.add(finding(board, versions));
          }
        });
  }

  /** The commonest version is taken for the right one and, of two such, the newer. */
  private static Finding finding(String board, Map<Firmware, List<String>> versions) {
    Map.Entry<Firmware, List<String>> usual =
        Collections.max(
            versions.entrySet(), Comparator.comparingInt(version -> version.getValue().size()));
    List<NamedPort> odd = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    versions.forEach(
        (firmware, nodes) -> {
          if (!firmware.equals(usual.getKey())) {
            Collections.sort(nodes);
            nodes.forEach(node -> odd.add(NamedPort.of(node)));
            parts.add(
                Words.some(nodes) + (nodes.size() == 1 ? " runs " : " run ") + firmware.version());
          }
        });
    int most = usual.getValue().size();
    String cause =
        "%s, and %s of the %s devices with %s %s %s"
            .formatted(
                String.join("; ", parts),
                Words.number(most),
                Words.number(most + odd.size()),
                board,
                most == 1 ? "runs" : "run",
                usual.getKey().version());
    return new Finding(FindingKind.MIXED_FIRMWARE, Severity.WARNING, odd, cause);
  }
}
