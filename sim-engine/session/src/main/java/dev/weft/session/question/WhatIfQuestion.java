package dev.weft.session.question;

import dev.weft.api.result.StudyShare;
import dev.weft.api.result.WhatIfResult;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.Survey;
import dev.weft.management.discovery.SwitchGroups;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.sm.Drain;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.sm.SmSettings;
import dev.weft.session.Question;
import dev.weft.session.Session;
import dev.weft.session.analysis.plan.FailableParts;
import dev.weft.session.analysis.plan.PartFailure;
import dev.weft.session.analysis.whatif.FailureStudy;
import dev.weft.session.analysis.whatif.Impact;
import dev.weft.session.study.Fingerprint;
import dev.weft.session.study.ShareRequest;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.file.CaptureSection;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Asks what failures would do to a fabric. Nothing is changed.
 *
 * @param kinds of the parts that fail one at a time: {@code link}, {@code switch} or both
 * @param together parts that fail at once. If there are any, nothing else is tried.
 */
public record WhatIfQuestion(
    List<String> kinds, List<String> together, Optional<ShareRequest> share, int threads)
    implements Question<WhatIfResult> {
  public static final List<String> KINDS = List.of(PartFailure.LINK, PartFailure.SWITCH);

  @Override
  public WhatIfResult answer(Session session) {
    return survey(session).get();
  }

  /** Reads all that the study needs, so that the session can be closed before the rest is done. */
  public Supplier<WhatIfResult> survey(Session session) {
    SmSettings settings = session.settings();
    Survey survey = session.run(ManagementProgram.survey(settings));
    Words.abridge(survey.problems()).forEach(problem -> session.warn("left out: " + problem));
    Subnet subnet = survey.subnet().orElseThrow(() -> noSwitch(session.silentPort().toString()));
    FabricFile file = session.cabling(subnet);
    if (subnet.switches().isEmpty()) {
      throw noSwitch(file.name());
    }
    FailableParts parts = new FailableParts(subnet, file.topology());
    Set<SubnetPort> idle = leftOut(session, subnet, file, parts);
    FailureStudy study = study(session, subnet, survey, idle);
    checkSound(session, file.name(), study, parts);

    List<String> adaptive = session.adaptiveSwitches(subnet, parts::switchName);
    List<PartFailure> each =
        parts.each(study.switches()).stream()
            .filter(failure -> Collections.disjoint(idle, failure.ports()))
            .toList();
    List<PartFailure> all =
        together.isEmpty()
            ? each.stream().filter(failure -> kinds.contains(failure.kind())).toList()
            : List.of(parts.together(together));
    List<PartFailure> mine = ShareRequest.indexes(share, all.size()).mapToObj(all::get).toList();
    Optional<StudyShare> mark =
        share.map(
            request -> {
              Fingerprint fingerprint =
                  new Fingerprint().add(file.name()).add(settings.routing().name());
              // The names of all links stand for the cabling.
              Stream.concat(all.stream(), each.stream())
                  .map(PartFailure::name)
                  .forEach(fingerprint::add);
              study.describeTo(fingerprint::addBytes);
              return request.mark("what-if", fingerprint);
            });
    Progress progress = session.progress();
    return () ->
        inPool(
            () -> {
              Impact asFound = study.asFound();
              FailurePredictor predictor = new FailurePredictor(study, parts);
              return new WhatIfResult(
                  file.name(),
                  asFound.load(),
                  asFound.busiest().map(parts::name),
                  predict(predictor, mine, progress),
                  predictor.groups(),
                  study.isAdaptive() ? Boolean.TRUE : null,
                  OmittedKeys.staticRoutesOnly(adaptive),
                  OmittedKeys.unlessEmpty(adaptive),
                  mark.orElse(null));
            });
  }

  private FailureStudy study(Session session, Subnet subnet, Survey survey, Set<SubnetPort> idle) {
    SmSettings settings = session.settings();
    boolean areGiven = settings.policy().routes().isPresent();
    boolean isAdaptive = isAdaptive(session, subnet);
    return inPool(
        () ->
            new FailureStudy(
                subnet, survey.tables(), settings.routing(), areGiven, isAdaptive, idle));
  }

  /** One switch is enough, since the sweep that repairs the routes gives groups to all. */
  private static boolean isAdaptive(Session session, Subnet subnet) {
    List<SwitchGroups> held = new ArrayList<>();
    return session.runWithSmps(
        (smp, progress, done) ->
            smp.forEach(
                subnet.switches(),
                node ->
                    smp.get(
                        node.route(),
                        Attribute.PORT_GROUP_INFO,
                        0,
                        info -> held.add(SwitchGroups.of(info)),
                        refusal -> {}),
                () -> done.accept(held.stream().anyMatch(SwitchGroups::spreadsDefaultLevel))));
  }

  private static List<WhatIfResult.Failure> predict(
      FailurePredictor predictor, List<PartFailure> failures, Progress progress) {
    AtomicInteger done = new AtomicInteger();
    return failures.parallelStream()
        .map(
            failure -> {
              WhatIfResult.Failure result = predictor.predict(failure);
              progress.report("Failing parts", done.incrementAndGet(), failures.size());
              return result;
            })
        .toList();
  }

  /** A parallel stream uses the pool that it is started in. */
  private <T> T inPool(Callable<T> work) {
    ForkJoinPool pool = new ForkJoinPool(threads);
    try {
      return pool.submit(work).join();
    } finally {
      pool.shutdown();
    }
  }

  /**
   * Both ends of each link that is not Active, or was not until a replay of its capture brought it
   * up.
   */
  private static Set<SubnetPort> idlePorts(Subnet subnet, FabricFile file) {
    Topology topology = file.topology();
    Stream<SubnetPort> captured =
        file.section(CaptureSection.NAME).stream()
            .flatMap(section -> CaptureSection.read(section, topology).notActive().stream())
            .flatMap(
                ref ->
                    Stream.ofNullable(subnet.nodesByGuid().get(topology.node(ref).guid()))
                        .map(node -> node.port(ref.port())));
    return Stream.concat(captured, subnet.linkedPorts().stream().filter(port -> !port.isActive()))
        .filter(port -> port.peer() != null)
        .flatMap(port -> Stream.of(port, port.farEnd()))
        .collect(Collectors.toSet());
  }

  /** Both ends of each link that carries nothing. A warning names them. */
  private static Set<SubnetPort> leftOut(
      Session session, Subnet subnet, FabricFile file, FailableParts parts) {
    Set<SubnetPort> idle = new HashSet<>(idlePorts(subnet, file));
    warnOfLinks(session, "found in Init or Armed", idle, parts);
    Set<SubnetPort> drained = session.settings().drain().orElse(Drain.NONE).portsIn(subnet);
    warnOfLinks(session, "drained", drained, parts);
    idle.addAll(drained);
    return idle;
  }

  private static void warnOfLinks(
      Session session, String state, Set<SubnetPort> idle, FailableParts parts) {
    List<String> links =
        idle.stream()
            .map(
                port ->
                    Stream.of(port, port.farEnd())
                        .map(parts::name)
                        .sorted()
                        .collect(Collectors.joining(" -- ")))
            .distinct()
            .sorted()
            .toList();
    if (!links.isEmpty()) {
      session.warn("left out, since they were " + state + ": " + Words.some(links));
    }
  }

  private static InputException noSwitch(String place) {
    return new InputException(
        Location.of(place), "no switch can be reached, so there are no routes to study");
  }

  private static void checkSound(
      Session session, String name, FailureStudy study, FailableParts parts) {
    if (!study.stranded().isEmpty()) {
      session.warn(
          "left out, since no Active links lead to them: "
              + Words.some(study.stranded().stream().map(parts::name).toList()));
    }
    if (study.hostPorts().isEmpty()) {
      throw new InputException(
          Location.of(name),
          "no host has a LID"
              + (study.stranded().isEmpty() ? "" : " and an Active link")
              + ", so there are no routes to study; a subnet manager must have run");
    }
    if (!study.unaddressed().isEmpty()) {
      session.warn(
          "left out, for want of a LID of their own: "
              + Words.list(study.unaddressed().stream().map(parts::name).toList()));
    }
    if (!study.unrated().isEmpty()) {
      session.warn(
          "taken to be "
              + Rate.DEFAULT
              + ", since their rate is unknown: "
              + Words.list(study.unrated().stream().map(parts::name).toList()));
    }
    if (study.mended() > 0) {
      session.warn(
          "the study starts from a repair of "
              + Words.count(study.mended(), "table entry that leads", "table entries that lead")
              + " nowhere");
    }
  }
}
