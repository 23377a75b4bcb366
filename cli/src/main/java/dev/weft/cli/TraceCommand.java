package dev.weft.cli;

import dev.weft.check.Site;
import dev.weft.check.Trace;
import dev.weft.check.Tracer;
import dev.weft.cli.check.Lookout;
import dev.weft.cli.check.TraceEnd;
import dev.weft.cli.check.TraceReport;
import dev.weft.cli.options.LookoutOptions;
import dev.weft.cli.output.AdaptiveSwitches;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.discovery.Subnet;
import dev.weft.discovery.SubnetPort;
import dev.weft.sm.Program;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description = "Follow the route from one port to another, hop by hop.",
    sortOptions = false,
    customSynopsis = {
      "weft trace [OPTIONS] FABRIC FROM TO",
      "       weft trace [OPTIONS] [FABRIC] --hardware FROM TO"
    })
final class TraceCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Report as JSON.")
  private boolean json;

  @Mixin private LookoutOptions options;

  @Parameters(
      index = "1..2",
      arity = "0..2",
      paramLabel = "FROM TO",
      hideParamSyntax = true,
      description = "Names, LIDs or GUIDs.")
  private List<String> ends = new ArrayList<>();

  private final Terminal terminal;

  TraceCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (options.source().isHardware() && ends.size() == 1) {
      ends.add(0, options.source().disownPath());
    }
    if (ends.size() != 2) {
      throw options.source().misuse("Name a FABRIC file or give --hardware, and then FROM and TO");
    }
    TraceEnd from = new TraceEnd(ends.get(0), Location.of("FROM"));
    TraceEnd to = new TraceEnd(ends.get(1), Location.of("TO"));
    TraceReport report;
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        Lookout lookout = options.open(terminal, progress)) {
      report =
          discover(lookout, from, to)
              .map(subnet -> trace(lookout, subnet, from, to))
              .orElseGet(
                  () ->
                      new TraceReport(
                          from.toString(),
                          to.toString(),
                          new Trace(
                              List.of(),
                              Trace.Outcome.NO_ANSWER,
                              lookout.silentPort()
                                  + " answers no SMP; look from another host with --on"),
                          AdaptiveSwitches.NONE));
    }
    if (json) {
      report.writeJson(terminal.out());
    } else {
      report.print(terminal);
    }
    return report.trace().outcome() == Trace.Outcome.DELIVERED
        ? ExitStatus.GOOD
        : ExitStatus.FAILED;
  }

  /** The tables lead to a LID, unless they are broken. A name or a GUID could be anywhere. */
  private static Optional<Subnet> discover(Lookout lookout, TraceEnd from, TraceEnd to) {
    if (from.lid().isPresent() && to.lid().isPresent()) {
      List<Integer> lids = List.of(from.lid().getAsInt(), to.lid().getAsInt());
      Optional<Subnet> part =
          lookout.ask((smp, progress, done) -> Tracer.discoverAlong(smp, lids, progress, done));
      if (part.isEmpty()
          || part.get().endPorts().stream().anyMatch(port -> port.answersTo(lids.get(0)))) {
        return part;
      }
    }
    return lookout.run(Program.discover(lookout.settings(), problem -> {}));
  }

  private static TraceReport trace(Lookout lookout, Subnet subnet, TraceEnd from, TraceEnd to) {
    Site site = lookout.site(subnet);
    Optional<SubnetPort> source = from.in(subnet, site);
    Optional<SubnetPort> target = to.in(subnet, site);
    // Both are asked, since a mistyped end is bad input whatever has become of the other.
    List<Trace> absences = new ArrayList<>();
    if (source.isEmpty()) {
      absences.add(from.absence(subnet, site));
    }
    if (target.isEmpty() && to.lid().isEmpty()) {
      absences.add(to.absence(subnet, site));
    }
    Trace trace =
        !absences.isEmpty()
            ? absences.get(0)
            : lookout.ask(
                (smp, progress, done) ->
                    new Tracer(
                            smp,
                            site,
                            source.orElseThrow(),
                            to.lid().orElseGet(() -> target.orElseThrow().lid()),
                            target.filter(port -> to.lid().isEmpty()),
                            done)
                        .start());
    return new TraceReport(
        source.map(port -> site.place(port).toString()).orElse(from.toString()),
        target.map(port -> site.place(port).toString()).orElse(to.toString()),
        trace,
        lookout.adaptiveSwitches(subnet, site::name));
  }
}
