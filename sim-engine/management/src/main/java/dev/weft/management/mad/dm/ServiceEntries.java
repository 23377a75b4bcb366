package dev.weft.management.mad.dm;

import dev.weft.management.mad.Column;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import java.util.HexFormat;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Up to four of a controller's services, each a name and the id to connect to. */
public final class ServiceEntries {
  public static final int ATTRIBUTE = 0x0012;
  public static final int PER_MAD = 4;

  private static final int NAME_BYTES = 40;
  private static final int ENTRY_BYTES = NAME_BYTES + Long.BYTES;
  private static final String SRP_PREFIX = "SRP.T10:";
  private static final Pattern SRP_NAME =
      Pattern.compile(Pattern.quote(SRP_PREFIX) + "(\\p{XDigit}{1,16})");

  public static final Column IDS =
      new Column(
          new Field("ServiceID", NAME_BYTES * Byte.SIZE, 64), ENTRY_BYTES * Byte.SIZE, PER_MAD);

  /** What a modifier asks for: a controller's entries, which are numbered from 0. */
  public record Range(int slot, int first, int last) {
    public static Range of(int modifier) {
      return new Range(modifier >>> 16, modifier & 0xFF, (modifier >>> 8) & 0xFF);
    }

    public int modifier() {
      return (slot << 16) | (last << 8) | first;
    }

    public int count() {
      return last - first + 1;
    }
  }

  private ServiceEntries() {}

  public static String name(Struct entries, int index) {
    return Dm.text(entries.slice(index * ENTRY_BYTES, NAME_BYTES));
  }

  public static void write(Struct entries, int index, String name, long id) {
    Dm.text(entries.slice(index * ENTRY_BYTES, NAME_BYTES), name);
    entries.set(IDS, index, id);
  }

  /** The name of the SRP service with this identifier extension. */
  public static String srpName(long idExtension) {
    return SRP_PREFIX + HexFormat.of().toHexDigits(idExtension);
  }

  /** The identifier extension in a name, if the name is that of an SRP service and no more. */
  public static OptionalLong idExtension(String name) {
    Matcher srp = SRP_NAME.matcher(name);
    return srp.matches()
        ? OptionalLong.of(HexFormat.fromHexDigitsToLong(srp.group(1)))
        : OptionalLong.empty();
  }
}
