package dev.weft.examples;

import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One Markdown file of the manual. */
record Page(Path path, String text) {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");

  /**
   * A fenced block. Its output is the {@code text} block that follows it directly, or else empty.
   */
  record Block(String place, String text, String output) {
    @Override
    public String toString() {
      return place;
    }
  }

  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>(List.of(read(Project.ROOT.resolve("README.md"))));
    try (Stream<Path> docs = Files.walk(Project.ROOT.resolve("docs"))) {
      for (Path file : docs.filter(file -> file.toString().endsWith(".md")).sorted().toList()) {
        pages.add(read(file));
      }
    }
    return pages;
  }

  static Page read(Path path) throws IOException {
    return new Page(path, Files.readString(path));
  }

  static List<Block> allBlocks(String language) throws IOException {
    return all().stream().flatMap(page -> page.blocks(language)).toList();
  }

  /** The targets of its links, less those to other sites. */
  List<String> links() {
    return LINK.matcher(prose())
        .results()
        .map(link -> link.group(1))
        .filter(target -> !target.contains("://"))
        .toList();
  }

  /** Its headings, as GitHub names them in links. */
  List<String> anchors() {
    return HEADING
        .matcher(prose())
        .results()
        .map(
            heading ->
                heading
                    .group(1)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\w -]", "")
                    .replace(' ', '-'))
        .toList();
  }

  @Override
  public String toString() {
    return Project.ROOT.relativize(path).toString();
  }

  private Stream<Block> blocks(String language) {
    return FENCE
        .matcher(text)
        .results()
        .filter(fence -> fence.group(1).equals(language))
        .map(
            fence ->
                new Block(
                    this + ":" + (text.substring(0, fence.start()).lines().count() + 1),
                    fence.group(2),
                    outputAfter(fence.end())));
  }

  private String outputAfter(int end) {
    Matcher next = FENCE.matcher(text.substring(end).stripLeading());
    return next.lookingAt() && next.group(1).equals("text") ? next.group(2) : "";
  }

  private String prose() {
    return FENCE.matcher(text).replaceAll("");
  }
}
