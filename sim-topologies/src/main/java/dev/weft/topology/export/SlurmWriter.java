package dev.weft.topology.export;

import dev.weft.topology.text.Words;
import java.io.IOException;
import java.io.Writer;

/** Writes Slurm's two topology files. Each starts with the tree's notes, as comments. */
public final class SlurmWriter {
  private SlurmWriter() {}

  public static void conf(SlurmTree tree, Writer out) throws IOException {
    comment(tree, out);
    for (SlurmTree.Entry entry : tree.entries()) {
      out.write(
          "SwitchName=%s %s=%s\n"
              .formatted(
                  entry.name(), entry.children().isEmpty() ? "Nodes" : "Switches", entry.below()));
    }
  }

  /** Names are quoted, or one such as {@code 007} would be taken for a number. */
  public static void yaml(SlurmTree tree, Writer out) throws IOException {
    comment(tree, out);
    out.write("---\n- topology: infiniband\n  cluster_default: true\n  tree:\n    switches:\n");
    for (SlurmTree.Entry entry : tree.entries()) {
      out.write(
          "      - switch: \"%s\"\n        %s: \"%s\"\n"
              .formatted(
                  entry.name(), entry.children().isEmpty() ? "nodes" : "children", entry.below()));
    }
  }

  private static void comment(SlurmTree tree, Writer out) throws IOException {
    for (String note : tree.notes()) {
      out.write("# Note: " + Words.printable(note) + "\n");
    }
  }
}
