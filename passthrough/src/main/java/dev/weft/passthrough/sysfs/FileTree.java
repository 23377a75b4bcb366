package dev.weft.passthrough.sysfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A folder of one-line files, each of which a reader sees whole, old or new. For one thread. */
final class FileTree {
  private final Path root;
  private final Map<String, String> lines = new HashMap<>();

  FileTree(Path root) {
    this.root = root;
  }

  /** Makes the files, which nobody may read until this returns. */
  void create(Map<String, String> files) throws IOException {
    Set<Path> folders = new HashSet<>();
    Map<String, Path> byLine = new HashMap<>();
    for (Map.Entry<String, String> entry : files.entrySet()) {
      Path file = root.resolve(entry.getKey());
      Path folder = requireNonNull(file.getParent());
      if (folders.add(folder)) {
        Files.createDirectories(folder);
      }
      // Most files are empty entries of tables, and a link costs far less than a file.
      Path twin =
          file.getFileName().toString().matches("\\d+")
              ? byLine.putIfAbsent(entry.getValue(), file)
              : null;
      if (twin == null || !tryLink(file, twin)) {
        write(file, entry.getValue());
      }
    }
    lines.putAll(files);
  }

  /** Replaces a file whose line has changed. If that fails, the file is missing until it works. */
  void update(String name, String line) {
    if (line.equals(lines.get(name))) {
      return;
    }
    // Outside the folders that readers list.
    Path next = root.resolve(".next");
    Path file = root.resolve(name);
    try {
      write(next, line);
      Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
      lines.put(name, line);
    } catch (IOException e) {
      lines.remove(name);
      file.toFile().delete();
    }
  }

  /** Deletes all that it can at or below a path, and follows no link. */
  static void delete(Path path) {
    File file = path.toFile();
    if (!file.delete()) {
      String[] names = Files.isSymbolicLink(path) ? null : file.list();
      for (String name : names == null ? new String[0] : names) {
        delete(path.resolve(name));
      }
      file.delete();
    }
  }

  private static boolean tryLink(Path file, Path twin) {
    try {
      Files.createLink(file, twin);
      return true;
    } catch (IOException notOnThisFileSystem) {
      return false;
    }
  }

  private static void write(Path file, String line) throws IOException {
    try (OutputStream out = new FileOutputStream(file.toFile())) {
      out.write((line + "\n").getBytes(UTF_8));
    }
    file.toFile().setReadOnly();
  }
}
