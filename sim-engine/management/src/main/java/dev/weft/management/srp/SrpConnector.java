package dev.weft.management.srp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Connects a host as srp_daemon does: it searches from every port, applies a mapping, and logs in.
 *
 * @param portNames what a problem calls a local port
 */
public record SrpConnector(SrpInitiator initiator, Function<PortName, String> portNames) {
  /** What some ports see, and their queries that went unanswered. */
  public record Search(List<InitiatorPort> ports, List<String> problems) {}

  /**
   * One connection that was asked for.
   *
   * @param to the target port's name if a search found it, or else its GID
   */
  public record Login(
      PortName from, String to, AddTarget request, boolean existed, Optional<String> refusal) {}

  /** {@code problems} kept a mapping from being followed in full. Refusals are not among them. */
  public record Outcome(List<Login> logins, List<String> problems) {}

  public void search(List<PortName> ports, Consumer<Search> then) {
    forAll(
        ports,
        initiator::search,
        results -> {
          List<InitiatorPort> found = new ArrayList<>();
          List<String> problems = new ArrayList<>();
          for (int i = 0; i < ports.size(); i++) {
            PortName port = ports.get(i);
            found.add(
                new InitiatorPort(port, results.get(i).targets(), initiator.connections(port)));
            results
                .get(i)
                .problems()
                .forEach(why -> problems.add(portNames.apply(port) + ": " + why));
          }
          then.accept(new Search(found, problems));
        });
  }

  /** Only the chosen ports log in. All ports are mapped, so that the choice changes no pairing. */
  public void follow(SrpMapping mapping, List<PortName> chosen, Consumer<Outcome> then) {
    search(
        initiator.ports(),
        search -> {
          SrpMapping.Plan plan = mapping.apply(search.ports);
          List<String> problems =
              Stream.concat(search.problems.stream(), plan.problems().stream()).toList();
          List<Login> logins =
              Stream.concat(logins(plan.existing(), true), logins(plan.wanted(), false))
                  .filter(login -> chosen.contains(login.from))
                  .toList();
          forAll(logins, this::logIn, ended -> then.accept(new Outcome(ended, problems)));
        });
  }

  /** Logs one port in to targets that need no search. */
  public void add(PortName port, List<AddTarget> requests, Consumer<Outcome> then) {
    List<Login> logins =
        requests.stream()
            .map(each -> new Login(port, each.dgid().toString(), each, false, Optional.empty()))
            .toList();
    forAll(logins, this::logIn, ended -> then.accept(new Outcome(ended, List.of())));
  }

  private static Stream<Login> logins(List<SrpMapping.Path> paths, boolean existed) {
    return paths.stream()
        .map(
            path ->
                new Login(
                    path.from(),
                    path.to().port().toString(),
                    path.request(),
                    existed,
                    Optional.empty()));
  }

  private void logIn(Login login, Consumer<Login> then) {
    if (login.existed) {
      then.accept(login);
    } else {
      initiator.addTarget(
          login.from,
          login.request,
          refusal -> then.accept(new Login(login.from, login.to, login.request, false, refusal)));
    }
  }

  /** Starts the work on all items at once, and gives the results in the items' order. */
  private static <T, R> void forAll(
      List<T> items, BiConsumer<T, Consumer<R>> work, Consumer<List<R>> then) {
    List<R> results = new ArrayList<>(Collections.nCopies(items.size(), null));
    int[] left = {items.size()};
    for (int i = 0; i < items.size(); i++) {
      int index = i;
      work.accept(
          items.get(i),
          result -> {
            results.set(index, result);
            if (--left[0] == 0) {
              then.accept(List.copyOf(results));
            }
          });
    }
    if (items.isEmpty()) {
      then.accept(List.of());
    }
  }
}
