package dev.weft.session.section;

/**
 * A client and an array with two ports each on one switch, for tests to put targets and steps on.
 */
public final class Storage {
  /** Leads to the array's first port, if the target there has no identifiers of its own. */
  public static final String FIRST_PORT =
      "id_ext=a1,ioc_guid=a0,dgid=fe8000000000000000000000000000a1,pkey=ffff,service_id=a1";

  private static final String FABRIC =
      """
      defaults: {rate: 4xEDR, mtu: 4096}
      switches: {sw: {ports: 8}}
      hosts:
        admin: {}
        client: {hcas: {mlx5_0: {ports: 2, guid: 0xc0}}}
        array: {hcas: {mlx5_0: {ports: 2, guid: 0xa0}}}
      links: ["admin -- sw:1", "client/mlx5_0:[1-2] -- sw:[2-3]", "array/mlx5_0:[1-2] -- sw:[4-5]"]
      """;

  private Storage() {}

  public static String file(String section, String... steps) {
    return FABRIC + "srp: {" + section + "}\nscenario: [" + String.join(",\n  ", steps) + "]\n";
  }

  /** The step that adds {@link #FIRST_PORT}, with more keys that may replace its own. */
  public static String add(String options) {
    return "{srp_connect: {from: client, add_target: '" + FIRST_PORT + "," + options + "'}}";
  }
}
