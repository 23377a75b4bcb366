package dev.weft.topology.tables;

import dev.weft.topology.Lids;
import dev.weft.topology.capture.HostPrefix;
import dev.weft.topology.input.Location;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the LFTs in one file: ibroute, dump_fts, {@code opensm-lfts.dump} or {@code .fdbs}. */
final class DumpParser {
  private static final String GUID = "0x(?<guid>\\p{XDigit}{16})\\b";

  /** The heading in all formats but {@code .fdbs}. Their tables end with a count. */
  private static final Pattern COUNTED =
      Pattern.compile(
          "Unicast lids \\[(?<first>\\w+)-\\w+\\] of switch (?:Lid (?<lid>\\d{1,5}) )?.*?guid "
              + GUID,
          Pattern.DOTALL);

  private static final Pattern FDBS = Pattern.compile("dump_ucast_routes:\\s+Switch\\s+" + GUID);

  private static final Pattern TRAILER = Pattern.compile("(\\d{1,5})\\s+(valid\\s+)?lids dumped");
  private static final Pattern ENTRY =
      Pattern.compile("0x(\\p{XDigit}{4})[\\s:]++(?:(\\d{3})\\b|UNREACHABLE)");
  private static final String OWNER = "portguid 0x";
  private static final int GUID_DIGITS = 16;

  private final TableCheck check;
  private final Consumer<String> warnings;
  private final Matcher entry = ENTRY.matcher("");
  private final HostPrefix prefix =
      new HostPrefix(
          line ->
              COUNTED.matcher(line).lookingAt()
                  || FDBS.matcher(line).find()
                  || entry.reset(line).lookingAt());
  private TableCheck.@Nullable Table table;
  private boolean awaitsTrailer;
  private boolean hasToolFailed;
  private boolean hasTables;
  private int entries;
  private int lastLid;
  private int lastLidBefore;

  DumpParser(TableCheck check, Consumer<String> warnings) {
    this.check = check;
    this.warnings = warnings;
  }

  boolean hasTables() {
    return hasTables;
  }

  /** Other lines are headings of columns, multicast tables and the tools' complaints. */
  void line(String text, Location at) {
    String line = text.startsWith("0x") ? text : prefix.strip(text, at);
    if (line.startsWith("0x")) {
      entry(line, at);
      return;
    }
    Matcher counted = COUNTED.matcher(line);
    Matcher fdbs = FDBS.matcher(line);
    Matcher trailer = TRAILER.matcher(line);
    if (counted.lookingAt()) {
      openCounted(counted, at);
    } else if (fdbs.find()) {
      open(fdbs, at);
    } else if (trailer.lookingAt() && table != null) {
      // OpenSM's trailer gives the highest LID instead of a count.
      if (trailer.group(2) != null && Integer.parseInt(trailer.group(1)) != entries) {
        throw at.error(
            "the table of %s should have %s entries, but has %d",
            table.name(), trailer.group(1), entries);
      }
      awaitsTrailer = false;
      close(at);
    } else if (line.contains("iberror:") || line.contains("failed")) {
      hasToolFailed = true;
    }
  }

  /** A {@code .fdbs} has no trailers, but lists each LID whether or not it has a route. */
  void end(Location at) {
    int expected = lastLidBefore == 0 ? check.topLid() : Math.min(lastLidBefore, check.topLid());
    if (table != null && !awaitsTrailer && lastLid < expected) {
      throw at.error(
          "the table of %s ends at LID %d of %d; the file may be cut off",
          table.name(), lastLid, expected);
    }
    close(at);
  }

  private void openCounted(Matcher heading, Location at) {
    if (!heading.group("first").matches("(0x)?0*[01]")) {
      throw at.error("this is only a part of a table; run ibroute without a range of LIDs");
    }
    TableCheck.Table opened = open(heading, at);
    awaitsTrailer = true;
    if (heading.group("lid") != null) {
      opened.expectLid(Integer.parseInt(heading.group("lid")));
    }
  }

  private TableCheck.Table open(Matcher heading, Location at) {
    close(at);
    TableCheck.Table opened = check.open(HexFormat.fromHexDigitsToLong(heading.group("guid")), at);
    table = opened;
    hasTables = true;
    hasToolFailed = false;
    lastLidBefore = lastLid;
    lastLid = 0;
    entries = 0;
    return opened;
  }

  private void entry(String line, Location at) {
    boolean isSound = entry.reset(line).lookingAt();
    int lid = isSound ? Integer.parseInt(line, entry.start(1), entry.end(1), 16) : 0;
    if (table == null) {
      if (hasTables && isSound && lid <= Lids.MAX_UNICAST) {
        throw at.error("this entry belongs to no switch: a heading is missing or damaged above it");
      }
      return;
    }
    if (!isSound) {
      throw at.error("this entry is damaged or cut off");
    }
    if (entries > 0 && lid <= lastLid) {
      throw at.error(
          "LID %d comes after %d; a heading is missing or damaged above it", lid, lastLid);
    }
    lastLid = lid;
    entries++;
    int owner = line.indexOf(OWNER) + OWNER.length();
    if (owner >= OWNER.length()) {
      check.expectOwner(lid, guid(line, owner, at), at);
    }
    if (entry.start(2) >= 0) {
      table.put(lid, Integer.parseInt(line, entry.start(2), entry.end(2), 10), at);
    }
  }

  private static long guid(String line, int from, Location at) {
    try {
      return HexFormat.fromHexDigitsToLong(line, from, from + GUID_DIGITS);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw at.error("this entry's GUID is damaged or cut off");
    }
  }

  private void close(Location at) {
    if (table == null) {
      return;
    }
    if (awaitsTrailer && !hasToolFailed) {
      throw at.error(
          "the table of %s lacks its last line, 'lids dumped'; the file may be cut off",
          table.name());
    }
    if (hasToolFailed) {
      warnings.accept(
          "%s: the tool failed while it listed the table of %s, which may lack entries"
              .formatted(at, table.name()));
    }
    table.close();
    table = null;
    awaitsTrailer = false;
  }
}
