package dev.weft.session.question;

import dev.weft.api.result.CheckResult;
import dev.weft.management.sm.Drain;
import dev.weft.session.Question;
import dev.weft.session.Session;
import dev.weft.session.SimulatedSession;
import dev.weft.session.analysis.check.Diagnosis;
import dev.weft.session.analysis.check.Finding;
import dev.weft.session.analysis.check.FindingKind;
import dev.weft.session.analysis.check.Inspection;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.Severity;
import dev.weft.session.analysis.check.SiteKnowledge;
import dev.weft.session.analysis.plan.CablingFindings;
import dev.weft.session.analysis.plan.CaptureFindings;
import dev.weft.session.analysis.plan.FileFindings;
import dev.weft.session.analysis.plan.PlannedSite;
import dev.weft.session.section.IpoibSection;
import dev.weft.topology.DuplicateGuids;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Asks what is wrong with a fabric. */
public final class CheckQuestion implements Question<CheckResult> {
  @Override
  public CheckResult answer(Session session) {
    return diagnose(session, session.runWithSmps(Inspection::take));
  }

  /** A file with duplicate GUIDs cannot be booted, so this is all that can be said of it. */
  public static CheckResult ofRefusal(String name, DuplicateGuids refusal) {
    return result(name, FileFindings.of(refusal), List.of());
  }

  static CheckResult diagnose(Session session, Optional<Inspection> inspection) {
    if (inspection.isEmpty()) {
      NamedPort port = session.silentPort();
      Finding silence =
          new Finding(
              FindingKind.SILENT_NODE,
              Severity.ERROR,
              List.of(port),
              port + ", from which the fabric is looked at, answers no SMP");
      return result(
          session.name(),
          new Diagnosis(
              List.of(silence), List.of("anything else; look from another host with --on")),
          List.of());
    }
    inspection.get().askSa(new SessionAccess(session));
    SiteKnowledge site = session.site(inspection.get().subnet());
    List<Finding> known = new ArrayList<>();
    if (session instanceof SimulatedSession simulated) {
      known.addAll(FileFindings.duplicateLids(simulated.spec().topology()));
      if (site instanceof PlannedSite planned
          && simulated.spec().section(IpoibSection.class).isEmpty()) {
        planned.ruleOutIpoib();
      }
    }
    if (site instanceof PlannedSite planned) {
      known.addAll(CablingFindings.of(planned));
      known.addAll(FileFindings.separateSubnets(planned));
    }
    Diagnosis seen =
        Diagnosis.of(inspection.get(), site, session.settings().drain().orElse(Drain.NONE), known);
    return result(
        session.name(),
        session instanceof SimulatedSession replay
            ? CaptureFindings.addTo(seen, replay.spec())
            : seen,
        Baseline.sample(inspection.get().subnet().nodesByGuid().keySet()));
  }

  private static CheckResult result(String name, Diagnosis diagnosis, List<String> sampleGuids) {
    List<String> adaptive = diagnosis.adaptiveSwitches().stream().sorted().toList();
    return new CheckResult(
        name,
        diagnosis.count(Severity.ERROR),
        diagnosis.count(Severity.WARNING),
        diagnosis.findings().stream()
            .map(Finding::kind)
            .sorted()
            .collect(
                Collectors.groupingBy(FindingKind::id, LinkedHashMap::new, Collectors.counting())),
        diagnosis.findings().stream()
            .map(
                finding ->
                    new CheckResult.Finding(
                        finding.kind().id(),
                        finding.level().toString(),
                        finding.ports().stream().map(NamedPort::toString).toList(),
                        finding.cause(),
                        finding.kind().remedy(),
                        finding.measures().isEmpty() ? null : finding.measures()))
            .toList(),
        diagnosis.unchecked(),
        diagnosis.hasPortGroups() ? null : OmittedKeys.staticRoutesOnly(adaptive),
        OmittedKeys.unlessEmpty(adaptive),
        sampleGuids,
        null,
        null);
  }
}
