package dev.weft.session.analysis.check;

import java.util.Locale;

/** What can be wrong with a fabric. Scripts match on the ids, so a name here must never change. */
public enum FindingKind {
  DUPLICATE_GUID("Give each node and port its own GUID, or unplug one of the two."),
  SILENT_NODE("Reset the node. If it has an M_Key, list that under previous_m_keys in the file."),
  MISSING_NODE("Check that the node has power, and then its cables."),
  MISSING_LINK("Reseat or replace the cable, and see that neither port is disabled."),
  MISCABLED("Move the cable, or correct the file."),
  SEPARATE_SUBNET(
      "Cable the parts together, or give each a subnet manager and check it with --on."),
  NO_MASTER("Start a subnet manager."),
  SEVERAL_MASTERS("Stop all but one, or give them the same SM_Key so that they can hand over."),
  UNKNOWN_M_KEY(
      "Give the key as m_key or previous_m_keys, wait for its lease to end, or reset the node."),
  DUPLICATE_LID(
      "Make the subnet manager sweep, and look for a second manager or a stale LID file."),
  NO_LID("See what the subnet manager's log says of the ports, make it sweep, and capture again."),
  PORT_NOT_ACTIVE("See what the subnet manager's log says of the port, and make it sweep again."),
  UNREACHABLE("Make the subnet manager route again, as by restarting it."),
  UNREACHABLE_MASTER(
      "Make the master's port a full member of the default partition (SELF=full in a partitions.conf), and every host a member."
          + " Then restart the subnet manager, so that it writes the SM LIDs, P_Keys and routes again."),
  BAD_PORT_GROUP("Make the subnet manager write the port groups again, as by restarting it."),
  CREDIT_LOOP(
      "Route with an engine that cannot deadlock, such as weft's auto, or OpenSM's dfsssp or lash with --qos and enough VLs."
          + " See in OpenSM's log that it has not fallen back to minhop."),
  NO_SHARED_PARTITION("If they are meant to talk, put them in one partition with a full member."),
  LOOPBACK_CABLE("Remove the cable, unless it is there for a test."),
  SLOW_LINK("Reseat or replace the cable, and see which widths and speeds its ports have enabled."),
  SLOWER_THAN_SIBLINGS(
      "Compare the cable, the firmware and the port settings with those of the others."),
  TOO_SLOW_FOR_BROADCAST(
      "Lower the rate or mtu of the partition to what its slowest member has, and restart the subnet manager. Or give the ports faster links."),
  UNEVEN_UPLINKS(
      "Plug in or replace the missing cables, and see that their ports are not disabled."),
  MISSING_ADAPTER(
      "If a leaf is absent, check its power and its uplinks. Otherwise run ibstat on the host: reseat the cable of a port that is Down, or an adapter that is not listed."),
  WRONG_RAIL(
      "Move each cable to the leaf of its adapter's rail. If two of a host are named, swap them."),
  UNNAMED_HOST(
      "See that each host has booted, and start rdma-ndd on it. Or name the adapters with --node-name-map."),
  MISNAMED_HOST(
      "Give each host a name of its own, and run rdma-ndd on it, which copies the name to its adapters."),
  PARTLY_ADAPTIVE(
      "Give every subnet manager the same adaptive_routing, see what the master's log says of the switches, and restart it."),
  UNUSED_LINKS(
      "If they are drained, end the drain when the work is done. Otherwise make the subnet manager route afresh: restart weft's with drain: [] in its settings, or send OpenSM a SIGHUP."),
  UNBALANCED_ROUTES("Route with another engine; weft run --routing compares them."),
  MIXED_FIRMWARE(
      "Give all boards of one kind the same firmware, as with mlxfwmanager, and then reset them."),
  ERROR_COUNTERS(
      "Clear the counters with perfquery -R LID PORT. If they rise again, replace the cable or, for discards, look for congestion.");

  private final String remedy;

  FindingKind(String remedy) {
    this.remedy = remedy;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String remedy() {
    return remedy;
  }
}
