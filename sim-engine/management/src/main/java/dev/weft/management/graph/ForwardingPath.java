package dev.weft.management.graph;

import dev.weft.management.discovery.SubnetPort;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The way that a packet takes through the switches' LFTs, as far as it gets.
 *
 * @param <P> a port: discovered or simulated
 * @param exits the ports by which it leaves each node
 * @param last see {@link End}
 */
public record ForwardingPath<P>(List<P> exits, End end, P last) {
  /** Why a path ends. */
  public enum End {
    /** The last port is an end port that takes the packet in, perhaps the wrong one. */
    ARRIVED,
    /** The packet came in by the last port, whose switch has no route for it. */
    NO_ROUTE,
    /** The link of the last port carries no data. */
    LINK_DOWN,
    /** The packet has left by the last port before. */
    LOOP
  }

  /** How a fabric's ports are joined. */
  public interface Wiring<P> {
    boolean isOnSwitch(P port);

    /** Another port of the same switch, if it has one of that number. */
    @Nullable P sibling(P port, int number);

    /** The far end of a port's link, if the link carries data. */
    @Nullable P beyond(P exit);
  }

  /**
   * Follows a packet from an end port.
   *
   * @param isForItself whether an adapter's port sends to its own LID
   * @param lft gives the entry for the packet's LID at a port's switch
   */
  public static <P> ForwardingPath<P> follow(
      P from, boolean isForItself, Wiring<P> wiring, ToIntFunction<P> lft) {
    List<P> exits = new ArrayList<>();
    for (P at = from; ; ) {
      P exit = at;
      if (wiring.isOnSwitch(at)) {
        int number = lft.applyAsInt(at);
        exit = wiring.sibling(at, number);
        if (exit == null) {
          return new ForwardingPath<>(exits, End.NO_ROUTE, at);
        } else if (number == 0) {
          return new ForwardingPath<>(exits, End.ARRIVED, exit);
        }
      } else if (isForItself || !exits.isEmpty()) {
        return new ForwardingPath<>(exits, End.ARRIVED, at);
      }
      P entry = wiring.beyond(exit);
      if (entry == null || exits.contains(exit)) {
        return new ForwardingPath<>(exits, entry == null ? End.LINK_DOWN : End.LOOP, exit);
      }
      exits.add(exit);
      at = entry;
    }
  }

  /** The wiring of a discovered subnet, in which only some ports' links carry data. */
  public static Wiring<SubnetPort> over(Predicate<SubnetPort> carriesData) {
    return new Wiring<>() {
      @Override
      public boolean isOnSwitch(SubnetPort port) {
        return port.node().isSwitch();
      }

      @Override
      public @Nullable SubnetPort sibling(SubnetPort port, int number) {
        return number <= port.node().portCount() ? port.node().port(number) : null;
      }

      @Override
      public @Nullable SubnetPort beyond(SubnetPort exit) {
        return carriesData.test(exit) ? exit.peer() : null;
      }
    };
  }

  public boolean arrivesAt(P endPort) {
    return end == End.ARRIVED && last.equals(endPort);
  }
}
