package dev.weft.session.spec;

import dev.weft.management.sm.SmSection;
import dev.weft.management.srp.SrpMapping;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.InputFiles;
import java.util.List;
import java.util.Optional;

/**
 * What a fabric file says to the real fabric, read once.
 *
 * @param managers at least one
 * @param plan the cabling that the file expects, if it has any
 */
public record HardwareSpec(
    List<SmSection> managers,
    Optional<SrpMapping> mapping,
    Optional<Topology> plan,
    NodeNameMap names,
    InputFiles inputs) {}
