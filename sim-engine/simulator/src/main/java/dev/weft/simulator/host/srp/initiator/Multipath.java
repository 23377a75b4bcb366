package dev.weft.simulator.host.srp.initiator;

import dev.weft.simulator.host.scsi.AccessState;
import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.scsi.Geometry;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.srp.iu.TaskIu;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A volume as one host uses it, over all its disks.
 *
 * <p>A write that went out on a lost path may still be waiting at the target, and could land on top
 * of a later one. So before anything more is sent, CLEAR TASK SET on a working path ends it. The
 * lost path's memory is closed by then, so a command that is still on its way can get no data.
 */
public final class Multipath {
  private record Piece(
      Issuer issuer, Cdb cdb, Supplier<MemoryRegion> buffer, Consumer<IoCompletion> then) {}

  private record Path(ScsiDisk disk, VolumeHistory.Use use) {
    SrpSession session() {
      return disk.session();
    }
  }

  private final Geometry geometry;
  private final VolumeHistory history = new VolumeHistory();
  private final boolean isRoundRobin;
  private final List<Path> paths = new ArrayList<>(2);
  private final List<Piece> waiting = new ArrayList<>(0);
  private int pieceBytes = Integer.MAX_VALUE;
  private final AccessStates access = new AccessStates(this::resume);
  private boolean isPolling;
  private int turn;
  private String lastLoss = "";
  private long writesLost;
  private long writesFenced;
  private boolean isFencing;
  private int fenceFunction = TaskIu.CLEAR_TASK_SET;

  Multipath(Geometry geometry, boolean isRoundRobin) {
    this.geometry = geometry;
    this.isRoundRobin = isRoundRobin;
  }

  public Geometry geometry() {
    return geometry;
  }

  public VolumeHistory history() {
    return history;
  }

  /** The most data in one command. Longer I/Os are split. */
  public int commandBytes() {
    return pieceBytes;
  }

  /** What keeps commands waiting on a working path, if any wait. */
  public Optional<QueueLimit> limitReached(Issuer issuer) {
    for (Path path : paths) {
      Optional<QueueLimit> limit =
          path.session().limitReached(path.disk.lun(), issuer.serviceLevel);
      if (limit.isPresent()) {
        return limit;
      }
    }
    return Optional.empty();
  }

  /** Offsets and lengths are whole blocks. Unless the bytes are wanted, none are kept. */
  public void read(
      Issuer issuer, long offset, int length, boolean wantsBytes, Consumer<IoCompletion> then) {
    split(
        length,
        then,
        (from, bytes, done) ->
            new Piece(
                issuer,
                Cdb.read(blockAt(offset + from), bytes / geometry.blockBytes()),
                () -> wantsBytes ? MemoryRegion.onDemand(bytes) : MemoryRegion.blank(bytes),
                done));
  }

  public void write(Issuer issuer, long offset, MemoryRegion data, Consumer<IoCompletion> then) {
    split(
        (int) data.length(),
        then,
        (from, bytes, done) ->
            new Piece(
                issuer,
                Cdb.write(blockAt(offset + from), bytes / geometry.blockBytes()),
                () -> Payloads.slice(data, from, bytes),
                done));
  }

  public void flush(Issuer issuer, Consumer<IoCompletion> then) {
    dispatch(new Piece(issuer, Cdb.synchronizeCache(), () -> Payloads.NONE, then));
  }

  /**
   * Paths are preferred in the order in which they were asked for, and not that of their logins.
   */
  void add(ScsiDisk disk) {
    paths.add(new Path(disk, history.add(disk.session())));
    paths.sort(Comparator.comparingInt(path -> path.session().number()));
    int blocks = Math.max(1, disk.session().limits.transferBytes() / geometry.blockBytes());
    pieceBytes = Math.min(pieceBytes, blocks * geometry.blockBytes());
    if (disk.portGroup().isPresent()) {
      disk.session().attach(disk.lun(), access);
      access.doubt();
      access.ask(disk);
    }
    resume();
  }

  /** Tries again what has been waiting for a path. */
  void resume() {
    for (Path path : paths) {
      lastLoss =
          path.session().state() == SrpSession.State.RUNNING ? lastLoss : path.session().loss();
    }
    paths.removeIf(path -> path.session().state() == SrpSession.State.REMOVED);
    List<Piece> pieces = List.copyOf(waiting);
    waiting.clear();
    pieces.forEach(this::dispatch);
  }

  private interface Cutter {
    Piece cut(int from, int bytes, Consumer<IoCompletion> then);
  }

  private void split(int length, Consumer<IoCompletion> then, Cutter cutter) {
    int most = pieceBytes;
    if (length <= most) {
      dispatch(cutter.cut(0, length, then));
      return;
    }
    int count = (length + most - 1) / most;
    SortedMap<Integer, IoCompletion> results = new TreeMap<>();
    for (int index = 0; index < count; index++) {
      int from = index * most;
      Consumer<IoCompletion> collect =
          result -> {
            results.put(from, result);
            if (results.size() == count) {
              then.accept(IoCompletion.join(results.values()));
            }
          };
      dispatch(cutter.cut(from, Math.min(most, length - from), collect));
    }
  }

  private void dispatch(Piece piece) {
    Path path = choose(piece.issuer);
    if (path == null || (access.isStale() && path.disk.portGroup().isPresent())) {
      hold(piece);
    } else if (writesFenced < writesLost) {
      waiting.add(piece);
      fence(path);
    } else {
      path.use.begin();
      path.session()
          .submit(
              new ScsiRequest(
                  path.disk.lun(), piece.cdb, piece.buffer, result -> finish(path, piece, result)),
              piece.issuer.serviceLevel);
    }
  }

  /** Keeps a piece until some path can take it, or fails it if there is no hope of one. */
  private void hold(Piece piece) {
    List<ScsiDisk> running =
        paths.stream().map(Path::disk).filter(disk -> isOpenTo(piece.issuer, disk)).toList();
    Optional<SrpSession> blocked =
        paths.stream()
            .map(Path::session)
            .filter(session -> session.state() == SrpSession.State.BLOCKED)
            .findFirst();
    Optional<ScsiDisk> moving =
        running.stream().filter(disk -> access.of(disk) == AccessState.TRANSITIONING).findFirst();
    if (!running.isEmpty() && (access.isStale() || !access.isFresh())) {
      // A port that gets no I/O has no way to say that it has become active.
      if (!access.isStale()) {
        access.doubt();
      }
      waiting.add(piece);
      running.stream().filter(disk -> disk.portGroup().isPresent()).forEach(access::ask);
    } else if (blocked.isPresent() || moving.isPresent()) {
      moving.ifPresentOrElse(
          disk -> history.noteTransition(disk.session()),
          () -> history.noteLoss(blocked.orElseThrow()));
      waiting.add(piece);
      running.stream().findFirst().ifPresent(disk -> pollLater(disk.session()));
    } else {
      piece.then.accept(IoCompletion.failed(whyNoPath(piece.issuer, running)));
    }
  }

  private String whyNoPath(Issuer issuer, List<ScsiDisk> running) {
    List<String> states =
        running.stream()
            .map(disk -> disk.session().targetName() + " is " + access.of(disk))
            .distinct()
            .toList();
    return paths.stream()
        .flatMap(path -> issuer.refusal(path.session()).stream())
        .findFirst()
        .orElse(
            running.isEmpty()
                ? "no path is left: " + lastLoss
                : "no path is active: " + Words.list(states));
  }

  private void pollLater(SrpSession session) {
    if (!isPolling) {
      isPolling = true;
      session.context.after(
          AccessStates.pollingNs(session),
          () -> {
            isPolling = false;
            resume();
          });
    }
  }

  private void finish(Path path, Piece piece, IoCompletion result) {
    ScsiDisk disk = path.disk;
    path.use.end();
    if (result.isPathLost()) {
      history.noteLoss(disk.session());
      writesLost += piece.cdb.isWrite() ? 1 : 0;
      // The session calls resume once it has given back all that it had.
      waiting.add(piece);
    } else if (result.ending() == IoCompletion.Ending.NO_CHANNEL) {
      piece.issuer.noteRefusal(disk.session(), result.failure().orElseThrow());
      dispatch(piece);
    } else if (result.isRefusedByPort() && disk.portGroup().isPresent()) {
      history.noteTransition(disk.session());
      access.doubt();
      dispatch(piece);
    } else {
      piece.then.accept(result);
    }
  }

  private void fence(Path path) {
    if (!isFencing) {
      ScsiDisk disk = path.disk;
      path.use.begin();
      isFencing = true;
      long covered = writesLost;
      int epoch = disk.session().epoch();
      Consumer<Boolean> then =
          isDone -> {
            isFencing = false;
            path.use.end();
            if (isDone) {
              writesFenced = covered;
            } else if (disk.session().epoch() == epoch) {
              // The path works, so the target has refused, as Linux's does.
              fenceFunction = TaskIu.RESET_LOGICAL_UNIT;
            }
            resume();
          };
      disk.session().commands.manage(disk.lun(), fenceFunction, then);
    }
  }

  private @Nullable Path choose(Issuer issuer) {
    Path optimised = choose(issuer, AccessState.OPTIMISED);
    return optimised != null ? optimised : choose(issuer, AccessState.NON_OPTIMISED);
  }

  private @Nullable Path choose(Issuer issuer, AccessState state) {
    for (int tried = 0; tried < paths.size(); tried++) {
      turn = isRoundRobin ? (turn + 1) % paths.size() : tried;
      ScsiDisk disk = paths.get(turn).disk;
      if (isOpenTo(issuer, disk) && access.of(disk) == state) {
        return paths.get(turn);
      }
    }
    return null;
  }

  private static boolean isOpenTo(Issuer issuer, ScsiDisk disk) {
    return disk.session().state() == SrpSession.State.RUNNING
        && issuer.refusal(disk.session()).isEmpty();
  }

  private long blockAt(long offset) {
    return offset / geometry.blockBytes();
  }
}
