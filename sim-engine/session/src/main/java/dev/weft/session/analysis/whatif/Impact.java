package dev.weft.session.analysis.whatif;

import dev.weft.management.discovery.SubnetPort;
import java.util.List;
import java.util.Optional;

/**
 * A subnet after a failure and the repair of its routes.
 *
 * @param cutOff the host ports that are no longer in its largest part
 * @param load the most host-to-host routes that cross one direction of a link between switches
 * @param busiest the port by which those leave, unless there are none
 */
public record Impact(
    List<SubnetPort> cutOff,
    boolean isManagerCutOff,
    long load,
    Optional<SubnetPort> busiest,
    Harm harm) {}
