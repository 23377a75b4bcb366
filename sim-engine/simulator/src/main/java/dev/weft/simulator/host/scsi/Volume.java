package dev.weft.simulator.host.scsi;

import dev.weft.topology.tree.Located;
import java.nio.file.Path;
import java.util.Optional;

/** A logical unit as the fabric file describes it. Its name is its serial number. */
public record Volume(
    String name, Geometry geometry, boolean isReadOnly, Optional<Located<Path>> file) {}
