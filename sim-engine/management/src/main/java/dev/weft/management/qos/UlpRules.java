package dev.weft.management.qos;

import dev.weft.management.opensm.CNumbers;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells out the lines of {@code qos-ulps} as the groups, levels and rules that they stand for. */
final class UlpRules {
  /** The protocol, what it is narrowed by, the numbers for that, and the SL. */
  private static final Pattern LINE =
      Pattern.compile("(\\w++)\\h*+(?:,\\h*+([a-z-]++)([^:]++))?:\\h*+(\\w++)");

  private static final long SDP_SERVICE = 0x1_0000;

  /** The RDMA CM's TCP port space, which RDS and iSER share. */
  private static final long TCP_SERVICE = 0x106_0000;

  private static final int RDS_PORT = 0x48CA;
  private static final int ISER_PORT = 3260;
  private static final int MAX_PORT = 0xFFFF;

  final List<PolicyBlock> groups = new ArrayList<>();
  final Map<String, PolicyBlock> levels = new LinkedHashMap<>();
  final List<PolicyBlock> rules = new ArrayList<>();

  void read(String line, Location at) {
    Matcher form = LINE.matcher(line);
    long level = form.matches() ? CNumbers.parse(form.group(4)).orElse(-1) : -1;
    if (level < 0 || level > 15) {
      throw at.error(
          "expected a rule with an SL from 0 to 15, such as 'ipoib, pkey 0x10 : 2', but found "
              + Quotes.of(line));
    }
    String kind =
        form.group(1).toLowerCase(Locale.ROOT)
            + (form.group(2) == null ? "" : ", " + form.group(2));
    String name = kind.equals(PolicySection.DEFAULT_LEVEL) ? kind : "qos-ulps sl " + level;
    levels.put(
        name, new PolicyBlock(at).add(PolicySection.NAME, name).add(PolicySection.SL, level));
    if (!kind.equals(PolicySection.DEFAULT_LEVEL)) {
      rules.add(
          rule(kind, form.group(3) == null ? List.of() : Ranges.parse(form.group(3), at), at)
              .add(PolicySection.LEVEL_NAME, name));
    }
  }

  private PolicyBlock rule(String kind, List<Ranges.Range> numbers, Location at) {
    PolicyBlock rule = new PolicyBlock(at);
    switch (kind) {
      case "sdp" -> addPorts(rule, SDP_SERVICE, List.of(new Ranges.Range(0, MAX_PORT)), at);
      case "sdp, port-num" -> addPorts(rule, SDP_SERVICE, numbers, at);
      case "rds" -> addPorts(rule, TCP_SERVICE, List.of(new Ranges.Range(RDS_PORT, RDS_PORT)), at);
      case "iser" ->
          addPorts(rule, TCP_SERVICE, List.of(new Ranges.Range(ISER_PORT, ISER_PORT)), at);
      case "rds, port-num", "iser, port-num" -> addPorts(rule, TCP_SERVICE, numbers, at);
      case "ipoib" -> rule.add(PolicySection.P_KEY, "0x7fff");
      case "ipoib, pkey", "any, pkey" ->
          numbers.forEach(range -> rule.add(PolicySection.P_KEY, range));
      case "any, service-id" -> numbers.forEach(range -> rule.add(PolicySection.SERVICE_ID, range));
      case "srp, target-port-guid", "any, target-port-guid" ->
          rule.add(PolicySection.DESTINATION, group(numbers, at));
      case "any, source-port-guid" -> rule.add(PolicySection.SOURCE, group(numbers, at));
      case "any, source-target-port-guid" -> {
        String group = group(numbers, at);
        rule.add(PolicySection.SOURCE, group).add(PolicySection.DESTINATION, group);
      }
      default -> throw at.error("qos-ulps has no rule for " + Quotes.of(kind));
    }
    return rule;
  }

  private static void addPorts(
      PolicyBlock rule, long service, List<Ranges.Range> ports, Location at) {
    for (Ranges.Range range : ports) {
      if (Long.compareUnsigned(range.last(), MAX_PORT) > 0) {
        throw at.error("a port-num is at most " + MAX_PORT);
      }
      rule.add(
          PolicySection.SERVICE_ID,
          new Ranges.Range(service + range.first(), service + range.last()));
    }
  }

  /** Returns the new group's name. */
  private String group(List<Ranges.Range> guids, Location at) {
    String name = "qos-ulps ports " + (groups.size() + 1);
    PolicyBlock group = new PolicyBlock(at).add(PolicySection.NAME, name);
    guids.forEach(range -> group.add(PolicySection.PORT_GUID, range));
    groups.add(group);
    return name;
  }
}
