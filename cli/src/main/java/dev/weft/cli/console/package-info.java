/** The console and the log of {@code serve}. Start at {@link dev.weft.cli.console.Console}. */
package dev.weft.cli.console;
