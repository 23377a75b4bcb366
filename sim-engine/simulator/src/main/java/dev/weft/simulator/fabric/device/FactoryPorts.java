package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.topology.EndPort;
import dev.weft.topology.Node;

/** The PortInfos with which a node's ports start. Nodes of one design share these. */
final class FactoryPorts {
  private final Node example;
  private final int abilities;
  private final Struct switchPort;
  private final Struct endPort;

  FactoryPorts(Node example, int abilities) {
    this.example = example;
    this.abilities = abilities;
    switchPort = FactorySettings.portInfo(example, abilities);
    endPort = FactorySettings.endPortInfo(example, abilities);
  }

  boolean suits(Node node, int itsAbilities) {
    return node.kind() == example.kind()
        && node.mtu() == example.mtu()
        && itsAbilities == abilities;
  }

  /** Returns the PortInfo that it has filled in. */
  Struct write(Struct info, Node node, int number) {
    if (number != 0 && node.isSwitch()) {
      info.copyFrom(switchPort);
      return info;
    }
    EndPort address = node.endPort(number);
    info.copyFrom(endPort);
    info.set(PortInfo.LID, address.lid()).set(PortInfo.LMC, address.lmc());
    if (number == 0) {
      FactorySettings.makeManagementPort(info, node);
    }
    return info;
  }
}
