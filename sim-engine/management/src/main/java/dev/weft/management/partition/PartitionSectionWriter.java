package dev.weft.management.partition;

import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writes partitions as the {@code partitions} section of a fabric file. */
public final class PartitionSectionWriter {
  private final List<Tree.Entry> entries = new ArrayList<>();
  private final Location location;

  private PartitionSectionWriter(Location location) {
    this.location = location;
  }

  public static Tree write(Partitions partitions, Location location) {
    List<Tree> items = new ArrayList<>();
    for (PartitionDefinition definition : partitions.definitions()) {
      List<Collection<MembershipGrant>> runs = runs(definition.grants());
      for (int i = 0; i < runs.size(); i++) {
        PartitionSectionWriter entry = new PartitionSectionWriter(definition.location());
        entry.putMembers(definition, runs.get(i));
        if (i == 0) {
          entry.putGroups(definition);
        }
        items.add(entry.mapping());
      }
    }
    return new Tree.Sequence(items, location);
  }

  /**
   * Within an entry the most precise name decides, so a grant that follows a more precise one needs
   * a new entry.
   */
  private static List<Collection<MembershipGrant>> runs(List<MembershipGrant> grants) {
    Map<PartitionMember, MembershipGrant> run = new LinkedHashMap<>();
    List<Collection<MembershipGrant>> runs = new ArrayList<>(List.of(run.values()));
    int precision = 0;
    for (MembershipGrant grant : grants) {
      if (grant.member().precision() < precision) {
        run = new LinkedHashMap<>();
        runs.add(run.values());
      }
      run.put(grant.member(), grant);
      precision = grant.member().precision();
    }
    return runs;
  }

  private void putMembers(PartitionDefinition definition, Collection<MembershipGrant> grants) {
    putIf(!definition.name().isEmpty(), PartitionSection.TITLE, definition.name());
    put(PartitionSection.P_KEY, "0x%04x".formatted(definition.number()));
    putList(
        PartitionSection.FULL,
        grants.stream().filter(MembershipGrant::isFull).map(PartitionSectionWriter::member));
    putList(
        PartitionSection.LIMITED,
        grants.stream().filter(grant -> !grant.isFull()).map(PartitionSectionWriter::member));
    putIf(definition.takesIndex0(), PartitionSection.INDEX_0, true);
  }

  private void putGroups(PartitionDefinition definition) {
    putIf(
        definition.isIpoib() || definition.deniesIpoib(),
        PartitionSection.IPOIB,
        definition.isIpoib());
    if (definition.serviceLevel().isPresent()) {
      put(PartitionSection.SL, definition.serviceLevel().getAsInt());
    } else if (definition.isIpoib() && definition.terms().stated().contains(McMemberRecord.SL)) {
      put(PartitionSection.SL, definition.terms().serviceLevel());
    }
    if (definition.isIpoib() || !definition.groups().isEmpty()) {
      // Further groups take the partition's Q_Key, and for some of them 0 means 0.
      GroupTerms terms = definition.terms();
      putTerms(definition.groups().isEmpty() ? terms.spelledOut() : terms, GroupTerms.DEFAULT);
    }
    putList(
        PartitionSection.GROUPS,
        definition.groups().stream().map(group -> group(group, definition.terms())));
  }

  private Tree group(PartitionDefinition.Group group, GroupTerms broadcast) {
    PartitionSectionWriter entry = new PartitionSectionWriter(location);
    entry.put(PartitionSection.MGID, group.mgid());
    int level = group.terms().serviceLevel();
    entry.putIf(level != broadcast.serviceLevel(), PartitionSection.SL, level);
    entry.putTerms(group.terms(), broadcast);
    return entry.mapping();
  }

  /** Those that differ from the base, and those that were stated, as they decide a takeover. */
  private void putTerms(GroupTerms terms, GroupTerms base) {
    for (Key<?> key :
        List.of(
            PartitionSection.MTU,
            PartitionSection.RATE,
            PartitionSection.Q_KEY,
            PartitionSection.TRAFFIC_CLASS,
            PartitionSection.FLOW_LABEL)) {
      Component component = PartitionSection.COMPONENTS.get(key);
      putIf(
          !text(key, terms).equals(text(key, base))
              || (terms.stated().contains(component) && !base.stated().contains(component)),
          key,
          text(key, terms));
    }
  }

  private static String text(Key<?> key, GroupTerms terms) {
    if (key.equals(PartitionSection.MTU)) {
      return String.valueOf(PortInfo.mtuOf(terms.mtu()).orElseThrow().bytes());
    } else if (key.equals(PartitionSection.RATE)) {
      return Rate.ofCode(terms.rate()).orElseThrow().toString();
    } else if (key.equals(PartitionSection.Q_KEY)) {
      return "0x%x".formatted(terms.queueKey());
    }
    return String.valueOf(
        key.equals(PartitionSection.TRAFFIC_CLASS) ? terms.trafficClass() : terms.flowLabel());
  }

  private static Tree member(MembershipGrant grant) {
    String text = grant.member().toString();
    return new Tree.Scalar(
        grant.member() instanceof PartitionMember.Keyword ? text.toLowerCase(Locale.ROOT) : text,
        grant.location());
  }

  private void put(Key<?> key, Object value) {
    entries.add(new Tree.Entry(key.name(), new Tree.Scalar(value.toString(), location), location));
  }

  private void putIf(boolean isNeeded, Key<?> key, Object value) {
    if (isNeeded) {
      put(key, value);
    }
  }

  private void putList(Key<?> key, Stream<Tree> items) {
    List<Tree> all = items.toList();
    if (!all.isEmpty()) {
      entries.add(new Tree.Entry(key.name(), new Tree.Sequence(all, location), location));
    }
  }

  private Tree mapping() {
    return new Tree.Mapping(entries, location);
  }
}
