package dev.weft.simulator.workload.job;

import dev.weft.simulator.figures.StepRegister;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.verbs.WorkRequest;
import dev.weft.simulator.workload.traffic.LastingFlows;
import dev.weft.simulator.workload.traffic.Repetition;
import dev.weft.simulator.workload.traffic.Traffic;
import dev.weft.simulator.workload.traffic.TrafficPattern;
import dev.weft.simulator.workload.traffic.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** All the jobs of a simulation. */
public final class Jobs {
  private static final int MTU_BYTES = 4096;

  private final HostContext context;
  private final Supplier<Traffic> traffic;
  private final StepRegister<JobFigures> register = new StepRegister<>();

  public Jobs(HostContext context, Supplier<Traffic> traffic) {
    this.context = context;
    this.traffic = traffic;
  }

  /** What the figures of traffic call a job's flows. */
  public static String trafficName(String job) {
    return "job " + job;
  }

  public StepRegister<JobFigures> register() {
    return register;
  }

  /** If the job fails, {@code onFailure} gets the cause. */
  public void start(Job job, Consumer<String> onFailure) {
    TrafficPattern pattern = LastingFlows.pattern(flows -> run(job, flows, onFailure));
    traffic
        .get()
        .start(
            new Workload(
                trafficName(job.name()),
                pattern,
                new Repetition(1, Repetition.UNLIMITED, false),
                WorkRequest.Operation.SEND,
                job.serviceLevel(),
                job.partition(),
                MTU_BYTES,
                job.retryPolicy(),
                false),
            ofFlows -> {});
  }

  private void run(Job job, LastingFlows flows, Consumer<String> onFailure) {
    List<Runnable> freeze = new ArrayList<>(1);
    JobRun run =
        new JobRun(
            job,
            context,
            flows,
            ended -> {
              freeze.forEach(Runnable::run);
              flows.close();
              ended.failure().ifPresent(onFailure);
            });
    freeze.add(register.add(job.name(), run::figures));
    run.start();
  }
}
