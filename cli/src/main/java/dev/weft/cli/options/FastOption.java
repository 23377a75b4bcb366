package dev.weft.cli.options;

import picocli.CommandLine.Option;

/** The flag of the commands that can trade a little accuracy for much time. */
public final class FastOption {
  @Option(
      names = "--fast",
      description = "Let many packets travel as one. Bytes stay exact, and times become estimates.")
  private boolean isOn;

  public boolean isOn() {
    return isOn;
  }
}
