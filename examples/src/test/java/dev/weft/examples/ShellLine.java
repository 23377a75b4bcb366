package dev.weft.examples;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One command of an {@code sh} block, with its comment and any here-document. */
record ShellLine(String text) {
  private static final Pattern COMMAND = Pattern.compile("(?m)^.*<<'(\\w+)'\\n(?s:.*?)^\\1$|^.+$");
  private static final Pattern STATUS = Pattern.compile("#.*exits with (\\d+)");
  private static final Pattern WEFT = Pattern.compile("(\\w+=\\S+ )?(\\./)?weft ");
  private static final Pattern NEEDS_NO_DEVICE =
      Pattern.compile("(cat|echo|export|ibdmchk|ibsim|mkfifo|tar) |ibsim-run .* -C ibsim0 ");

  static List<ShellLine> of(Page.Block block) {
    return COMMAND
        .matcher(block.text())
        .results()
        .map(found -> new ShellLine(found.group()))
        .toList();
  }

  /** Whatever is not known to leave this machine's adapters alone is taken to use them. */
  boolean meansHardware() {
    return isWeft() ? text.contains("--hardware") : !NEEDS_NO_DEVICE.matcher(text).lookingAt();
  }

  /** The command, and then a check of its status by the functions of {@code manual.bash}. */
  String script() {
    Matcher status = STATUS.matcher(text);
    String command = text.replaceFirst(" +#.*", "");
    boolean isServer = command.startsWith("weft serve ");
    // ibdmchk crashes after its verdict, so a pipe is strict only where weft is its source.
    String start = isWeft() ? "set -o pipefail\n" : "set +o pipefail\n";
    if (command.endsWith("&")) {
      return start + command + (isServer ? "\nawait_ready\n" : "\n");
    }
    String typed = isServer && !command.contains("<") ? " <<<Quit" : "";
    return start
        + command
        + typed
        + "\nrequire $? %s '%s'\n"
            .formatted(status.find() ? status.group(1) : 0, command.replace("'", "'\\''"));
  }

  boolean startsAManagerOnHardware() {
    return text.matches("weft (run|serve) .*--apply.*");
  }

  private boolean isWeft() {
    return WEFT.matcher(text).lookingAt();
  }
}
