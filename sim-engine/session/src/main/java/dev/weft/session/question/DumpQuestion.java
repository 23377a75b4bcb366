package dev.weft.session.question;

import dev.weft.management.discovery.Survey;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.session.Question;
import dev.weft.session.Session;
import dev.weft.session.SimulatedSession;
import dev.weft.session.analysis.dump.OpenSmDump;
import dev.weft.topology.Topology;
import dev.weft.topology.text.Words;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** Reads the cabling and the tables back, and writes them to a folder in OpenSM's formats. */
public record DumpQuestion(Path folder) implements Question<List<Path>> {
  public List<Path> files() {
    return OpenSmDump.FILES.stream().map(folder::resolve).toList();
  }

  @Override
  public List<Path> answer(Session session) {
    Survey survey = session.run(ManagementProgram.survey(session.settings()));
    Words.abridge(survey.problems())
        .forEach(problem -> session.warn("left out of the dump: " + problem));
    Uncheck.run(() -> OpenSmDump.write(survey, folder, session.progress()));
    if (session instanceof SimulatedSession simulated) {
      Topology topology = simulated.spec().topology();
      List<String> missing = RunQuestion.missing(topology, survey.subnet().stream());
      if (!missing.isEmpty()) {
        session.warn(
            "the dump lacks %s that %s cannot reach: %s"
                .formatted(
                    Words.count(missing.size(), "node"),
                    topology.name(simulated.vantage()),
                    Words.list(missing)));
      }
    }
    return files();
  }
}
