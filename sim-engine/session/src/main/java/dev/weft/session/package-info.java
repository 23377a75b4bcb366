/**
 * The layer between the engine and its users. A {@link dev.weft.session.spec.FabricSpec} is booted
 * as a {@link dev.weft.session.Session}, and a {@link dev.weft.session.Question} turns the session
 * into a result record. The commands, the console and the Java API all go this way. Start at {@link
 * dev.weft.session.Session}.
 */
package dev.weft.session;
