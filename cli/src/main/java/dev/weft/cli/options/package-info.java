/** The flags that commands share. Start at {@link dev.weft.cli.options.SessionOptions}. */
package dev.weft.cli.options;
