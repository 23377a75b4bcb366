package dev.weft.session.scenario.console;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.scenario.ScheduledStep;
import dev.weft.session.scenario.TimedStep;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.simulator.Testbed;
import dev.weft.topology.input.InputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries out the console's lines on a running fabric. For the engine's thread alone. */
public final class ConsoleOperator {
  /** The source, in the timeline, of the lines that answer a command. */
  public static final String REPLY = "console";

  private final Testbed testbed;
  private final ScenarioPlan plan;
  private final ScenarioPlayer player;
  private @Nullable ConsoleContext context;

  /** {@code plan} is that of the file's scenario, which the lines go on from. */
  public ConsoleOperator(Testbed testbed, ScenarioPlan plan, ScenarioPlayer player) {
    this.testbed = testbed;
    this.plan = plan;
    this.player = player;
  }

  /** How each step and each of ibsim's commands is written, by its name. */
  public static Map<String, String> help() {
    Map<String, String> help = new LinkedHashMap<>();
    ScenarioSection.KEYS.all().forEach(key -> help.put(key.name() + ":", key.help()));
    IbsimCommand.ALL.forEach(command -> help.put(command.name(), command.syntax()));
    return help;
  }

  /**
   * Carries out a line, or throws and changes nothing. {@code then} runs once a step has begun or
   * an expectation is decided, so that lines take effect in the order written.
   */
  public void obey(ConsoleLine line, Runnable then) {
    if (!line.isStep()) {
      IbsimCommand command = IbsimCommand.of(line);
      context =
          context == null ? new ConsoleContext(testbed, new NodeIds(testbed.topology())) : context;
      command
          .action()
          .perform(
              new IbsimArguments(line, command.usage(), testbed.topology(), context.ids()),
              context);
      then.run();
      return;
    }
    List<ScheduledStep> steps;
    try {
      steps = begin(line);
    } catch (InputException e) {
      throw e.at(line.location());
    }
    if (steps.isEmpty()) {
      testbed.after(0, then);
    } else {
      player.whenBegun(steps.get(0), then);
    }
  }

  /** Schedules a step, whose {@code at} counts from now. */
  public List<ScheduledStep> begin(ConsoleLine line) {
    plan.catchUp(testbed);
    List<TimedStep> written = ScenarioSection.read(line.step());
    if (written.stream().anyMatch(step -> step.timing().atNs() == ScheduledStep.BOOT)) {
      throw line.error("the fabric has booted already");
    }
    List<ScheduledStep> steps = plan.schedule(written);
    player.play(steps);
    return steps;
  }
}
