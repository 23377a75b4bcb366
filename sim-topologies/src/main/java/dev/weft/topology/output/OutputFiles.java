package dev.weft.topology.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.topology.input.Location;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes files so that they appear whole or not at all. */
public final class OutputFiles {
  /** What goes into one file. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private record Secret(Content content) implements Content {
    @Override
    public void writeTo(Writer out) throws IOException {
      content.writeTo(out);
    }
  }

  private OutputFiles() {}

  /** Marks content whose file only its owner may read. */
  public static Content secret(Content content) {
    return new Secret(content);
  }

  /** Writes to a file or, if none is named, to standard output. */
  public static void write(@Nullable String file, Writer standardOutput, Content content)
      throws IOException {
    if (file == null || file.equals("-")) {
      refuseSecret(content, "standard output");
      content.writeTo(standardOutput);
    } else if (file.isEmpty() || file.endsWith("/")) {
      throw Location.of("-o").error("expected the name of a file, but found '" + file + "'");
    } else {
      write(Map.of(Path.of(file), content));
    }
  }

  /** Writes each file beside its place, and moves them there only when all are complete. */
  public static void write(Map<Path, Content> files) throws IOException {
    List<PendingFile> drafts = new ArrayList<>();
    try {
      for (Map.Entry<Path, Content> file : files.entrySet()) {
        PendingFile draft = new PendingFile(file.getKey(), file.getValue() instanceof Secret);
        drafts.add(draft);
        if (draft.isStream()) {
          refuseSecret(file.getValue(), file.getKey().toString());
        }
        Writer out = new BufferedWriter(new OutputStreamWriter(draft.out(), UTF_8));
        file.getValue().writeTo(out);
        out.flush();
        draft.sync();
      }
      for (PendingFile draft : drafts) {
        draft.publish();
      }
    } finally {
      for (PendingFile draft : drafts) {
        draft.close();
      }
    }
  }

  /** Makes a folder for output, if it is not there already. */
  public static void makeFolder(Path folder) throws IOException {
    if (folder.toString().isEmpty()) {
      throw Location.of("''").error("a folder's name is empty; write . for this one");
    }
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing)) {
      throw Location.of(existing.toString()).error("this is a file, not a folder");
    }
    if (!Files.isDirectory(folder)) {
      try {
        Files.createDirectories(folder);
      } catch (IOException e) {
        throw new WriteException(folder.toString(), e);
      }
    }
  }

  /** Refuses a place where a file could not be written. */
  public static void checkPlace(Path target) throws IOException {
    Location location = Location.of(target.toString());
    if (Files.isDirectory(target)) {
      throw location.error("this is a folder, not a file");
    }
    Path folder = requireNonNull(target.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      throw location.error("there is no folder " + folder);
    }
    if (!Files.isWritable(Files.exists(target) ? target : folder)) {
      throw new AccessDeniedException(target.toString());
    }
  }

  /** What goes into a stream may end in a log, or in a file that anyone can read. */
  private static void refuseSecret(Content content, String stream) {
    if (content instanceof Secret) {
      throw Location.of(stream)
          .error(
              "this fabric has keys, which are written only to a private file; name one with -o");
    }
  }
}
