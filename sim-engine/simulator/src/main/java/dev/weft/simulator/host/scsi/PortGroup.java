package dev.weft.simulator.host.scsi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A target port group, as REPORT TARGET PORT GROUPS describes it for one logical unit. None is
 * marked as preferred: multipathd would rank such a group first even while it is standby.
 *
 * @param hasChanged whether the target has ever changed the unit's states
 * @param ports their relative identifiers
 */
public record PortGroup(int id, AccessState state, boolean hasChanged, List<Integer> ports) {
  public static final int MOST_PORTS = 255;

  private static final int HEADER_BYTES = 8;

  private static final int EXTENDED_FORMAT = 0x10;

  /** The bits of all the values of {@link AccessState}. */
  private static final int SUPPORTED_STATES = 0x8F;

  private static final int CHANGED_IMPLICITLY = 0x02;

  /** How long the whole of a report is, of which these are the first bytes. */
  public static long reportBytes(byte[] report) {
    return Integer.BYTES
        + Integer.toUnsignedLong(ByteBuffer.wrap(Arrays.copyOf(report, Integer.BYTES)).getInt());
  }

  /** The groups that are whole in a report without the extended header. */
  public static List<PortGroup> inReport(byte[] report) {
    ByteBuffer in = ByteBuffer.wrap(report, 0, (int) Math.min(report.length, reportBytes(report)));
    List<PortGroup> groups = new ArrayList<>();
    for (int at = Integer.BYTES; at + HEADER_BYTES <= in.limit(); ) {
      int first = at + HEADER_BYTES;
      int count = Byte.toUnsignedInt(in.get(first - 1));
      if (first + count * Integer.BYTES <= in.limit()) {
        groups.add(
            new PortGroup(
                in.getChar(at + 2),
                AccessState.of(in.get(at) & 0xF),
                in.get(at + 5) != 0,
                IntStream.range(0, count)
                    .mapToObj(index -> (int) in.getChar(first + index * Integer.BYTES + 2))
                    .toList()));
      }
      at = first + count * Integer.BYTES;
    }
    return groups;
  }

  /** With a time for transitions, it has the extended header. */
  static byte[] report(List<PortGroup> groups, OptionalInt transitionSeconds) {
    int length =
        (transitionSeconds.isPresent() ? Integer.BYTES : 0)
            + groups.stream()
                .mapToInt(group -> HEADER_BYTES + group.ports.size() * Integer.BYTES)
                .sum();
    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + length).putInt(length);
    transitionSeconds.ifPresent(
        seconds -> out.put((byte) EXTENDED_FORMAT).put((byte) seconds).putShort((short) 0));
    for (PortGroup group : groups) {
      out.put((byte) group.state.code)
          .put((byte) SUPPORTED_STATES)
          .putShort((short) group.id)
          .putShort((short) (group.hasChanged ? CHANGED_IMPLICITLY : 0))
          .putShort((short) group.ports.size());
      group.ports.forEach(out::putInt);
    }
    return out.array();
  }
}
