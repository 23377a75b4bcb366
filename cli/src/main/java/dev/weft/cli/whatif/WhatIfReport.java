package dev.weft.cli.whatif;

import dev.weft.cli.output.AdaptiveSwitches;
import dev.weft.cli.output.Json;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.shard.Shard;
import dev.weft.discovery.Progress;
import dev.weft.discovery.SubnetPort;
import dev.weft.topology.hostlist.Folding;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import dev.weft.whatif.Impact;
import dev.weft.whatif.Study;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What {@code what-if} found: the fabric's busiest link as it is, and the failures with the worst
 * first.
 */
public final class WhatIfReport {
  private static final int SHOWN = 10;
  private static final Key<List<Effect>> FAILURES =
      new Key<>("failures", ValueType.listOf(Effect.TYPE), "what each would do");

  public static final Keys KEYS =
      Keys.of(
          "a report of what-if",
          Effect.NAME,
          Effect.LOAD,
          Effect.BUSIEST,
          FAILURES,
          AdaptiveSwitches.STATIC_ONLY,
          AdaptiveSwitches.KEY);

  private final String name;
  private final long load;
  private final String busiest;
  private final List<Effect> effects;
  private final AdaptiveSwitches adaptive;

  private WhatIfReport(
      String name, long load, String busiest, Stream<Effect> effects, AdaptiveSwitches adaptive) {
    this.name = name;
    this.load = load;
    this.busiest = busiest;
    this.effects = effects.sorted(Effect.WORST_FIRST).toList();
    this.adaptive = adaptive;
  }

  /** Tries the failures side by side, in the caller's fork-join pool. */
  public static WhatIfReport of(
      String name,
      Study study,
      Parts parts,
      AdaptiveSwitches adaptive,
      List<Failure> failures,
      Progress progress) {
    Function<List<SubnetPort>, Map<String, Long>> byHost =
        ports -> ports.stream().collect(Collectors.groupingBy(parts::host, Collectors.counting()));
    Map<String, Long> hadPorts = byHost.apply(study.hostPorts());
    AtomicInteger done = new AtomicInteger();
    Function<Failure, Effect> predict =
        failure -> {
          Impact impact = study.without(failure.ports());
          List<String> hosts =
              byHost.apply(impact.cutOff()).entrySet().stream()
                  .filter(lost -> lost.getValue().equals(hadPorts.get(lost.getKey())))
                  .map(Map.Entry::getKey)
                  .sorted()
                  .toList();
          progress.report("Failing parts", done.incrementAndGet(), failures.size());
          return new Effect(
              failure.kind(),
              failure.name(),
              hosts,
              impact.cutOff().size(),
              impact.isManagerCutOff(),
              impact.load(),
              busiest(impact, parts));
        };
    Impact asFound = study.asFound();
    return new WhatIfReport(
        name,
        asFound.load(),
        busiest(asFound, parts),
        failures.parallelStream().map(predict),
        adaptive);
  }

  public static WhatIfReport merge(List<Values> shards) {
    Values first = shards.get(0);
    return new WhatIfReport(
        first.require(Effect.NAME),
        first.require(Effect.LOAD),
        first.require(Effect.BUSIEST),
        shards.stream().flatMap(shard -> shard.require(FAILURES).stream()),
        first.get(AdaptiveSwitches.KEY).orElse(AdaptiveSwitches.NONE));
  }

  public void writeJson(Writer out, Optional<Shard> shard) throws IOException {
    Json.line(
        out,
        json -> {
          json.writeStringField(Effect.NAME.name(), name);
          json.writeNumberField(Effect.LOAD.name(), load);
          json.writeStringField(Effect.BUSIEST.name(), busiest.isEmpty() ? null : busiest);
          Json.objects(json, FAILURES.name(), effects, effect -> effect.fields(load));
          adaptive.writeTo(json);
          if (shard.isPresent()) {
            shard.get().writeTo(json);
          }
        });
  }

  public void print(Terminal terminal) throws IOException {
    terminal.println(
        "%s: %s tried; as it is, %s"
            .formatted(
                name,
                Words.count(effects.size(), "failure"),
                load == 0
                    ? "no route passes between switches"
                    : "the busiest link has " + Words.number(load) + " routes, from " + busiest));
    if (effects.size() == 1) {
      table(terminal, "The failure", effects);
    } else {
      table(
          terminal,
          "Cutting hosts or their ports off",
          effects.stream().filter(effect -> effect.ports() > 0).toList());
      table(
          terminal,
          "Raising the busiest link's load",
          effects.stream().filter(effect -> effect.load() > load).sorted(Effect.BY_LOAD).toList());
    }
    adaptive.print(terminal);
  }

  private void table(Terminal terminal, String title, List<Effect> rows) throws IOException {
    terminal.println("");
    terminal.println(
        title
            + (effects.size() == 1
                ? ""
                : ": " + (rows.isEmpty() ? "none" : Words.number(rows.size()))));
    if (rows.isEmpty()) {
      return;
    }
    List<Effect> shown = rows.subList(0, Math.min(SHOWN, rows.size()));
    int width =
        Math.max(
            "Failure".length(),
            shown.stream().mapToInt(effect -> effect.name().length()).max().orElseThrow());
    String format = "  %-" + width + "s  %5s  %5s  %9s  %7s  %s";
    terminal.println(
        format.formatted("Failure", "Hosts", "Ports", "Load", "Rise", "Busiest link; cut off"));
    for (Effect effect : shown) {
      terminal.println(
          format.formatted(
              effect.name(),
              Words.number(effect.hosts().size()),
              Words.number(effect.ports()),
              Words.number(effect.load()),
              rise(effect),
              details(effect)));
    }
    if (rows.size() > SHOWN) {
      terminal.println("  and " + Words.number(rows.size() - SHOWN) + " more, which --json lists");
    }
  }

  private String rise(Effect effect) {
    return load == 0
        ? "-"
        : String.format(Locale.ROOT, "%+.1f%%", 100.0 * (effect.load() - load) / load);
  }

  private static String details(Effect effect) {
    List<String> lost = new ArrayList<>();
    if (!effect.hosts().isEmpty()) {
      lost.add(Folding.of(effect.hosts()));
    }
    if (effect.cutsOffManager()) {
      lost.add("the master SM");
    }
    return (effect.busiest().isEmpty() ? "-" : effect.busiest())
        + (lost.isEmpty() ? "" : "; " + String.join(" and ", lost));
  }

  private static String busiest(Impact impact, Parts parts) {
    return impact.busiest().map(parts::name).orElse("");
  }
}
