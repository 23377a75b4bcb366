package dev.weft.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.topology.text.Words;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.BiConsumer;

/**
 * Results go to {@code out}; progress, warnings and errors to {@code err}.
 *
 * @param progressColumns the width of the terminal on {@code err}, or 0 if it is none
 */
public record Terminal(Writer out, PrintWriter err, int progressColumns) {
  public static Terminal standard() {
    return new Terminal(
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
        new PrintWriter(System.err, true, UTF_8),
        Integer.getInteger("weft.columns", 0));
  }

  /** What a renderer would print. */
  public static <R> String printed(R result, BiConsumer<R, Terminal> renderer) {
    StringWriter text = new StringWriter();
    renderer.accept(result, new Terminal(text, new PrintWriter(Writer.nullWriter()), 0));
    return text.toString();
  }

  public void println(String line) {
    try {
      out.append(Words.printable(line)).append('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Shows a result as JSON, or else for people. */
  public <R extends Record> void show(R result, boolean asJson, BiConsumer<R, Terminal> renderer)
      throws IOException {
    if (asJson) {
      Json.indented(result, out);
    } else {
      renderer.accept(result, this);
    }
  }

  /**
   * The same with JSON on one line, so that the results of a study's shares can be concatenated.
   */
  public <R extends Record> void showStudy(
      R result, boolean asJson, BiConsumer<R, Terminal> renderer) throws IOException {
    if (asJson) {
      Json.line(result, out);
    } else {
      renderer.accept(result, this);
    }
  }

  public void warn(Object text) {
    error("warning: " + text);
  }

  public void error(Object text) {
    err.println("weft: " + Words.printable(text.toString()));
  }
}
