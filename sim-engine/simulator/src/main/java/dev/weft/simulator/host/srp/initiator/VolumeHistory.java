package dev.weft.simulator.host.srp.initiator;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What has lately held a volume's commands up. It only explains pauses, and decides nothing. */
public final class VolumeHistory {
  /** How one path has been used. */
  static final class Use {
    private final SrpSession session;
    private int outstanding;
    private long lastEndedNs = Long.MIN_VALUE;

    private Use(SrpSession session) {
      this.session = session;
    }

    void begin() {
      outstanding++;
    }

    void end() {
      outstanding--;
      lastEndedNs = session.context.nowNs();
    }
  }

  private record Note(long timeNs, String text) {}

  private final List<Use> uses = new ArrayList<>(2);
  private Optional<Note> loss = Optional.empty();
  private Optional<Note> transition = Optional.empty();

  /** The connections that have had the volume's commands after that time. */
  public Stream<SrpSession> busySince(long timeNs) {
    return uses.stream()
        .filter(use -> use.outstanding > 0 || use.lastEndedNs > timeNs)
        .map(use -> use.session);
  }

  /** A path that was lost with commands on it, or for which commands have waited. */
  public Optional<String> lossSince(long timeNs) {
    return busySince(timeNs)
        .filter(session -> session.wasLostAfter(timeNs))
        .findFirst()
        .map(VolumeHistory::lossOf)
        .or(() -> since(loss, timeNs));
  }

  /** A change of owner for which commands have waited. */
  public Optional<String> transitionSince(long timeNs) {
    return since(transition, timeNs);
  }

  Use add(SrpSession session) {
    uses.removeIf(use -> use.session.state() == SrpSession.State.REMOVED);
    Use use = new Use(session);
    uses.add(use);
    return use;
  }

  void noteLoss(SrpSession session) {
    loss = Optional.of(new Note(session.context.nowNs(), lossOf(session)));
  }

  void noteTransition(SrpSession session) {
    transition =
        Optional.of(
            new Note(session.context.nowNs(), "the volume was passing to another controller"));
  }

  private static String lossOf(SrpSession session) {
    return session.pathName() + " was lost: " + session.loss();
  }

  private static Optional<String> since(Optional<Note> note, long timeNs) {
    return note.filter(given -> given.timeNs >= timeNs).map(Note::text);
  }
}
