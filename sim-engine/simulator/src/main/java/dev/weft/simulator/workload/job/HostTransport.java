package dev.weft.simulator.workload.job;

import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.fabric.model.Parameters;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.workload.graph.AlgorithmChoice;
import dev.weft.simulator.workload.graph.Transport;
import dev.weft.simulator.workload.graph.Work;
import dev.weft.simulator.workload.traffic.LastingFlows;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Moves a job's data: over the link inside a host, or else over the fabric on the receiver's rail.
 */
final class HostTransport implements Transport {
  /** By default a GPU's link to the others of its host is so many times as fast as its adapter. */
  private static final double GPU_LINK_FACTOR = 9;

  /** What a library assumes of the wire and the switches between two hosts. */
  private static final long FABRIC_PS = 1_500 * Picos.NANOSECOND;

  /** The clock counts picoseconds, and runs over after 106 days. */
  private static final long LATEST_PS = Duration.ofDays(90).toNanos() * Picos.NANOSECOND;

  /** One rank's GPU. */
  private static final class Gpu {
    final Device adapter;
    final int boot;
    final long launchPs;
    final long transferPs;
    final AlgorithmChoice.Hop link;
    final AlgorithmChoice.Hop network;

    /** What its host adds to the time from a post to its completion. */
    final long turnaroundPs;

    long linkFreePs;

    Gpu(Device adapter) {
      this.adapter = adapter;
      boot = adapter.boots();
      Parameters host = adapter.parameters();
      double adapterMegabits = 1000 * adapter.node().rate().dataGbps();
      double stated = host.get(Parameter.GPU_LINK_BANDWIDTH);
      launchPs = host.picos(Parameter.LAUNCH_TIME);
      transferPs = host.picos(Parameter.TRANSFER_TIME);
      turnaroundPs = 2 * host.picos(Parameter.HOST_LATENCY) + host.picos(Parameter.COMPLETION_TIME);
      link =
          new AlgorithmChoice.Hop(
              host.get(Parameter.GPU_LINK_LATENCY),
              psPerByte(stated > 0 ? stated : GPU_LINK_FACTOR * adapterMegabits));
      network =
          new AlgorithmChoice.Hop(
              transferPs + 2 * host.get(Parameter.HOST_LATENCY) + FABRIC_PS,
              psPerByte(adapterMegabits));
    }

    /** Returns when the bytes have crossed the link. */
    long book(long bytes, long nowPs) {
      linkFreePs = Math.max(linkFreePs, nowPs) + Math.round((double) bytes * link.psPerByte());
      return linkFreePs;
    }

    private static double psPerByte(double megabits) {
      return Byte.SIZE * 1e6 / megabits;
    }
  }

  final RankTimes times;
  final Consumer<String> onFailure;
  long networkBytes;
  long hostBytes;

  private final HostContext context;
  private final Seats seats;
  private final LastingFlows flows;

  private final List<Gpu> gpus;
  private boolean isStopped;

  HostTransport(HostContext context, Seats seats, LastingFlows flows, Consumer<String> onFailure) {
    this.context = context;
    this.seats = seats;
    this.flows = flows;
    this.onFailure = onFailure;

    gpus =
        IntStream.range(0, seats.ranks())
            .mapToObj(rank -> new Gpu(context.hostPort(seats.portOf(rank)).port().device()))
            .toList();
    times = new RankTimes(seats, rank -> gpus.get(rank).network.psPerByte());
  }

  AlgorithmChoice choice() {
    return new AlgorithmChoice(gpus.get(0).network, gpus.get(0).link);
  }

  /** The time that a rank takes to begin a collective. */
  Work launch() {
    return (rank, done) -> later(rank.number(), gpus.get(rank.number()).launchPs, done);
  }

  /** A time that is no computation. */
  Work pause(long durationPs) {
    return (rank, done) -> later(rank.number(), durationPs, done);
  }

  /**
   * Names a rank that has lost power, which says more than the failure of one of its connections.
   */
  Optional<String> lostRank() {
    return IntStream.range(0, gpus.size())
        .filter(rank -> !hasPower(rank))
        .mapToObj(this::lossOfPower)
        .findFirst();
  }

  /** Nothing is called back from now on. */
  void stop() {
    isStopped = true;
  }

  @Override
  public void transfer(int from, int to, long bytes, Runnable sent, Runnable arrived) {
    Gpu gpu = gpus.get(from);
    if (seats.shareHost(from, to)) {
      later(
          from,
          gpu.book(bytes, context.nowPs()) - context.nowPs() + Math.round(gpu.link.latencyPs()),
          () -> {
            hostBytes += bytes;
            arrived.run();
            sent.run();
          });
    } else {
      later(
          from,
          gpu.transferPs,
          () -> sendOverFabric(seats.gateway(from, to), to, bytes, sent, arrived));
    }
  }

  @Override
  public void compute(int rank, long durationPs, Runnable done) {
    later(
        rank,
        durationPs,
        () -> {
          times.noteComputation(rank, durationPs);
          done.run();
        });
  }

  /** The time of each transfer between two hosts in which none of its bytes are on their way. */
  long pausePs(int from, int to) {
    return gpus.get(from).transferPs
        + gpus.get(from).turnaroundPs
        + flows.roundTripPs(seats.portOf(seats.gateway(from, to)), seats.portOf(to));
  }

  /** Makes so many transfers between two hosts as one, after a time for the pauses between them. */
  void transferBurst(int from, int to, long bytes, int count, long delayPs, Runnable sent) {
    int gateway = seats.gateway(from, to);
    long ownPs = gpus.get(from).transferPs;
    later(
        from,
        delayPs + ownPs,
        () -> {
          long startPs = context.nowPs();
          times.noteStart(gateway, startPs);
          times.noteStart(to, startPs);
          flows.sendBurst(
              seats.portOf(gateway),
              seats.portOf(to),
              bytes,
              count,
              () -> {
                if (!isStopped) {
                  noteArrival(gateway, to, bytes, startPs);
                  sent.run();
                }
              });
        });
  }

  /** Makes so many transfers within a host as one, and returns how long that takes. */
  long transferBurstWithinHost(int from, long bytes, int count) {
    Gpu gpu = gpus.get(from);
    hostBytes += bytes;
    return gpu.book(bytes, context.nowPs())
        - context.nowPs()
        + count * Math.round(gpu.link.latencyPs());
  }

  private void noteArrival(int gateway, int to, long bytes, long startPs) {
    networkBytes += bytes;
    times.noteEnd(gateway, bytes, startPs, context.nowPs());
    times.noteEnd(to, bytes, startPs, context.nowPs());
  }

  private void sendOverFabric(int gateway, int to, long bytes, Runnable sent, Runnable arrived) {
    long startPs = context.nowPs();
    times.noteStart(gateway, startPs);
    times.noteStart(to, startPs);
    flows.send(
        seats.portOf(gateway),
        seats.portOf(to),
        bytes,
        () -> {
          if (!isStopped) {
            sent.run();
          }
        },
        () -> {
          if (!isStopped) {
            noteArrival(gateway, to, bytes, startPs);
            arrived.run();
          }
        });
  }

  private boolean hasPower(int rank) {
    Gpu gpu = gpus.get(rank);
    return gpu.adapter.isOn() && gpu.adapter.boots() == gpu.boot;
  }

  private String lossOfPower(int rank) {
    return "rank %d is on %s, which lost power".formatted(rank, seats.nameOf(rank));
  }

  /** Runs a task after a time, unless the rank has lost power by then. */
  void later(int rank, long delayPs, Runnable task) {
    if (delayPs < 0 || delayPs > LATEST_PS - context.nowPs()) {
      context.after(0, () -> onFailure.accept("it would run past the limit of 90 days"));
      return;
    }
    context.afterPs(
        delayPs,
        () -> {
          if (isStopped) {
            return;
          }
          if (hasPower(rank)) {
            task.run();
          } else {
            onFailure.accept(lossOfPower(rank));
          }
        });
  }
}
