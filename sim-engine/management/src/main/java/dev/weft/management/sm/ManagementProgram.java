package dev.weft.management.sm;

import dev.weft.management.discovery.Discovery;
import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.Survey;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.NodeDescription;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Management logic that runs on a port, simulated or real, until it has a result. */
public interface ManagementProgram<T> {
  void start(MadPort port, Clock clock, SmObserver observer, Consumer<T> done);

  /** Reads the local node's description, if it answers. */
  static ManagementProgram<Optional<String>> localDescription(SmSettings settings) {
    return (port, clock, observer, done) ->
        settings
            .smpClient(port, clock)
            .get(
                DirectedRoute.LOCAL,
                Attribute.NODE_DESCRIPTION,
                0,
                data -> done.accept(Optional.of(NodeDescription.read(data))),
                failure -> done.accept(Optional.empty()));
  }

  /** Reads a subnet's nodes and links. */
  static ManagementProgram<Optional<Subnet>> discover(
      SmSettings settings, Consumer<Problem> problems) {
    return (port, clock, observer, done) ->
        Discovery.run(settings.smpClient(port, clock), observer, problems, done);
  }

  /** Runs a subnet manager, which {@code task} tells what to do. */
  static <T> ManagementProgram<T> manager(
      SmSettings settings, BiConsumer<SubnetManager, Consumer<T>> task) {
    return (port, clock, observer, done) ->
        task.accept(new SubnetManager(port, clock, settings, observer), done);
  }

  /** Reads a subnet and its tables. */
  static ManagementProgram<Survey> survey(SmSettings settings) {
    return (port, clock, observer, done) ->
        Survey.take(settings.smpClient(port, clock), observer, done);
  }
}
