/**
 * Carries out a console's line, which is a step or one of ibsim's commands. Start at {@link
 * dev.weft.session.scenario.console.ConsoleOperator}.
 */
package dev.weft.session.scenario.console;
