/**
 * One class for each thing that can be asked of a session. Start at {@link
 * dev.weft.session.question.CheckQuestion}.
 *
 * <h2>Adding a question</h2>
 *
 * <ol>
 *   <li>Add a result record to {@code session.result}, or to {@code api.result} if programs are to
 *       get it. Its components are the JSON keys.
 *   <li>Write a {@code Question} like {@code TraceQuestion}. It learns of the fabric by {@code
 *       Session.run} or {@code runWithSmps}, so it works on hardware too. {@code
 *       ManagementProgram.discover} reads the cabling, and {@code survey} the tables too.
 *   <li>Write a renderer in {@code cli.text}, and a command like {@code TraceCommand}. Name the
 *       command in {@code Main.COMMANDS} and in {@code Main.command}.
 *   <li>For the Java API, add a method to {@code RunningFabric}. For the console, add an entry to
 *       {@code ConsoleQuestion.ALL}, and list its name as a kind in the manual's page on events and
 *       in {@code ArchitectureTest}.
 *   <li>Test the command with {@code Weft.run}, as {@code TraceTest} does.
 *   <li>Describe the command and its flags in the manual's page on commands.
 * </ol>
 */
package dev.weft.session.question;
