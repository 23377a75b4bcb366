package dev.weft.management.srp;

import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the rules of a mapping into connections, for the ports of one host. */
final class MappingPlanner {
  private final List<InitiatorPort> ports;

  /** Each port's connections, those planned included. */
  private final Map<PortName, List<AddTarget>> taken = new HashMap<>();

  private final List<SrpMapping.Path> wanted = new ArrayList<>();
  private final List<SrpMapping.Path> existing = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  MappingPlanner(List<InitiatorPort> ports) {
    this.ports = ports;
  }

  void follow(MappingRule rule) {
    List<InitiatorPort> locals = locals(rule).stream().map(port -> narrow(port, rule)).toList();
    if (locals.isEmpty()) {
      return;
    }
    List<SrpTarget> seen = locals.stream().flatMap(port -> port.targets().stream()).toList();
    String from =
        locals.stream().map(port -> port.port().toString()).collect(Collectors.joining(", "));
    for (String name : rule.to()) {
      if (seen.stream().noneMatch(target -> MappingRule.names(name, target))) {
        String hint = hint(rule, name);
        complain(rule, "no target port " + Quotes.of(name) + " can be seen from " + from + hint);
      }
    }
    if (seen.isEmpty() && rule.to().isEmpty()) {
      complain(rule, "no target can be seen from " + from + inPartition(rule));
    }
    for (InitiatorPort port : rule.isOneToOne() ? pair(rule, locals, seen) : locals) {
      port.targets().forEach(target -> connect(rule, port, target));
    }
  }

  SrpMapping.Plan plan() {
    return new SrpMapping.Plan(List.copyOf(wanted), List.copyOf(existing), List.copyOf(problems));
  }

  /** In the order in which the rule names them. */
  private Set<InitiatorPort> locals(MappingRule rule) {
    Set<InitiatorPort> locals = new LinkedHashSet<>();
    for (String name :
        ports.stream()
            .map(port -> port.port().host())
            .distinct()
            .flatMap(host -> rule.fromOn(host).stream())
            .toList()) {
      List<InitiatorPort> named =
          ports.stream().filter(port -> port.port().answersTo(name)).toList();
      if (named.isEmpty()) {
        complain(
            rule,
            "there is no local port "
                + Quotes.of(name)
                + Spelling.hint(name, ports.stream().map(port -> port.port().toString()).toList()));
      }
      locals.addAll(named);
    }
    return locals;
  }

  /** The port with only the targets that the rule is about. */
  private InitiatorPort narrow(InitiatorPort port, MappingRule rule) {
    return port.keeping(
        target ->
            rule.isInPartition(target)
                && (rule.to().isEmpty() || place(rule, target) < rule.to().size()));
  }

  private List<InitiatorPort> pair(
      MappingRule rule, List<InitiatorPort> locals, List<SrpTarget> seen) {
    if (seen.isEmpty()) {
      return locals;
    }
    List<Optional<Long>> places = places(rule, seen);
    List<InitiatorPort> paired = PortPairing.of(locals, places);
    if (places.size() != locals.size()) {
      complain(
          rule,
          "one-to-one finds %s for %s, and cannot tell which belong together; bring up those that are missing, or name as many of each in 'from' and 'to'"
              .formatted(
                  Words.count(places.size(), "target port"),
                  Words.count(locals.size(), "local port")));
    } else {
      paired.stream()
          .filter(port -> port.targets().isEmpty())
          .forEach(
              port ->
                  complain(rule, "one-to-one leaves " + port.port() + " without a target port"));
    }
    return paired;
  }

  /**
   * The target ports in the order written, or else by name. A name that nothing answers to keeps
   * its place.
   */
  private static List<Optional<Long>> places(MappingRule rule, List<SrpTarget> seen) {
    List<Optional<Long>> places = new ArrayList<>();
    for (int index = 0; index < Math.max(1, rule.to().size()); index++) {
      int wantedPlace = index;
      List<Optional<Long>> named =
          seen.stream()
              .filter(target -> place(rule, target) == wantedPlace)
              .sorted(Comparator.comparing(SrpTarget::port).thenComparingLong(SrpTarget::portGuid))
              .map(target -> Optional.of(target.portGuid()))
              .distinct()
              .toList();
      places.addAll(named.isEmpty() ? List.of(Optional.empty()) : named);
    }
    return places;
  }

  private static int place(MappingRule rule, SrpTarget target) {
    return (int) rule.to().stream().takeWhile(name -> !MappingRule.names(name, target)).count();
  }

  private void connect(MappingRule rule, InitiatorPort port, SrpTarget target) {
    Optional<AddTarget> made =
        port.connected().stream().filter(target.request()::hasSameEndAs).findFirst();
    List<AddTarget> beside =
        taken.computeIfAbsent(port.port(), name -> new ArrayList<>(port.connected()));
    if (made.isPresent()) {
      if (existing.stream()
          .noneMatch(
              path -> path.from().equals(port.port()) && path.request().equals(made.get()))) {
        existing.add(new SrpMapping.Path(port.port(), target, made.get()));
      }
    } else if (!hasAny(beside, target.request()::hasSameEndAs)) {
      AddTarget request = distinct(target.request().with(rule.options()), beside);
      request
          .refusalBeside(beside)
          .ifPresentOrElse(
              why -> complain(rule, port.port() + " to " + target.port() + ": " + why),
              () -> {
                beside.add(request);
                wanted.add(new SrpMapping.Path(port.port(), target, request));
              });
    }
  }

  /**
   * The ports of one controller share their ids, so a further path is told apart as {@code
   * srp_daemon -n} does it.
   */
  private static AddTarget distinct(AddTarget request, List<AddTarget> beside) {
    return hasAny(beside, request::duplicates)
            && !request.options().containsKey(TargetOption.INITIATOR_EXT)
        ? request.with(Map.of(TargetOption.INITIATOR_EXT, request.dgid().guid()))
        : request;
  }

  /** Each connection is compared with all before it, so this spares a stream for each. */
  private static boolean hasAny(List<AddTarget> requests, Predicate<AddTarget> test) {
    for (AddTarget request : requests) {
      if (test.test(request)) {
        return true;
      }
    }
    return false;
  }

  private String hint(MappingRule rule, String name) {
    List<String> known =
        ports.stream()
            .flatMap(port -> port.targets().stream())
            .flatMap(target -> Stream.of(target.port().toString(), target.port().host()))
            .distinct()
            .toList();
    return inPartition(rule) + (known.contains(name) ? "" : Spelling.hint(name, known));
  }

  private static String inPartition(MappingRule rule) {
    return rule.pkey().isEmpty() ? "" : " in partition 0x%04x".formatted(rule.pkey().getAsInt());
  }

  private void complain(MappingRule rule, String problem) {
    problems.add(rule.location() + ": " + problem);
  }
}
