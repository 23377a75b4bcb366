package dev.weft.simulator.host.srp.targets;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.host.scsi.AccessState;
import dev.weft.simulator.host.scsi.AluaPort;
import dev.weft.simulator.host.scsi.PortGroup;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.SrpEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * The controllers of one array at work, and so the ALUA state of each of its ports. The array alone
 * changes those states, when a controller is failed over or back, or loses or regains power.
 */
final class Controllers {
  /** Linux waits for a minute unless it is told otherwise, and the field is one byte. */
  private static final int LEAST_TRANSITION_SECONDS = 60;

  private static final int MOST_TRANSITION_SECONDS = 255;
  private static final int NOBODY = -1;

  /** Where a volume is now. Controllers are given by their index. */
  private static final class Placement {
    final Volume volume;
    final int[] succession;
    final AccessState nonOwner;
    final AccessState[] states;
    int owner;
    long transitionEndsNs;
    boolean hasChanged;

    Placement(Volume volume, int[] succession, AccessState nonOwner, int controllers) {
      this.volume = volume;
      this.succession = succession;
      this.nonOwner = nonOwner;
      owner = succession[0];
      states = new AccessState[controllers];
      Arrays.fill(states, nonOwner);
      states[owner] = AccessState.OPTIMISED;
    }
  }

  private final SrpTargets targets;
  private final StorageArray array;

  /** A port's relative identifier is one more than its index. */
  private final List<TargetPort> targetPorts;

  private final Map<String, Placement> placements = new LinkedHashMap<>();
  private final BitSet failedOver = new BitSet();

  /**
   * Those that have lost power. Their initiators may not be back yet, so they wait to be failed
   * back.
   */
  private final BitSet awaitingFailback = new BitSet();

  Controllers(SrpTargets targets, StorageArray array, List<TargetPort> all) {
    this.targets = targets;
    this.array = array;
    targetPorts = all.stream().filter(each -> array.ports().contains(each.port())).toList();
    array
        .ownerships()
        .forEach(
            (name, ownership) ->
                placements.put(
                    name,
                    new Placement(
                        targets.unit(name).volume(),
                        ownership.succession().stream()
                            .mapToInt(array.controllers()::indexOf)
                            .toArray(),
                        ownership.nonOwner(),
                        array.controllers().size())));
  }

  AluaPort placeOf(TargetPort port) {
    int relativeId = targetPorts.indexOf(port) + 1;
    int controller = controllerOf(port);
    return new AluaPort() {
      @Override
      public int relativeId() {
        return relativeId;
      }

      @Override
      public int group() {
        return controller + 1;
      }

      @Override
      public AccessState state(Volume volume) {
        return requireNonNull(placements.get(volume.name())).states[controller];
      }

      @Override
      public List<PortGroup> groups(Volume volume) {
        return groupsOf(requireNonNull(placements.get(volume.name())));
      }

      @Override
      public int transitionSeconds() {
        return (int)
            Math.min(
                MOST_TRANSITION_SECONDS,
                LEAST_TRANSITION_SECONDS + TimeUnit.NANOSECONDS.toSeconds(array.failoverNs()));
      }
    };
  }

  void setFailedOver(StorageArray.Controller controller, boolean isFailedOver) {
    int index = array.controllers().indexOf(controller);
    failedOver.set(index, isFailedOver);
    awaitingFailback.clear(index);
    update();
  }

  /** Gives each volume to the first controller that can have it, and tells the initiators. */
  void update() {
    long nowNs = targets.context.nowNs();
    BitSet powered = notePower();
    Map<Integer, List<String>> arrivals = new TreeMap<>();
    boolean beginsTransition = false;
    for (Placement placement : placements.values()) {
      int[] able =
          IntStream.of(placement.succession)
              .filter(index -> powered.get(index) && !failedOver.get(index))
              .toArray();
      int owner =
          IntStream.of(able)
              .filter(index -> !awaitingFailback.get(index))
              .findFirst()
              .orElse(able.length == 0 ? NOBODY : able[0]);
      boolean isMoving = owner != placement.owner;
      if (isMoving) {
        // Where every controller is optimised, the new owner has nothing to take over.
        boolean takesTime =
            owner != NOBODY
                && placement.nonOwner != AccessState.OPTIMISED
                && array.failoverNs() > 0;
        placement.owner = owner;
        placement.transitionEndsNs = nowNs + (takesTime ? array.failoverNs() : 0);
        beginsTransition |= takesTime;
      }
      boolean wasInTransition =
          placement.states[placement.succession[0]] == AccessState.TRANSITIONING;
      if (settle(placement, powered) && (isMoving || wasInTransition)) {
        arrivals.computeIfAbsent(owner, unseen -> new ArrayList<>()).add(placement.volume.name());
      }
    }
    if (beginsTransition) {
      targets.context.after(array.failoverNs(), this::update);
    }
    arrivals.forEach(
        (owner, volumes) ->
            targets.context.emit(
                array.name(),
                new SrpEvent.SrpVolumesMoved(
                    volumes,
                    owner == NOBODY
                        ? Optional.empty()
                        : Optional.of(array.controllers().get(owner).name()))));
  }

  /** Returns the controllers that have power. */
  private BitSet notePower() {
    BitSet powered = new BitSet();
    for (int index = 0; index < array.controllers().size(); index++) {
      boolean hasPower =
          array.controllers().get(index).ports().stream().anyMatch(targets::hasPower);
      (hasPower ? powered : awaitingFailback).set(index);
    }
    if (powered.stream().allMatch(awaitingFailback::get)) {
      // Nobody has taken over, as when the whole array has restarted.
      awaitingFailback.andNot(powered);
    }
    return powered;
  }

  /** Sets a volume's states. Returns whether it is out of transition. */
  private boolean settle(Placement placement, BitSet powered) {
    boolean isSettled = targets.context.nowNs() >= placement.transitionEndsNs;
    boolean differs = false;
    for (int index : placement.succession) {
      AccessState state =
          isSettled ? settledState(placement, index, powered) : AccessState.TRANSITIONING;
      differs |= state != placement.states[index];
      placement.states[index] = state;
    }
    placement.hasChanged |= differs;
    if (differs && isSettled) {
      array.ports().stream()
          .flatMap(targets::servicesOn)
          .forEach(service -> service.raise(placement.volume, Sense.ACCESS_CHANGED));
    }
    return isSettled;
  }

  private AccessState settledState(Placement placement, int controller, BitSet powered) {
    if (!powered.get(controller)) {
      return AccessState.UNAVAILABLE;
    }
    if (failedOver.get(controller)) {
      return AccessState.STANDBY;
    }
    return controller == placement.owner ? AccessState.OPTIMISED : placement.nonOwner;
  }

  private List<PortGroup> groupsOf(Placement placement) {
    return IntStream.of(placement.succession)
        .sorted()
        .mapToObj(
            controller ->
                new PortGroup(
                    controller + 1,
                    placement.states[controller],
                    placement.hasChanged,
                    portsOf(controller, placement.volume)))
        .toList();
  }

  private List<Integer> portsOf(int controller, Volume volume) {
    return IntStream.range(0, targetPorts.size())
        .filter(
            index ->
                controllerOf(targetPorts.get(index)) == controller
                    && targetPorts.get(index).luns().containsValue(volume))
        .mapToObj(index -> index + 1)
        .toList();
  }

  private int controllerOf(TargetPort port) {
    return IntStream.range(0, array.controllers().size())
        .filter(index -> array.controllers().get(index).ports().contains(port.port()))
        .findFirst()
        .orElseThrow();
  }
}
