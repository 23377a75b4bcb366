package dev.weft.session.study;

import dev.weft.api.result.WhatIfResult;
import dev.weft.session.analysis.plan.PartFailure;
import dev.weft.session.result.FuzzResult;
import dev.weft.topology.Lids;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Puts a study's result together from the JSON of its shares. The keys check each line of that. */
public final class ShareMerger {
  private static final String HELP = "every shard writes it";

  private static final Key<String> NAME = text("name");
  private static final Key<Long> LOAD = number("load");
  private static final Key<String> BUSIEST = text("busiest");
  private static final Key<String> KIND =
      new Key<>(
          "kind",
          ValueType.oneOf(List.of(PartFailure.LINK, PartFailure.SWITCH, PartFailure.SET)),
          HELP);
  private static final Key<List<String>> HOSTS = texts("hosts_cut_off");
  private static final Key<Integer> PORTS =
      new Key<>("ports_cut_off", ValueType.integer(0, Lids.MAX_UNICAST), HELP);
  private static final Key<Boolean> SM = new Key<>("sm_cut_off", ValueType.bool(), HELP);
  private static final Key<Long> RISE = number("rise");
  private static final Key<Double> HARM = figure("harm_percent");
  private static final Key<List<String>> LOSING_PORTS = texts("hosts_losing_ports");
  private static final Key<String> GROUP = text("group");
  private static final Key<Double> LOST = figure("lost_percent");
  private static final Key<List<Values>> SLOWED = list("slowed", "a loss", GROUP, LOST);
  private static final Key<List<String>> FROM = texts("from");
  private static final Key<List<String>> TO = texts("to");
  private static final Key<Double> BEFORE = figure("before_gbps");
  private static final Key<Double> AFTER = figure("after_gbps");
  private static final Key<Values> CAPACITY =
      new Key<>(
          "capacity",
          ValueType.mapping(Keys.of("a capacity", FROM, TO, BEFORE, AFTER, LOST)),
          HELP);
  private static final Key<List<Values>> EFFECTS =
      failures(
          KIND, NAME, HOSTS, PORTS, SM, LOAD, RISE, BUSIEST, HARM, LOSING_PORTS, SLOWED, CAPACITY);
  private static final Key<List<String>> MEMBERS = texts("hosts");
  private static final Key<List<Values>> GROUPS = list("groups", "a group", NAME, MEMBERS);
  private static final Key<Boolean> SPREAD = new Key<>("adaptive_routing", ValueType.bool(), HELP);
  private static final Key<Boolean> STATIC_ONLY =
      new Key<>("static_routes_only", ValueType.bool(), HELP);
  private static final Key<List<String>> ADAPTIVE = texts("adaptive_switches");

  private static final Key<Integer> SEEDS =
      new Key<>("seeds", ValueType.integer(0, FuzzResult.MAX_SEEDS), HELP);
  private static final Key<Long> SEED = number("seed");
  private static final Key<String> INVARIANT = text("invariant");
  private static final Key<String> ACTUAL = text("actual");
  private static final Key<List<Values>> BREACHES = failures(SEED, INVARIANT, ACTUAL);
  private static final Key<String> FILE = text("file");
  private static final Key<List<String>> FAULTS = texts("shrunken_faults");
  private static final Key<String> SHRUNKEN = text("shrunken_failure");

  private ShareMerger() {}

  public static WhatIfResult whatIf(List<Path> files, Consumer<String> warn) throws IOException {
    List<Values> shares =
        ShareReports.read(
            files,
            "what-if",
            Keys.of(
                "a report of what-if",
                NAME,
                LOAD,
                BUSIEST,
                EFFECTS,
                GROUPS,
                SPREAD,
                STATIC_ONLY,
                ADAPTIVE),
            warn);
    Values first = shares.get(0);
    return new WhatIfResult(
        first.require(NAME),
        first.require(LOAD),
        busiest(first),
        shares.stream()
            .flatMap(share -> share.require(EFFECTS).stream())
            .map(ShareMerger::effect)
            .toList(),
        first.require(GROUPS).stream()
            .map(group -> new WhatIfResult.Group(group.require(NAME), group.require(MEMBERS)))
            .toList(),
        first.get(SPREAD).orElse(null),
        first.get(STATIC_ONLY).orElse(null),
        first.get(ADAPTIVE).filter(names -> !names.isEmpty()).orElse(null),
        null);
  }

  /** The first failure of all is the first of its share, so that has shrunk it already. */
  public static FuzzResult fuzz(List<Path> files, Consumer<String> warn) throws IOException {
    List<Values> shares =
        ShareReports.read(
            files,
            "fuzz",
            Keys.of("a report of fuzz", NAME, SEEDS, BREACHES, FILE, FAULTS, SHRUNKEN),
            warn);
    Optional<Values> first =
        shares.stream()
            .filter(share -> !share.require(BREACHES).isEmpty())
            .min(Comparator.comparing(share -> share.require(BREACHES).get(0).require(SEED)));
    return new FuzzResult(
        shares.get(0).require(NAME),
        shares.stream().mapToInt(share -> share.require(SEEDS)).sum(),
        shares.stream()
            .flatMap(share -> share.require(BREACHES).stream())
            .map(
                each ->
                    new FuzzResult.Failure(
                        each.require(SEED), each.require(INVARIANT), each.require(ACTUAL)))
            .sorted(Comparator.comparingLong(FuzzResult.Failure::seed))
            .toList(),
        first.map(share -> share.require(FILE)),
        first.map(share -> share.require(FAULTS)).orElse(null),
        first.map(share -> share.require(SHRUNKEN)).orElse(null),
        null);
  }

  private static WhatIfResult.Failure effect(Values of) {
    return new WhatIfResult.Failure(
        of.require(KIND),
        of.require(NAME),
        of.require(HOSTS),
        of.require(PORTS),
        of.require(SM),
        of.require(LOAD),
        of.require(RISE),
        busiest(of),
        of.require(HARM),
        of.require(LOSING_PORTS),
        of.require(SLOWED).stream()
            .map(loss -> new WhatIfResult.Loss(loss.require(GROUP), loss.require(LOST)))
            .toList(),
        of.get(CAPACITY).map(ShareMerger::capacity).orElse(null));
  }

  private static WhatIfResult.Capacity capacity(Values of) {
    return new WhatIfResult.Capacity(
        of.require(FROM), of.require(TO), of.require(BEFORE), of.require(AFTER), of.require(LOST));
  }

  private static Optional<String> busiest(Values values) {
    return Optional.of(values.require(BUSIEST)).filter(port -> !port.isEmpty());
  }

  private static Key<List<Values>> failures(Key<?>... keys) {
    return list("failures", "a failure", keys);
  }

  private static Key<List<Values>> list(String name, String item, Key<?>... keys) {
    return new Key<>(name, ValueType.listOf(ValueType.mapping(Keys.of(item, keys))), HELP);
  }

  private static Key<Double> figure(String name) {
    return new Key<>(name, ShareReports.FIGURE, HELP);
  }

  private static Key<String> text(String name) {
    return new Key<>(name, ValueType.text(), HELP);
  }

  private static Key<List<String>> texts(String name) {
    return new Key<>(name, ValueType.listOf(ValueType.text()), HELP);
  }

  private static Key<Long> number(String name) {
    return new Key<>(name, ShareReports.LONG, HELP);
  }
}
