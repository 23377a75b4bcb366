package dev.weft.topology.file;

import dev.weft.topology.capture.TerminalCodes;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import dev.weft.topology.yaml.YamlParser;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses YAML, and tells a fabric file with a mistake from a file of another kind. */
final class FabricText {
  static final String NEITHER =
      "this is neither a fabric file, with keys such as 'switches:' and 'hosts:',"
          + " nor the output of ibnetdiscover or iblinkinfo, nor a .lst file";

  /** As much as is looked at of a file that is refused. */
  private static final int SAMPLE = 1 << 16;

  /** Its groups are the word, and what follows if a key could end so. */
  private static final Pattern FIRST_WORD =
      Pattern.compile("[\\h{\"'-]*+([\\w-]++)[\"']?\\h*+([:=;{\\[]|$)?");

  private final String text;
  private final Location source;
  private final Set<String> keys;

  private FabricText(String text, Location source, Set<String> keys) {
    this.text = text;
    this.source = source;
    this.keys = keys;
  }

  /** {@code keys} are all that a fabric file can have at its top. */
  static Tree parse(String text, Location source, Set<String> keys) {
    return new FabricText(text, source, keys).parse();
  }

  private Tree parse() {
    Tree tree;
    try {
      tree = YamlParser.parse(text, source.source());
    } catch (InputException mistake) {
      throw isMeantAsFabric() ? mistake : foreign(ForeignFile.of(sample()));
    }
    if (tree instanceof Tree.Mapping mapping) {
      checkKeys(mapping.entries().stream().map(Tree.Entry::key).toList());
    } else if (!Trees.isNothing(tree)) {
      throw foreign(ForeignFile.of(sample()));
    }
    return tree;
  }

  /** A mapping whose keys are merely wrong is left to its reader, which names the right ones. */
  private void checkKeys(List<String> found) {
    if (2 * found.stream().filter(keys::contains).count() > found.size()) {
      return;
    }
    Optional<ForeignFile> kind = ForeignFile.of(sample());
    boolean isOurs =
        kind.isEmpty()
            ? isMeantAsFabric() || found.stream().allMatch(key -> key.matches("[a-z_-]+"))
            : kind.get() != ForeignFile.REPORT && found.stream().allMatch(this::isLikeKey);
    if (!isOurs) {
      throw foreign(kind);
    }
  }

  /** Whether it starts with a key, or a third of its outermost lines do. */
  private boolean isMeantAsFabric() {
    List<String> lines =
        sample().lines().filter(line -> !line.matches("[\\h{}-]*+(#.*)?|%.*")).toList();
    if (lines.isEmpty() || ForeignFile.of(sample()).equals(Optional.of(ForeignFile.REPORT))) {
      return lines.isEmpty();
    }
    List<String> outermost = lines.stream().filter(line -> !line.matches("[\\h-].*")).toList();
    long keyed = outermost.stream().filter(this::startsWithKey).count();
    return startsWithKey(lines.get(0)) || (keyed > 0 && 3 * keyed >= outermost.size());
  }

  /** A key that is spelt right may have lost its colon. */
  private boolean startsWithKey(String line) {
    Matcher word = FIRST_WORD.matcher(line);
    if (!word.lookingAt()) {
      return false;
    }
    String key = word.group(1);
    return keys.contains(key) ? word.group(2) != null : ":".equals(word.group(2)) && isLikeKey(key);
  }

  private boolean isLikeKey(String word) {
    return Spelling.isSlip(word, keys);
  }

  private String sample() {
    return TerminalCodes.strip(text.substring(0, Math.min(text.length(), SAMPLE)));
  }

  private InputException foreign(Optional<ForeignFile> kind) {
    return source.error(kind.map(ForeignFile::explanation).orElse(NEITHER));
  }
}
