package dev.weft.topology.capture;

import dev.weft.topology.DuplicateGuids;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the output of ibnetdiscover, and ibsim's net files, which extend its format. */
public final class NetFileReader {
  /** By the name that the file uses, in the order of the file. */
  private final Map<String, NodeStanza> nodes = new LinkedHashMap<>();

  private final Consumer<String> warnings;
  private final NetFileModules modules = new NetFileModules();
  private final NetFileSettings settings = new NetFileSettings(modules);
  private final StrayLines strayLines = new StrayLines();
  private final NetFileIncludes includes;
  private final IgnoredWords ignoredWords = new IgnoredWords();
  private NodeNotes notes = NodeNotes.NONE;
  private @Nullable CaptureOrigin origin;

  /** Whose port lines these are. Blank lines are no guide: captures lose and gain them. */
  private @Nullable NodeStanza current;

  /** The first of the lines that describe a node whose own line has not come yet. */
  private @Nullable Location announced;

  NetFileReader(Consumer<String> warnings, Consumer<Path> onInclude) {
    this.warnings = warnings;
    includes = new NetFileIncludes(onInclude);
  }

  /** See {@link CaptureFormat#read}. {@code include} looks for files beside {@code source}. */
  public static Topology read(
      String text, Location source, Consumer<String> warnings, Consumer<Path> onInclude) {
    return new NetFileReader(warnings, onInclude).parse(text, source, new CaptureFacts());
  }

  static boolean isTelling(String line) {
    LineCursor in = new LineCursor(line, "");
    return in.nextLine()
        && switch (in.letters()) {
          case "Switch", "Ca", "Hca", "Rt" -> NodeLine.hasCountAndName(in);
          case "vendid", "switchguid", "caguid" -> in.take('=');
          case "include" -> in.take('"');
          default -> false;
        };
  }

  Topology parse(String text, Location source, CaptureFacts facts) {
    lines(new LineCursor(text, source.source()), 0);
    if (announced != null) {
      throw announced.error("no node follows this line; the file may be cut off");
    }
    strayLines.report(warnings);
    ignoredWords.report(warnings);
    StubNodes.addTo(nodes, warnings);
    if (nodes.values().stream().noneMatch(node -> node.discovered)) {
      facts.markWrittenByHand();
    }
    return new NetFileAssembler(nodes, origin, warnings).assemble(source);
  }

  private void lines(LineCursor in, int depth) {
    while (in.nextLine()) {
      if (in.take('#')) {
        comment(in);
      } else if (in.take('[')) {
        port(in, false);
      } else if (in.take("@[")) {
        port(in, true);
      } else {
        statement(in, depth);
      }
    }
    current = null;
  }

  private void comment(LineCursor in) {
    if (in.take(CaptureOrigin.MARK)) {
      origin = CaptureOrigin.read(in);
    } else if (in.take(NodeNotes.MARK)) {
      notes = notes == NodeNotes.NONE ? new NodeNotes() : notes;
      if (notes.read(in)) {
        announce(in);
      } else {
        warnings.accept(in.location() + ": skipped a 'weft:' comment of an unknown kind");
      }
    }
  }

  private void port(LineCursor in, boolean isAlias) {
    if ((in.find('"') == LineCursor.NOT_FOUND || !in.atDigit()) && !isPortNumber(in)) {
      strayLines.skip(in); // A shell's prompt, or a time stamp.
      return;
    }
    if (current == null) {
      throw in.error("this port belongs to no node: a Switch, Ca or Rt line is missing above it");
    }
    PortLine line = new PortLine(in, current, settings.enabled(), ignoredWords);
    if (isAlias) {
      modules.define(current, line, in);
    } else {
      modules.resolve(line, in);
    }
  }

  private static boolean isPortNumber(LineCursor in) {
    return in.rest().matches("\\d{0,3}(].*)?");
  }

  private void statement(LineCursor in, int depth) {
    int start = in.position();
    NodeKind kind = NodeLine.kind(in.letters());
    if (kind != null && !NodeLine.isHostName(in)) {
      add(NodeLine.read(in, kind, modules, ignoredWords));
      return;
    }
    in.moveTo(start);
    String word = NetFileSettings.key(in.word());
    if (NetFileSettings.KEYS.contains(word)) {
      settings.read(word, in);
      ignoredWords.skipToComment(in);
      if (NetFileSettings.announcesNode(word)) {
        announce(in);
      }
    } else if (word.equals("include")) {
      current = null;
      lines(includes.open(in, depth, warnings), depth + 1);
    } else if (word.equals("do")) {
      warnings.accept(
          "%s: skipped 'do %s': commands for ibsim's console are not run"
              .formatted(in.location(), LineCursor.excerpt(in.rest())));
    } else {
      strayLines.skip(in);
    }
  }

  private void announce(LineCursor in) {
    current = null;
    announced = announced == null ? in.location() : announced;
  }

  private void add(NodeStanza node) {
    settings.applyTo(node);
    node.notes = notes;
    node.index = nodes.size();
    NodeStanza namesake = nodes.putIfAbsent(node.id, node);
    if (namesake != null) {
      String cause = "\"" + node.id + "\" is already defined at " + namesake.location;
      if (!node.discovered) {
        throw node.location.error(cause);
      }
      String clash = "duplicate GUID " + Guids.format(node.guidInId()) + ": " + cause;
      throw new DuplicateGuids(
          List.of(new DuplicateGuids.Clash(List.of(node.id), node.location, clash)));
    }
    if (nodes.size() > Lids.MAX_UNICAST) {
      throw node.location.error("the fabric has more nodes than the 49,151 LIDs of a subnet");
    }
    if (node.discovered && node.guid != node.guidInId()) {
      warnings.accept(
          "%s: \"%s\" takes the GUID %s from the line above, not the one in its name"
              .formatted(node.location, node.id, Guids.format(node.guid)));
    }
    current = node;
    notes = NodeNotes.NONE;
    announced = null;
  }
}
