package dev.weft.management.sm;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import dev.weft.topology.tree.ValueType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Keys as a fabric file gives them. No message repeats one, even if it is mistyped. */
public final class Secrets {
  private static final String MEANING = "a key of up to 16 hexadecimal digits after 0x";
  private static final Pattern FORM = Pattern.compile("0[xX]\\p{XDigit}{1,16}|\\d");

  /** As a setting, or as a field in an expectation. */
  private static final Pattern NAME =
      Pattern.compile(
          ".*m_keys?|cc_key|" + PortInfo.M_KEY.name() + "|" + SmInfo.SM_KEY.name(),
          Pattern.CASE_INSENSITIVE);

  private static final long FIRST_STAND_IN = 0x5eed0000L;

  public static final ValueType<Long> KEY =
      ValueType.scalar(
          MEANING,
          (text, location) -> {
            if (!FORM.matcher(text).matches()) {
              throw new InputException(location, "expected " + MEANING);
            }
            return Long.parseUnsignedLong(text.replaceFirst("0[xX]", ""), 16);
          });

  /** PortInfo holds whole seconds, in 16 bits. */
  public static final ValueType<Duration> LEASE =
      Durations.between(Duration.ofSeconds(1), Duration.ofSeconds(PortInfo.M_KEY_LEASE.max()));

  private Secrets() {}

  public static boolean isKey(String name) {
    return NAME.matcher(name).matches();
  }

  public static boolean isKey(Field field) {
    return isKey(field.name());
  }

  public static boolean isKey(Tree.Entry entry) {
    return isKey(entry.key()) && !(entry.value() instanceof Tree.Mapping);
  }

  /** Whether a file with this section must be kept from other users. */
  public static boolean areIn(Tree tree) {
    if (tree instanceof Tree.Mapping mapping) {
      return mapping.entries().stream().anyMatch(entry -> isKey(entry) || areIn(entry.value()));
    }
    return tree instanceof Tree.Sequence sequence
        && sequence.items().stream().anyMatch(Secrets::areIn);
  }

  /** Puts made-up keys in the place of the managers' own, equal where those are. Defaults stay. */
  public static List<Tree.Mapping> withStandIns(List<Tree.Mapping> managers) {
    Map<Long, Long> standIns =
        new HashMap<>(Map.of(0L, 0L, SmKeys.DEFAULT.smKey(), SmKeys.DEFAULT.smKey()));
    List<Tree.Mapping> changed = new ArrayList<>();
    for (Tree.Mapping manager : managers) {
      List<Tree.Entry> entries = new ArrayList<>();
      for (Tree.Entry entry : manager.entries()) {
        Tree value = isKey(entry) ? standIn(entry.value(), standIns) : entry.value();
        entries.add(new Tree.Entry(entry.key(), value, entry.location()));
      }
      changed.add(new Tree.Mapping(entries, manager.location()));
    }
    return changed;
  }

  private static Tree standIn(Tree keys, Map<Long, Long> standIns) {
    if (keys instanceof Tree.Sequence list) {
      return new Tree.Sequence(
          list.items().stream().map(key -> standIn(key, standIns)).toList(), list.location());
    }
    if (Trees.isNothing(keys)) {
      return keys;
    }
    long standIn =
        standIns.computeIfAbsent(KEY.read(keys), key -> FIRST_STAND_IN + standIns.size());
    return new Tree.Scalar("0x" + Long.toHexString(standIn), keys.location());
  }
}
