package dev.weft.management.qos;

import dev.weft.management.opensm.CNumbers;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Shape;
import dev.weft.topology.tree.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads OpenSM's qos-policy.conf as the {@code policy} of a {@code qos} section.
 *
 * <p>A port-name that several nodes have stands for all of them, where OpenSM takes one. An ipoib
 * rule for a partition with fewer than two full members is kept, where OpenSM drops the policy.
 */
final class PolicyConfReader {
  private static final Pattern BEFORE_COMMENT = Pattern.compile("(?:\"[^\"]*+\"|[^#\"]++|\")*+");
  private static final Pattern PIECE = Pattern.compile("\"([^\"]*+)\"|,|[^,\"\\h]++");
  private static final String ULPS = "qos-ulps";
  private static final String SETUP = "qos-setup";
  private static final String END = "end-";

  /** A section of blocks. Its word is that of a block, with an s. */
  private record Part(String block, Keys keys, Key<?> list, List<PolicyBlock> blocks) {
    Part(String block, Keys keys, Key<?> list) {
      this(block, keys, list, new ArrayList<>());
    }
  }

  private final Part groups = new Part("port-group", PolicySection.GROUP, PolicySection.GROUPS);
  private final Part levels = new Part("qos-level", PolicySection.LEVEL, PolicySection.LEVELS);
  private final Part rules = new Part("qos-match-rule", PolicySection.RULE, PolicySection.RULES);
  private final List<Part> parts = List.of(groups, levels, rules);
  private final UlpRules ulps = new UlpRules();

  /** The words that have begun something which has not ended, the innermost first. */
  private final Deque<Located<String>> open = new ArrayDeque<>();

  private final Consumer<String> warn;

  private PolicyConfReader(Consumer<String> warn) {
    this.warn = warn;
  }

  /** Empty if the file sets no policy. */
  static Optional<Tree> read(String text, Location source, Consumer<String> warn) {
    PolicyConfReader reader = new PolicyConfReader(warn);
    Location file = source.in(text);
    List<String> lines = text.lines().map(PolicyConfReader::withoutComment).toList();
    int next = 0;
    while (next < lines.size()) {
      Location at = file.atLine(next + 1);
      StringBuilder line = new StringBuilder(lines.get(next++));
      // A list goes on after a comma. A description is no list.
      while (next < lines.size()
          && !line.isEmpty()
          && line.charAt(line.length() - 1) == ','
          && !line.substring(0, Math.min(3, line.length())).equals("use")) {
        line.append(lines.get(next++));
      }
      if (!line.isEmpty()) {
        reader.readLine(line.toString(), at);
      }
    }
    return reader.finish(file);
  }

  private static String withoutComment(String line) {
    Matcher code = BEFORE_COMMENT.matcher(line);
    return (code.lookingAt() ? code.group() : line).replace('\u00a0', ' ').strip();
  }

  private void readLine(String line, Location at) {
    String within = open.isEmpty() ? "" : open.element().value();
    if (line.equals(END + within)) {
      open.pop();
    } else if (within.isEmpty()) {
      begin(line, List.of("port-groups", "qos-levels", "qos-match-rules", ULPS, SETUP), at);
    } else if (within.equals(ULPS)) {
      ulps.read(line, at);
    } else if (within.equals(SETUP)) {
      if (line.endsWith("-scope") && !line.startsWith(END)) {
        warn.accept(
            at.say(
                "as in OpenSM, a scope in qos-setup has no effect; tables come from qos_sl2vl and qos_vlarb_*"));
      }
    } else {
      Part part =
          parts.stream().filter(each -> within.startsWith(each.block)).findFirst().orElseThrow();
      if (within.equals(part.block)) {
        readTag(part, line, at);
      } else {
        begin(line, List.of(part.block, END + within), at);
        part.blocks.add(new PolicyBlock(at));
      }
    }
  }

  private void begin(String word, List<String> expected, Location at) {
    if (!expected.contains(word)) {
      throw at.error(
          "expected one of " + String.join(", ", expected) + ", but found " + Quotes.of(word));
    }
    open.push(new Located<>(word, at));
  }

  private void readTag(Part part, String line, Location at) {
    String[] sides = line.split(":", 2);
    String tag = sides[0].strip();
    if (sides.length == 1) {
      throw at.error(
          "expected 'tag: value' or " + END + part.block + ", but found " + Quotes.of(line));
    } else if (tag.equals("path-bits") && part.equals(levels)) {
      warn.accept(at.say("as in OpenSM, path-bits has no effect"));
    } else if (!tag.equals("use")) {
      List<String> tags =
          part.keys.all().stream().map(key -> key.name().replace('_', '-')).toList();
      if (!tags.contains(tag)) {
        throw at.error(
            "a " + part.block + " has no tag " + Quotes.of(tag) + Spelling.hint(tag, tags));
      }
      addValues(
          part.blocks.get(part.blocks.size() - 1),
          part.keys.all().get(tags.indexOf(tag)),
          sides[1],
          at);
    }
  }

  private void addValues(PolicyBlock block, Key<?> key, String text, Location at) {
    Shape shape = key.type().shape();
    List<String> items =
        items(
            text,
            key.type().equals(Ranges.NUMBERS)
                || key.type().equals(Ranges.P_KEYS)
                || shape instanceof Shape.Whole);
    if (items.contains("")) {
      throw at.error("a value is missing");
    }
    if (!(shape instanceof Shape.ListOf) && (block.has(key) || items.size() > 1)) {
      throw at.error(key.name().replace('_', '-') + " takes one value, once");
    }
    if (key.equals(PolicySection.PORT_NAME)
        && text.replaceAll("\"[^\"]*+\"", "").matches(".*[^,\\h]\\h+[^,\\h].*")) {
      warn.accept(
          at.say(
              "as in OpenSM, the spaces in a port-name are dropped; put the name in double quotes"));
    }
    for (String item : items) {
      OptionalLong number =
          shape instanceof Shape.Whole ? CNumbers.parse(item) : OptionalLong.empty();
      block.add(key, number.isPresent() ? number.getAsLong() : item, at);
    }
  }

  /** OpenSM drops the spaces in a name, unless they are in quotes. */
  private static List<String> items(String text, boolean areNumbers) {
    if (areNumbers) {
      return Stream.of(text.split(",", -1)).map(String::strip).toList();
    }
    List<String> items = new ArrayList<>();
    StringBuilder item = new StringBuilder();
    Matcher piece = PIECE.matcher(text + ",");
    while (piece.find()) {
      if (piece.group().equals(",")) {
        items.add(item.toString().strip());
        item.setLength(0);
      } else {
        item.append(piece.group(1) != null ? piece.group(1) : piece.group());
      }
    }
    return items;
  }

  /** What qos-ulps says ranks after the rest, wherever it stands. */
  private Optional<Tree> finish(Location file) {
    if (!open.isEmpty()) {
      throw open.element().location().error(END + open.element().value() + " is missing");
    }
    groups.blocks.addAll(ulps.groups);
    levels.blocks.addAll(ulps.levels.values());
    rules.blocks.addAll(ulps.rules);
    if (levels.blocks.stream().noneMatch(level -> level.isNamed(PolicySection.DEFAULT_LEVEL))) {
      if (!levels.blocks.isEmpty() || !rules.blocks.isEmpty()) {
        warn.accept(
            file.say(
                "as in OpenSM, the whole policy has no effect, since it has no default level; add 'default : 0' to qos-ulps"));
      }
      return Optional.empty();
    }
    return Optional.of(
        new Tree.Mapping(
            parts.stream()
                .filter(part -> !part.blocks.isEmpty())
                .map(
                    part ->
                        new Tree.Entry(
                            part.list.name(),
                            new Tree.Sequence(
                                part.blocks.stream().map(PolicyBlock::toTree).toList(), file),
                            file))
                .toList(),
            file));
  }
}
