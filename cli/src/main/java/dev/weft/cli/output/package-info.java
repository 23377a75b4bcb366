/**
 * What every renderer prints with: the terminal, tables, JSON and the progress bar. Start at {@link
 * dev.weft.cli.output.Terminal}.
 */
package dev.weft.cli.output;
