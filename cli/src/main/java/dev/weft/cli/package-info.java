/**
 * The commands. Each turns its flags into a session, asks it a question, and shows the result.
 * Start at {@link dev.weft.cli.Main}, and then read {@code CheckCommand}.
 */
package dev.weft.cli;
