/** Each result record as text for people. Start at {@link dev.weft.cli.text.CheckSummary}. */
package dev.weft.cli.text;
