package dev.weft.session.question;

import dev.weft.api.result.TraceResult;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.session.Question;
import dev.weft.session.Session;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.SiteKnowledge;
import dev.weft.session.analysis.check.Trace;
import dev.weft.session.analysis.check.Tracer;
import dev.weft.session.analysis.plan.TraceEnd;
import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks which way a packet takes from one port to another. */
public record TraceQuestion(TraceEnd from, TraceEnd to) implements Question<TraceResult> {
  /** Each end is a name, a LID or a GUID. */
  public TraceQuestion(String from, String to) {
    this(new TraceEnd(from, Location.of("FROM")), new TraceEnd(to, Location.of("TO")));
  }

  @Override
  public TraceResult answer(Session session) {
    // The tables lead to a LID, unless they are broken. A name or a GUID could be anywhere.
    if (from.lid().isPresent() && to.lid().isPresent()) {
      List<Integer> lids = List.of(from.lid().getAsInt(), to.lid().getAsInt());
      Optional<Subnet> part =
          session.runWithSmps(
              (smp, progress, done) -> Tracer.discoverAlong(smp, lids, progress, done));
      if (part.isEmpty()
          || part.get().endPorts().stream().anyMatch(port -> port.answersTo(lids.get(0)))) {
        TraceResult result = answerIn(session, part.orElse(null));
        // Port groups lead off the static routes, to what has not been discovered.
        if (result.paths() == null) {
          return result;
        }
      }
    }
    return answerIn(
        session,
        session.run(ManagementProgram.discover(session.settings(), problem -> {})).orElse(null));
  }

  private TraceResult answerIn(Session session, @Nullable Subnet subnet) {
    if (subnet == null) {
      String cause = session.silentPort() + " answers no SMP; look from another host with --on";
      return result(
          from.toString(),
          to.toString(),
          new Trace(List.of(), Trace.Outcome.NO_ANSWER, cause),
          List.of());
    }
    SiteKnowledge site = session.site(subnet);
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
        absences.isEmpty() ? follow(session, site, source.orElseThrow(), target) : absences.get(0);
    return result(
        source.map(port -> site.place(port).toString()).orElse(from.toString()),
        target.map(port -> site.place(port).toString()).orElse(to.toString()),
        trace,
        session.adaptiveSwitches(subnet, site::name));
  }

  private Trace follow(
      Session session, SiteKnowledge site, SubnetPort source, Optional<SubnetPort> target) {
    int lid = to.lid().orElseGet(() -> target.orElseThrow().lid());
    Optional<SubnetPort> named = target.filter(port -> to.lid().isEmpty());
    return session.runWithSmps(
        (smp, progress, done) -> new Tracer(smp, site, source, lid, named, done).start());
  }

  private static TraceResult result(String from, String to, Trace trace, List<String> adaptive) {
    boolean isStatic = trace.paths().isEmpty();
    return new TraceResult(
        from,
        to,
        trace.outcome().id(),
        Optional.of(trace.cause()).filter(cause -> !cause.isEmpty()),
        trace.hops().stream()
            .map(
                hop ->
                    new TraceResult.Hop(
                        hop.from().toString(),
                        hop.to().toString(),
                        hop.rate().map(Rate::toString),
                        isStatic ? null : hop.choices().stream().map(NamedPort::toString).toList()))
            .toList(),
        isStatic ? null : trace.paths().getAsLong(),
        OmittedKeys.staticRoutesOnly(adaptive),
        OmittedKeys.unlessEmpty(adaptive));
  }
}
