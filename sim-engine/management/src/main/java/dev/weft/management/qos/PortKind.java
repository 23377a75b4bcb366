package dev.weft.management.qos;

import dev.weft.management.discovery.SubnetPort;
import java.util.Locale;

/** The kinds of port for which OpenSM has QoS options of their own, by its names for them. */
public enum PortKind {
  CA,
  /** A switch's port 0. */
  SW0,
  /** A switch's external port. */
  SWE,
  RTR;

  public static PortKind of(SubnetPort port) {
    return switch (port.node().kind()) {
      case CA -> CA;
      case ROUTER -> RTR;
      case SWITCH -> port.number() == 0 ? SW0 : SWE;
    };
  }

  /** What its keys begin with. */
  String prefix() {
    return name().toLowerCase(Locale.ROOT) + "_";
  }
}
