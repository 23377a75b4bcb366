package dev.weft.session.storage;

import dev.weft.management.mad.sa.Gid;
import dev.weft.management.srp.PortName;
import java.util.Optional;

/**
 * A disk, and the one way by which its data goes.
 *
 * @param name a real disk's block device, or a simulated one's volume
 * @param targetPort its name if that is known, or else its GID
 * @param dgid empty for a login that was made by IP address
 */
public record DiskPath(
    String name,
    int scsiHost,
    long lun,
    PortName localPort,
    String targetPort,
    Optional<Gid> dgid,
    long idExt,
    long bytes,
    String state) {}
