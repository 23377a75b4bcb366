package dev.weft.cli.console;

import dev.weft.api.result.CheckResult;
import dev.weft.api.result.TraceResult;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.CheckSummary;
import dev.weft.cli.text.TraceSummary;
import dev.weft.session.Session;
import dev.weft.session.question.CheckQuestion;
import dev.weft.session.question.TraceQuestion;
import dev.weft.session.scenario.console.ConsoleLine;
import dev.weft.topology.input.InputException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** A question that the console takes: its name, the words that follow that, and how it is asked. */
record ConsoleQuestion(
    String name,
    List<String> parameters,
    String help,
    BiFunction<Session, List<String>, Answer> ask) {
  /** {@code text} is for people, and {@code result} for the JSON log. */
  record Answer(String text, Record result) {}

  static final List<ConsoleQuestion> ALL =
      List.of(
          new ConsoleQuestion(
              "check",
              List.of(),
              "says what is wrong with the fabric now",
              (session, words) -> {
                CheckResult result = session.ask(new CheckQuestion());
                return new Answer(Terminal.printed(result, CheckSummary::print), result.abridged());
              }),
          new ConsoleQuestion(
              "trace",
              List.of("FROM", "TO"),
              "follows the route between two ports",
              (session, words) -> {
                TraceResult result = session.ask(new TraceQuestion(words.get(0), words.get(1)));
                return new Answer(Terminal.printed(result, TraceSummary::print), result);
              }));

  private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\S+");

  static Optional<ConsoleQuestion> in(ConsoleLine line) {
    return ALL.stream().filter(question -> line.is(question.name)).findFirst();
  }

  String usage() {
    return (name + " " + String.join(" ", parameters)).strip();
  }

  Answer answer(ConsoleLine line, Session session) {
    List<String> words =
        WORD.matcher(line.arguments())
            .results()
            .map(word -> word.group().replace("\"", ""))
            .takeWhile(word -> !word.startsWith("#"))
            .toList();
    if (words.size() != parameters.size()) {
      throw line.error("expected " + usage() + ", and nothing more");
    }
    try {
      return ask.apply(session, words);
    } catch (InputException e) {
      throw e.at(line.location());
    }
  }
}
