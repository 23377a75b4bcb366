package dev.weft.session.question;

import dev.weft.api.result.WhatIfResult;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.session.analysis.plan.FailableParts;
import dev.weft.session.analysis.plan.PartFailure;
import dev.weft.session.analysis.whatif.FailureStudy;
import dev.weft.session.analysis.whatif.Harm;
import dev.weft.session.analysis.whatif.Impact;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts what a {@link FailureStudy} predicts into names and rounded figures. Thread-safe. */
final class FailurePredictor {
  private static final double LEAST_PERCENT = 1;

  private final FailureStudy study;
  private final FailableParts parts;
  private final Map<String, Long> hadPorts;
  private final long loadBefore;
  private final List<String> switchNames;

  FailurePredictor(FailureStudy study, FailableParts parts) {
    this.study = study;
    this.parts = parts;
    hadPorts = byHost(study.hostPorts());
    switchNames = study.switches().stream().map(parts::switchName).toList();
    loadBefore = study.asFound().load();
  }

  List<WhatIfResult.Group> groups() {
    return study.groups().entrySet().stream()
        .map(
            group ->
                new WhatIfResult.Group(
                    name(group.getKey()), List.copyOf(byHost(group.getValue()).keySet())))
        .sorted(Comparator.comparing(WhatIfResult.Group::name))
        .toList();
  }

  WhatIfResult.Failure predict(PartFailure failure) {
    Impact impact = study.without(failure.ports());
    Map<String, Long> lostPorts = byHost(impact.cutOff());
    Predicate<String> isCutOff = host -> Objects.equals(lostPorts.get(host), hadPorts.get(host));
    return new WhatIfResult.Failure(
        failure.kind(),
        failure.name(),
        lostPorts.keySet().stream().filter(isCutOff).toList(),
        impact.cutOff().size(),
        impact.isManagerCutOff(),
        impact.load(),
        impact.load() - loadBefore,
        impact.busiest().map(parts::name),
        percent(impact.harm().lost()),
        lostPorts.keySet().stream().filter(isCutOff.negate()).toList(),
        impact.harm().lostByGroup().entrySet().stream()
            .map(lost -> new WhatIfResult.Loss(name(lost.getKey()), percent(lost.getValue())))
            .filter(loss -> loss.lostPercent() >= LEAST_PERCENT)
            .sorted(
                Comparator.comparingDouble(WhatIfResult.Loss::lostPercent)
                    .reversed()
                    .thenComparing(WhatIfResult.Loss::group))
            .toList(),
        impact.harm().cut().map(this::capacity).orElse(null));
  }

  /** The side with fewer groups comes first. */
  private WhatIfResult.Capacity capacity(Harm.Cut cut) {
    List<List<String>> sides =
        Stream.of(cut.one(), cut.other())
            .map(side -> side.stream().map(this::name).sorted().toList())
            .sorted(
                Comparator.<List<String>>comparingInt(List::size)
                    .thenComparing(side -> side.get(0)))
            .toList();
    return new WhatIfResult.Capacity(
        sides.get(0),
        sides.get(1),
        cut.beforeGbps(),
        cut.afterGbps(),
        percent(1 - cut.afterGbps() / cut.beforeGbps()));
  }

  private String name(int sw) {
    return switchNames.get(sw);
  }

  private Map<String, Long> byHost(List<SubnetPort> ports) {
    return ports.stream()
        .collect(Collectors.groupingBy(parts::host, TreeMap::new, Collectors.counting()));
  }

  /** To three decimals, which still rank the links of a large fabric. */
  private static double percent(double share) {
    return Math.round(share * 100_000) / 1000.0;
  }
}
