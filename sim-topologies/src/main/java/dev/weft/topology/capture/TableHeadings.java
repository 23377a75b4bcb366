package dev.weft.topology.capture;

import java.util.regex.Pattern;

/** The lines with which the stock tools begin a switch's forwarding table. */
public final class TableHeadings {
  private static final String GUID = "0x(?<guid>\\p{XDigit}{16})\\b";

  /** Of ibroute, dump_fts and {@code opensm-lfts.dump}, whose tables end with a count. */
  public static final Pattern COUNTED =
      Pattern.compile(
          "Unicast lids \\[(?<first>\\w+)-\\w+\\] of switch (?:Lid (?<lid>\\d{1,5}) )?.*?guid "
              + GUID,
          Pattern.DOTALL);

  public static final Pattern FDBS = Pattern.compile("dump_ucast_routes:\\s+Switch\\s+" + GUID);

  private TableHeadings() {}

  public static boolean isHeading(String line) {
    return COUNTED.matcher(line).lookingAt() || FDBS.matcher(line).find();
  }
}
