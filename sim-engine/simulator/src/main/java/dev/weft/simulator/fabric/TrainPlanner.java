package dev.weft.simulator.fabric;

import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.TrainLimits;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.kernel.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Supplier;

/**
 * Decides how many packets travel as one train in fast mode. Switches give their inputs a packet
 * each in turn, so flows get their true shares only if all trains are equally long. That length is
 * the most that every workload and every link allows. For the engine's thread alone.
 */
public final class TrainPlanner {
  /**
   * What one workload allows.
   *
   * @param longestPs the most that a train may take on the slowest link
   * @param isForLater whether it holds only while two workloads run, as for work that may then
   *     begin at any time. Long trains would still fill the buffers.
   */
  public record Need(long packets, long longestPs, boolean isForLater) {
    public static final Need PACKETS = new Need(1, Long.MAX_VALUE, false);

    /** Of work that does not use the fabric. */
    public static final Need NONE = new Need(Long.MAX_VALUE, Long.MAX_VALUE, false);

    /** For trains of at most so many bytes. */
    public static Need of(long bytes, long longestPs) {
      return new Need(bytes / TrainLimits.PACKET_BYTES, longestPs, false);
    }

    public Need forLater() {
      return new Need(packets, longestPs, true);
    }
  }

  /**
   * Before a workload starts, there is always time for so many trains, to flush the longer ones.
   */
  private static final int FLUSHING_TRAINS = 128;

  private static final long REVIEW_PS = Picos.MILLISECOND;

  private final boolean isOn;
  private final DataPlane plane;
  private final Scheduler software;
  private final Supplier<TrainLimits> survey;
  private final List<Need> needs = new ArrayList<>();
  private final Queue<Long> startsPs = new PriorityQueue<>();
  private TrainLimits limits = TrainLimits.NONE;
  private int workloads;
  private int length = 1;
  private int longest = 1;
  private long sincePs;
  private long planDuePs = Long.MAX_VALUE;
  private boolean isReviewDue;

  /** Unless {@code isOn}, every train is one packet. {@code survey} looks at all the links. */
  public TrainPlanner(
      boolean isOn, DataPlane plane, Scheduler software, Supplier<TrainLimits> survey) {
    this.isOn = isOn;
    this.plane = plane;
    this.software = software;
    this.survey = survey;
  }

  /** The packets of a train, as things stand. */
  public int length() {
    return length;
  }

  /** The most that it has been, if this is fast mode. */
  public OptionalInt longest() {
    return isOn ? OptionalInt.of(longestSoFar()) : OptionalInt.empty();
  }

  /** The time of a train on the slowest link, or 0 while there are only packets. */
  public long trainPs() {
    return length == 1 ? 0 : length * limits.packetPs();
  }

  /** Whether any switch routes by load. It is known only in fast mode, while a workload runs. */
  public boolean isAdaptive() {
    return limits.isAdaptive();
  }

  /** Counts a workload as running, until the returned action has been run. */
  public Runnable addWorkload() {
    if (!isOn) {
      return () -> {};
    }
    workloads++;
    review();
    return () -> {
      if (--workloads == 0) {
        plane.forgetLostTrains();
      }
      plan();
    };
  }

  /** Keeps to a need until the returned action has been run. */
  public Runnable require(Need need) {
    if (!isOn || need.packets == Long.MAX_VALUE) {
      return () -> {};
    }
    needs.add(need);
    plan();
    return () -> {
      needs.remove(need);
      plan();
    };
  }

  /** The length that trains would have with one more need. */
  public int lengthWith(Need need) {
    return isOn ? (int) Math.max(1, Math.min(allowed(), allowedBy(need))) : 1;
  }

  /**
   * Whether one workload runs, and no other will start while the slowest link sends so many bytes.
   */
  public boolean isAloneFor(long bytes) {
    double untilPs =
        (double) software.nowPs()
            + (double) bytes / TrainLimits.PACKET_BYTES * (double) limits.packetPs();
    return workloads == 1 && (startsPs.isEmpty() || (double) startsPs.element() > untilPs);
  }

  /**
   * Shortens the trains as a time comes near at which a workload may start. The returned action is
   * to be run then.
   */
  public Runnable expectStart(long delayPs) {
    if (!isOn) {
      return () -> {};
    }
    Long timePs = software.nowPs() + delayPs;
    startsPs.add(timePs);
    plan();
    return () -> {
      startsPs.remove(timePs);
      plan();
    };
  }

  /** Looks at the links again. */
  public void review() {
    if (workloads > 0) {
      limits = survey.get();
      plan();
    }
  }

  /** The same once a change, of which there may be many more, has had its effect. */
  public void reviewSoon() {
    if (workloads > 0 && !isReviewDue) {
      isReviewDue = true;
      software.software(
          REVIEW_PS,
          () -> {
            isReviewDue = false;
            review();
          });
    }
  }

  private void plan() {
    long nowPs = software.nowPs();
    longest = longestSoFar();
    sincePs = nowPs;
    boolean isIdle = needs.stream().allMatch(Need::isForLater);
    length = isIdle ? 1 : (int) Math.max(1, allowed());

    plane.setTrainLength(length);
    if (length > 1 && !startsPs.isEmpty()) {
      planBy(nowPs + (startsPs.element() - nowPs) / 4);
    }
  }

  /** A length that lasted for no time was that of no train. */
  private int longestSoFar() {
    return software.nowPs() > sincePs ? Math.max(longest, length) : longest;
  }

  private void planBy(long timePs) {
    if (timePs < planDuePs) {
      planDuePs = timePs;
      software.software(
          timePs - software.nowPs(),
          () -> {
            if (planDuePs == timePs) {
              planDuePs = Long.MAX_VALUE;
              plan();
            }
          });
    }
  }

  private long allowed() {
    long most = limits.mostPackets();
    if (!startsPs.isEmpty()) {
      long leftPs = startsPs.element() - software.nowPs();
      most = Math.min(most, leftPs / FLUSHING_TRAINS / limits.packetPs());
    }
    for (Need need : needs) {
      most = need.isForLater && workloads < 2 ? most : Math.min(most, allowedBy(need));
    }
    return most;
  }

  private long allowedBy(Need need) {
    return Math.min(need.packets, need.longestPs / limits.packetPs());
  }
}
