package dev.weft.passthrough.sysfs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTreeTest {
  @TempDir private Path root;

  @Test
  void aReaderSeesWholeLinesAndNoOtherFileWhileTheyChange() throws IOException {
    FileTree tree = new FileTree(root);
    tree.create(Map.of("port/state", "1: DOWN", "port/twin", "1: DOWN"));
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i <= 200; i++) {
                tree.update("port/state", i % 2 == 0 ? "4: ACTIVE" : "1: DOWN");
              }
            });
    while (!writer.isDone()) {
      assertThat(Files.readString(root.resolve("port/state"))).isIn("1: DOWN\n", "4: ACTIVE\n");
      assertThat(root.resolve("port").toFile().list()).containsOnly("state", "twin");
    }
    writer.join();
    assertThat(root.resolve("port/state")).hasContent("4: ACTIVE");
    assertThat(root.resolve("port/twin")).hasContent("1: DOWN");
  }

  @Test
  void aFileThatCannotBeWrittenIsMissingRatherThanOld() throws IOException {
    FileTree tree = new FileTree(root);
    tree.create(Map.of("state", "old"));
    Path obstacle = Files.createDirectory(root.resolve(".next"));
    tree.update("state", "new");
    assertThat(root.resolve("state")).doesNotExist();
    Files.delete(obstacle);
    tree.update("state", "new");
    assertThat(root.resolve("state")).hasContent("new");
  }

  @Test
  void countersWithOneValueAreSeparateFilesThatNobodyMayWrite() throws IOException {
    new FileTree(root).create(Map.of("symbol_error", "0", "link_downed", "0"));
    assertThat(Files.isSameFile(root.resolve("symbol_error"), root.resolve("link_downed")))
        .isFalse();
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(root.resolve("link_downed"))))
        .doesNotContain("w");
  }

  @Test
  void deletingFollowsNoLink() throws IOException {
    Path kept = Files.writeString(Files.createDirectory(root.resolve("other")).resolve("f"), "x");
    Files.createSymbolicLink(
        Files.createDirectories(root.resolve("tree/a")).resolve("link"), kept.getParent());
    FileTree.delete(root.resolve("tree"));
    assertThat(root.resolve("tree")).doesNotExist();
    assertThat(kept).exists();
  }
}
