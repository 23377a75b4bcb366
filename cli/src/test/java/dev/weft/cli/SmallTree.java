package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A healthy fabric in which to plant faults. */
final class SmallTree {
  private static final String YAML =
      """
      name: small
      switches:
        leaf[1-3]: {ports: 10, enhanced_port0: false}
        spine[1-2]: {ports: 10}
      hosts:
        a[1-4]: {}
        b[1-4]: {}
        c[1-4]: {}
      links:
        - a[1-4] -- leaf1:[1-4]
        - b[1-4] -- leaf2:[1-4]
        - c[1-3] -- leaf3:[1-3]
        - c4 -- leaf3:4
        - leaf[1-3]:5 -- spine1:[1-3]
        - leaf[1-2]:6 -- spine2:[1-2]
        - leaf3:6 -- spine2:3
      """;

  private SmallTree() {}

  /**
   * Writes it with changes, which are separated by {@code &}. A change is {@code old => new}, or a
   * step such as <code>{at: 1s, ...}</code>, or a line to append. A {@code ;} is a line break.
   */
  static Path with(String changes, Path folder) throws IOException {
    String text = YAML;
    for (String part : changes.split("&", -1)) {
      String change = part.strip().replace(';', '\n');
      String[] sides = change.split(" *=> *", -1);
      if (sides.length == 2) {
        assertThat(text).containsOnlyOnce(sides[0]);
        text = text.replace(sides[0], sides[1]);
      } else if (change.startsWith("{")) {
        text += (text.contains("scenario:") ? "" : "scenario:\n") + "  - " + change + "\n";
      } else {
        text += change + "\n";
      }
    }
    return Files.writeString(folder.resolve("small.yaml"), text);
  }
}
