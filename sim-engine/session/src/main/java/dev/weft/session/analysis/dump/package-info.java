/**
 * Writes the files that OpenSM dumps and ibdmchk reads. Start at {@link
 * dev.weft.session.analysis.dump.OpenSmDump}.
 */
package dev.weft.session.analysis.dump;
