package dev.weft.management.opensm;

import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** OpenSM's options, as far as it takes to tell whether one that is not applied would matter. */
final class OpenSmDefaults {
  /** Those that weft may not apply, and that are on or have a value by default. */
  private static final Map<String, String> VALUES =
      pairs(
          """
      m_key_lookup=TRUE packet_life_time=0x12 vl_stall_count=7 leaf_vl_stall_count=7
      head_of_queue_lifetime=0x12 leaf_head_of_queue_lifetime=0x10 max_op_vls=5
      force_link_speed=15 force_link_speed_ext=31 force_link_width=255 fdr10=1 subnet_timeout=18
      local_phy_errors_threshold=8 overrun_errors_threshold=8 use_mfttop=TRUE part_enforce=both
      keep_pkey_indexes=TRUE sweep_interval=10 sweep_on_trap=TRUE max_wire_smps=4
      sminfo_polling_timeout=10000 polling_retry_number=4 max_rate_enum=63 sm_key=1 sa_key=1
      ipoib_mcgroup_creation_validation=TRUE mcgroup_join_validation=TRUE
      prefix_routes_file=prefix-routes.conf
      """);

  /** Those that are FALSE, 0 or (null) by default. */
  private static final Set<String> OFF =
      Set.of(
          """
      guid m_key m_key_lease_period m_key_protection_level sm_priority lmc lmc_esp0 sm_sl qos
      no_partition_enforcement allow_both_pkeys sm_assigned_guid reassign_lids force_heavy_sweep
      port_profile_switch_nodes port_prof_ignore_file hop_weights_file dimn_ports_file
      port_search_ordering_file routing_engine avoid_throttled_links connect_roots
      lid_matrix_dump_file lfts_file root_guid_file cn_guid_file io_guid_file ids_guid_file
      quasi_ftree_indexing max_reverse_hops guid_routing_order_file port_shifting scatter_ports
      guid_routing_order_no_scatter sa_db_file ignore_other_sm honor_guid2lid_file sm_inactive
      babbling_port_policy drop_event_subscriptions use_original_extended_sa_rates_only
      enable_quirks no_clients_rereg disable_multicast congestion_control event_plugin_name
      consolidate_ipv6_snm_req
      """
              .strip()
              .split("\\s+"));

  /**
   * Logs, the process itself, and the details of what another option turns on. These are patterns
   * so that they cover NVIDIA's options too.
   */
  private static final Pattern HARMLESS =
      Pattern.compile(
          """
      (?x) (.*_)?(log|logging|dump|threads?)(_.*)? | (perfmgr|console|nue|lash|torus)(_.*)?
      | cc_(key|cct|max_outstanding_mads|(sw|ca)_cong_setting_.*)
      | daemon | exit_on_fatal | fsync_high_avail_files | node_name_map_name | event_plugin_options
      | (long_)?transaction_(timeout|retries) | max_(wire_smps2|smps_timeout|msg_fifo_timeout)
      | use_(ucast_cache|optimized_slvl) | suppress_sl2vl_mad_status_errors | do_mesh_analysis
      """);

  /** The options of a port's lanes. OpenSM reads those for max_vls, and makes no use of them. */
  static final Pattern LANES =
      Pattern.compile("qos_((ca|sw0|swe|rtr)_)?(high_limit|vlarb_high|vlarb_low|sl2vl|max_vls)");

  private static final Set<String> OTHERS =
      Set.of("subnet_prefix", "partition_config_file", "qos_policy_file");

  private OpenSmDefaults() {}

  static boolean isKnown(String name) {
    return hasDefault(name)
        || OTHERS.contains(name)
        || LANES.matcher(name).matches()
        || isHarmless(name);
  }

  static boolean isHarmless(String name) {
    return !hasDefault(name) && HARMLESS.matcher(name).matches();
  }

  /** An option that only another OpenSM has is taken to be at its default if it is off. */
  static boolean isDefault(String name, String value) {
    String usual = VALUES.get(name);
    if (usual == null) {
      return value.matches("(?i)|false|\\(null\\)|0+|0x0+")
          || (name.endsWith("high_limit") && value.equals("-1"));
    }
    OptionalLong number = CNumbers.parse(usual);
    return number.isPresent()
        ? number.equals(CNumbers.parse(value))
        : value.equals(usual) || value.endsWith("/" + usual);
  }

  private static boolean hasDefault(String name) {
    return VALUES.containsKey(name) || OFF.contains(name);
  }

  private static Map<String, String> pairs(String text) {
    return Stream.of(text.strip().split("\\s+"))
        .map(pair -> pair.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
