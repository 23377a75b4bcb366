package dev.weft.session.section;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.host.scsi.AccessState;
import dev.weft.topology.tree.ValueType;
import java.util.LinkedHashMap;
import java.util.Map;

/** ALUA states as a file writes them, with either spelling of optimised. */
public final class AccessStateWords {
  private AccessStateWords() {}

  public static ValueType<AccessState> of(AccessState... states) {
    Map<String, AccessState> byWord = new LinkedHashMap<>();
    for (AccessState state : states) {
      byWord.put(state.toString(), state);
      byWord.put(state.toString().replace("ised", "ized"), state);
    }
    return ValueType.oneOf(byWord.keySet()).map(word -> requireNonNull(byWord.get(word)));
  }
}
