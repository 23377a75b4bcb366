/**
 * The steps and expectations of SRP and I/O. {@link dev.weft.session.scenario.storage.SrpSteps}
 * lists them.
 */
package dev.weft.session.scenario.storage;
