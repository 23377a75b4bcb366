package dev.weft.topology.capture;

import dev.weft.topology.Guids;
import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Pairs port lines into cables, and checks that the two ends of each tell the same story. */
final class CablePairing {
  record Cable(Link link, Location location) {}

  private final Map<String, NodeStanza> nodes;
  private final Consumer<String> warnings;
  private final List<Cable> cables = new ArrayList<>();
  private final AssumedRates assumedRates = new AssumedRates();
  private boolean warnedOfOneEnd;

  private CablePairing(Map<String, NodeStanza> nodes, Consumer<String> warnings) {
    this.nodes = nodes;
    this.warnings = warnings;
  }

  /** Also fills in the port GUIDs that only the other end of a cable gives. */
  static List<Cable> of(Map<String, NodeStanza> nodes, Consumer<String> warnings) {
    CablePairing cabling = new CablePairing(nodes, warnings);
    for (NodeStanza node : nodes.values()) {
      for (PortLine line : node.ports) {
        if (line != null && line.hasPeer() && !line.joined) {
          cabling.follow(node, line);
        }
      }
    }
    cabling.assumedRates.report(warnings);
    return cabling.cables;
  }

  private void follow(NodeStanza node, PortLine line) {
    NodeStanza peer = peer(line);
    PortLine back = peer.ports[line.peerPort];
    if (back == null && !peer.isStub) {
      listedAtOneEnd(node, line, peer);
    } else if (back != null
        && back.hasPeer()
        && (back.peerPort != line.number || !back.peerId.equals(node.id))) {
      throw line.location.error(
          "the ends disagree, or port %s is cabled twice: %s leads to it, but at %s it leads to %s",
          line.peer(), node.port(line.number), back.location, back.peer());
    }
    learnGuid(peer, line);
    if (back != null) {
      learnGuid(node, back);
      back.joined = true;
    }
    PortLine other = back == null ? line : back;
    boolean discovered = node.discovered && peer.discovered;
    // In a file written by hand, silence means ibsim's default.
    boolean isAssumed = discovered && !line.tellsRate() && !other.tellsRate();
    Rate rate = isAssumed ? assumedRate(node, line, peer) : rate(line, other, discovered);
    Mtu mtu = linkMtu(node, line.number).min(linkMtu(peer, line.peerPort));
    PortRef near = new PortRef(node.index, line.number);
    PortRef far = new PortRef(peer.index, line.peerPort);
    cables.add(new Cable(new Link(near, far, rate, mtu, isAssumed), line.location));
  }

  private Rate assumedRate(NodeStanza node, PortLine line, NodeStanza peer) {
    Rate rate =
        node.notes.assumedRates.getOrDefault(
            line.number,
            peer.notes.assumedRates.getOrDefault(line.peerPort, EnabledRates.DEFAULT_RATE));
    assumedRates.add(rate, line.location);
    return rate;
  }

  private NodeStanza peer(PortLine line) {
    NodeStanza peer = nodes.get(line.peerId);
    if (peer == null) {

      throw line.location.error(
          "\"%s\" is never defined, so the file may be cut off%s",
          line.peerId, Spelling.hint(line.peerId, nodes.keySet()));
    }
    if (line.peerPort > peer.portCount) {
      throw line.location.error(peer.noSuchPort(line.peerPort));
    }
    return peer;
  }

  /** People leave the second end out; tools never do. */
  private void listedAtOneEnd(NodeStanza node, PortLine line, NodeStanza peer) {
    if (node.discovered && peer.discovered) {
      throw line.location.error(
          "%s leads to %s, but the record at %s does not list that port; the file may be cut off",
          node.port(line.number), line.peer(), peer.location);
    }
    if (!warnedOfOneEnd) {
      warnedOfOneEnd = true;
      warnings.accept(
          "%s: the cable to %s is listed at this end only; all such cables are connected"
              .formatted(line.location, line.peer()));
    }
  }

  private static void learnGuid(NodeStanza peer, PortLine line) {
    if (line.peerGuid == 0 || peer.isSwitch() || !line.hasPeer()) {
      return;
    }
    long known = peer.portGuids[line.peerPort];
    if (known != 0 && known != line.peerGuid) {
      throw line.location.error(
          "the ends disagree: port %s has the GUID %s here, but %s in the record at %s",
          line.peer(), Guids.format(line.peerGuid), Guids.format(known), peer.location);
    }
    peer.portGuids[line.peerPort] = line.peerGuid;
  }

  private static Mtu linkMtu(NodeStanza node, int port) {
    Map<Integer, Mtu> noted = node.notes.linkMtus;
    return noted.isEmpty() ? Mtu.BYTES_4096 : noted.getOrDefault(port, Mtu.BYTES_4096);
  }

  private Rate rate(PortLine line, PortLine back, boolean discovered) {
    Rate here = line.rate;
    Rate there = back.rate;
    if (here != null && there != null) {
      if (here.width() != there.width() || here.speed() != there.speed()) {
        warnings.accept(ratesDiffer(line.location, here, back.location, there));
        return here.min(there);
      }
      return here;
    }
    Rate seen = here == null ? there : here;
    if (seen == null) {
      return line.enabled.trainWith(back.enabled).orElseThrow(() -> nothingInCommon(line, back));
    }
    if (discovered) {
      throw (here == null ? line : back)
          .location.error(
              "this line lacks the rate that its other end has (%s); the file may be cut off",
              seen);
    }
    return seen;
  }

  /** A link can retrain between the visits to its ends, and one of them may not know FDR10. */
  static String ratesDiffer(Location near, Rate here, Location far, Rate there) {
    return "%s: the ends disagree: the link is %s here but %s at %s; taking %s"
        .formatted(near, here, there, far, here.min(there));
  }

  private static InputException nothingInCommon(PortLine line, PortLine back) {
    return line.location.error(
        "the ends disagree: no width and speed are enabled both here and at " + back.location);
  }
}
