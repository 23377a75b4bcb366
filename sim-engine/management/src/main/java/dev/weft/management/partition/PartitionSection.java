package dev.weft.management.partition;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.qos.QosSection;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/** The {@code partitions} section of a fabric file: a list, or the path of a partitions.conf. */
public final class PartitionSection {
  public static final String NAME = "partitions";

  static final Key<String> TITLE = new Key<>("name", ValueType.text(), "what messages call it");
  static final Key<Integer> P_KEY =
      new Key<>(
          "pkey", ValueType.integer(1, 0xFFFF), "its number; 0x7fff is the default partition");
  static final Key<List<Located<PartitionMember>>> FULL =
      new Key<>("full", MemberList.TYPE, "members that can talk to every member");
  static final Key<List<Located<PartitionMember>>> LIMITED =
      new Key<>("limited", MemberList.TYPE, "members that can talk to full members only");
  static final Key<Boolean> INDEX_0 =
      new Key<>("index0", ValueType.bool(), "puts the key first in these members' tables");
  static final Key<Boolean> IPOIB =
      new Key<>("ipoib", ValueType.bool(), "gives it an IPoIB broadcast group");
  static final Key<Integer> MTU =
      new Key<>("mtu", ValueType.mtu().map(PortInfo::mtuCode), "the group's MTU");
  static final Key<Integer> RATE =
      new Key<>("rate", ValueType.rate().map(RateCodes::of), "the group's rate");
  static final Key<Integer> SL =
      new Key<>(
          "sl",
          ValueType.integer(0, 15),
          "the service level of its groups and, with qos, its paths");
  static final Key<Long> Q_KEY =
      new Key<>(
          "q_key",
          ValueType.scalar(
              "a number",
              (text, location) -> ConfLiterals.number(text, "q_key", 0, 0xFFFF_FFFFL, location)),
          "the group's Q_Key");
  static final Key<Integer> TRAFFIC_CLASS =
      new Key<>("traffic_class", ValueType.integer(0, 0xFF), "the group's traffic class");
  static final Key<Integer> FLOW_LABEL =
      new Key<>("flow_label", ValueType.integer(0, 0xF_FFFF), "the group's flow label");
  static final Key<Gid> MGID =
      new Key<>(
          "mgid", ValueType.scalar("a multicast GID", ConfLiterals::mgid), "the group's address");

  private static final Key<?>[] TERMS = {MTU, RATE, SL, Q_KEY, TRAFFIC_CLASS, FLOW_LABEL};

  static final Map<Key<?>, Component> COMPONENTS =
      Map.of(
          IPOIB, McMemberRecord.MGID,
          MTU, McMemberRecord.MTU,
          RATE, McMemberRecord.RATE,
          SL, McMemberRecord.SL,
          Q_KEY, McMemberRecord.Q_KEY,
          TRAFFIC_CLASS, McMemberRecord.TRAFFIC_CLASS,
          FLOW_LABEL, McMemberRecord.FLOW_LABEL);

  static final Key<List<Values>> GROUPS =
      new Key<>(
          "groups",
          ValueType.listOf(ValueType.mapping(Keys.of("a group", MGID).extend("a group", TERMS))),
          "further multicast groups that exist without members");

  private static final Keys KEYS =
      Keys.of("a partition", TITLE, P_KEY, FULL, LIMITED, INDEX_0, IPOIB, GROUPS)
          .extend("a partition", TERMS);
  private static final ValueType<List<PartitionDefinition>> LIST =
      ValueType.listOf(ValueType.mapping(KEYS).map(PartitionSection::definition));

  public static final Key<Tree> KEY =
      new Key<>(
          NAME,
          ValueType.anyOf(List.of(ValueType.fileName(), LIST)),
          "the partitions, or the path of a partitions.conf");

  private PartitionSection() {}

  /** For sections that have been through {@link #inline}, which gives the warnings. */
  public static Partitions read(Map<String, Tree> sections) {
    return read(sections, warning -> {});
  }

  private static Partitions read(Map<String, Tree> sections, Consumer<String> warnings) {
    Tree section = sections.get(NAME);
    if (section == null) {
      return Partitions.NONE;
    }
    if (namesFile(section)) {
      Path file = TextFile.namedIn(ValueType.fileName().read(section));
      return ConfReader.read(
          TextFile.read(file, warnings),
          file.toString(),
          QosSection.read(sections).isPresent(),
          warnings);
    }
    return new Partitions(LIST.read(section));
  }

  /** Replaces the path of a partitions.conf by its contents, so the file can be saved anywhere. */
  public static Map<String, Tree> inline(Map<String, Tree> sections, Consumer<String> warnings) {
    Map<String, Tree> inlined = new LinkedHashMap<>(sections);
    inlined.computeIfPresent(
        NAME,
        (name, section) ->
            namesFile(section)
                ? PartitionSectionWriter.write(read(sections, warnings), section.location())
                : section);
    return inlined;
  }

  private static boolean namesFile(Tree section) {
    return section instanceof Tree.Scalar && !Trees.isNothing(section);
  }

  private static PartitionDefinition definition(Values values) {
    int number = PartitionKeys.partition(values.require(P_KEY));
    if (number == 0) {
      throw new InputException(
          values.location(P_KEY), "0x8000 is no partition: the top bit only marks full membership");
    }
    boolean isIpoib = values.get(IPOIB).orElse(false);
    for (Key<?> term : TERMS) {
      if (values.has(term) && !term.equals(SL) && !isIpoib && !values.has(GROUPS)) {
        throw new InputException(
            values.location(term),
            term.name() + " is for the broadcast group, so it needs 'ipoib: true'");
      }
    }
    GroupTerms terms = terms(values, GroupTerms.DEFAULT);
    List<PartitionDefinition.Group> groups =
        values.get(GROUPS).orElse(List.of()).stream()
            .map(group -> group(group, number, terms))
            .toList();
    return new PartitionDefinition(
        values.get(TITLE).orElse(""),
        number,
        grants(values),
        values.get(INDEX_0).orElse(false),
        values.get(SL).map(OptionalInt::of).orElse(OptionalInt.empty()),
        isIpoib,
        terms,
        groups,
        values.location());
  }

  /** The broadest come first, so that the most precise name for a port decides. */
  private static List<MembershipGrant> grants(Values values) {
    Map<PartitionMember, MembershipGrant> grants = new LinkedHashMap<>();
    for (boolean isFull : List.of(true, false)) {
      for (Located<PartitionMember> member :
          values.get(isFull ? FULL : LIMITED).orElse(List.of())) {
        MembershipGrant earlier =
            grants.put(
                member.value(), new MembershipGrant(member.value(), isFull, member.location()));
        if (earlier != null && earlier.isFull() != isFull) {
          throw new InputException(
              member.location(), member.value() + " is listed as both a full and a limited member");
        }
      }
    }
    return grants.values().stream()
        .sorted(Comparator.comparingInt(grant -> grant.member().precision()))
        .toList();
  }

  private static PartitionDefinition.Group group(
      Values values, int partition, GroupTerms broadcast) {
    Gid mgid = values.require(MGID);
    GroupTerms terms = terms(values, broadcast);
    Optional<String> conflict = terms.conflict(mgid, partition, broadcast);
    if (conflict.isPresent()) {
      throw new InputException(values.location(), conflict.get());
    }
    return new PartitionDefinition.Group(mgid, terms);
  }

  private static GroupTerms terms(Values values, GroupTerms base) {
    Set<Component> stated = new HashSet<>(base.stated());
    COMPONENTS.forEach(
        (key, component) -> {
          if (values.has(key)) {
            stated.add(component);
          }
        });
    return new GroupTerms(
        values.get(MTU).orElse(base.mtu()),
        values.get(RATE).orElse(base.rate()),
        values.get(SL).orElse(base.serviceLevel()),
        values.get(Q_KEY).orElse(base.queueKey()),
        values.get(TRAFFIC_CLASS).orElse(base.trafficClass()),
        values.get(FLOW_LABEL).orElse(base.flowLabel()),
        stated);
  }
}
