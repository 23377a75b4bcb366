package dev.weft.management.discovery;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a discovery could not read. It is put into words last, once nodes have descriptions. */
final class Findings {
  private final List<Supplier<Problem>> problems = new ArrayList<>();
  private final List<SubnetPort> unread = new ArrayList<>();

  void note(Object place, Object... cause) {
    problems.add(() -> Problem.at(place, cause));
  }

  /** A port that is protected at level 2 or 3 looks just like one that is dead. */
  void noteSilence(Object place, String what, SmpClient.Failure failure) {
    String hint = failure.isSilence() ? "; an unknown M_Key is one possible cause" : "";
    problems.add(() -> Problem.at(place, what + ": " + failure + hint).until(failure.request()));
  }

  void leaveOut(SubnetPort port, SmpClient.Failure failure) {
    unread.add(port);
    problems.add(() -> Problem.at(port, failure).until(failure.request()));
  }

  /** A link cannot be managed without both ends' PortInfo, nor a switch without its port 0. */
  void unlinkUnread() {
    unread.forEach(SubnetPort::unlink);
  }

  void reportTo(Consumer<Problem> consumer) {
    problems.forEach(problem -> consumer.accept(problem.get()));
  }
}
