package dev.weft.session.analysis.plan;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.PortState;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.SiteKnowledge;
import dev.weft.session.analysis.check.Trace;
import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.PortSpec;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.text.Words;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One end of a trace as it was typed: a LID, a GUID or a name. */
public final class TraceEnd {
  private static final Pattern LID = Pattern.compile("\\d+|0[xX]\\p{XDigit}{1,4}");
  private static final Pattern GUID =
      Pattern.compile("0[xX](\\p{XDigit}{5,16})|(?:[SHR]-)?(\\p{XDigit}{16})");

  private final String text;
  private final Location location;
  private final OptionalInt lid;
  private final OptionalLong guid;

  public TraceEnd(String typed, Location location) {
    text = typed.strip();
    this.location = location;
    Matcher digits =
        GUID.matcher(text.replaceAll("^(\\w{4}):(\\w{4}):(\\w{4}):(\\w{4})$", "$1$2$3$4"));
    guid =
        digits.matches()
            ? OptionalLong.of(
                Long.parseUnsignedLong(
                    Objects.requireNonNullElse(digits.group(1), digits.group(2)), 16))
            : OptionalLong.empty();
    lid =
        guid.isEmpty() && LID.matcher(text).matches()
            ? OptionalInt.of(parseLid())
            : OptionalInt.empty();
  }

  public OptionalInt lid() {
    return lid;
  }

  /** The end port that is meant. Of a host's several, it is the first that is Active. */
  public Optional<SubnetPort> in(Subnet subnet, SiteKnowledge site) {
    return subnet.endPorts().stream()
        .filter(
            port ->
                lid.isPresent()
                    ? port.answersTo(lid.getAsInt())
                    : means(site.place(port), port.guid(), port.node().guid()))
        .min(
            Comparator.comparing(
                    (SubnetPort port) -> guid.isPresent() && port.guid() != guid.getAsLong())
                .thenComparing(port -> !port.isActive())
                .thenComparing(port -> site.name(port.node()))
                .thenComparing(SubnetPort::number));
  }

  /** Why an end that was not found is out of reach. It is bad input unless a file has it. */
  public Trace absence(Subnet subnet, SiteKnowledge site) {
    if (site instanceof PlannedSite planned && lid.isEmpty()) {
      List<Node> nodes = planned.plan().nodes();
      for (int index = 0; index < nodes.size(); index++) {
        for (EndPort port : nodes.get(index).endPorts()) {
          PortRef ref = new PortRef(index, port.number());
          if (means(planned.place(ref), port.guid(), nodes.get(index).guid())) {
            return cutOff(planned, ref);
          }
        }
      }
    }
    List<String> names =
        subnet.nodes().stream()
            .map(site::name)
            .map(name -> text.contains("/") ? name : PortSpec.host(name))
            .toList();
    throw new InputException(
        location,
        lid.isPresent()
            ? "no port has LID " + lid.getAsInt()
            : guid.isPresent()
                ? "no node or port has the GUID " + Guids.format(guid.getAsLong())
                : "there is no switch, host or host's port '"
                    + text
                    + "'"
                    + Spelling.hint(text, names));
  }

  @Override
  public String toString() {
    return lid.isPresent() ? "LID " + lid.getAsInt() : text;
  }

  private static Trace cutOff(PlannedSite site, PortRef port) {
    List<SubnetPort> facing =
        (port.port() == 0 ? site.farEnds().ofNode(port.node()) : site.farEnds().of(port).stream())
            .flatMap(far -> site.inSubnet(far).stream())
            .toList();
    NamedPort place = site.place(port);
    if (facing.stream().anyMatch(near -> near.state() != PortState.DOWN && near.peer() == null)) {
      return new Trace(
          List.of(), Trace.Outcome.NO_ANSWER, place.node() + " has a link, but is silent");
    }
    List<NamedPort> down =
        facing.stream().filter(near -> near.state() == PortState.DOWN).map(site::place).toList();
    return new Trace(
        List.of(),
        Trace.Outcome.LINK_DOWN,
        "no link that is up leads from "
            + site.place(site.subnet().localPort())
            + " to "
            + place
            + (down.isEmpty() ? "" : ": it is down at " + Words.some(down)));
  }

  private boolean means(NamedPort port, long portGuid, long nodeGuid) {
    if (guid.isPresent() && (guid.getAsLong() == portGuid || guid.getAsLong() == nodeGuid)) {
      return true;
    }
    return PortSpec.parse(text).matches(port.node(), port.port().orElseThrow());
  }

  private int parseLid() {
    boolean isHex = text.toLowerCase(Locale.ROOT).startsWith("0x");
    BigInteger value = isHex ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
    if (value.bitLength() > Short.SIZE || !Lids.isUnicast(value.intValue())) {
      throw new InputException(
          location, "a unicast LID is from 1 to 49151, and " + text + " is not");
    }
    return value.intValue();
  }
}
